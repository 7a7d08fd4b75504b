// The order in which a segment is reduced, as a row or as a column. Each takes
// input(k, s, x, y) and gives result(0, s, x, y).
#ifndef AXIAL_GENERATORS_REDUCE_ALGORITHMS_H_
#define AXIAL_GENERATORS_REDUCE_ALGORITHMS_H_

#include <algorithm>
#include <vector>

#include "axial/generators/halves.h"
#include "axial/generators/intrinsics.h"
#include "axial/generators/reductions.h"
#include "axial/ops/plan/order.h"

namespace axial::generators {

inline int LanesOf(Type accumulator) {
  return internal::kVectorBytes / accumulator.bytes();
}

// A vector of running results, and the vectors of half the length that fold it.
struct RowPass {
  Func lanes{"lanes"};
  std::vector<Func> halves;
};

struct RowFuncs {
  Dims dims;
  std::vector<RowPass> passes;
  Func result{"result"};
};

struct ColumnFuncs {
  Dims dims;
  Func running{"running"};
  Func result{"result"};
};

// The accumulator for the input at `k`.
inline Unary Elements(const Operands& in, const Dims& d) {
  return [&in, &d](const Expr& k) {
    return cast(in.to, Decode(in.input(k, d.s, d.x, d.y), in.from));
  };
}

// Adds a pass over a row of at least `lanes` elements, and returns its result.
inline Expr FoldRow(const Reduction& r, const Unary& element,
                    const Expr& length, int lanes, RowFuncs& f) {
  const Dims& d = f.dims;
  const auto vector = [&](const Expr& i) {
    return r.lift(element(i * lanes + d.k));
  };
  RowPass& pass = f.passes.emplace_back();
  const auto running = [&] { return pass.lanes(d.all()); };

  // The last vector ends with the row, so it may overlap the one before.
  const Expr whole = (length - 1) / lanes;
  Expr tail = r.lift(element(length - lanes + d.k));
  if (r.identity.defined()) {
    tail = select(d.k >= (whole + 1) * lanes - length, tail, r.identity);
  }
  running() = tail;

  static_assert(internal::kTreeVectors == 4);
  const RDom tree(0, whole / 4, "tree");
  running() = r.combine(
      running(),
      r.combine(r.combine(vector(4 * tree), vector(4 * tree + 1)),
                r.combine(vector(4 * tree + 2), vector(4 * tree + 3))));
  const RDom rest(whole / 4 * 4, whole % 4, "rest");
  running() = r.combine(running(), vector(rest));

  Func wider = pass.lanes;
  for (int half = lanes / 2; half >= 1; half /= 2) {
    Func& folded = pass.halves.emplace_back("half");
    folded(d.all()) =
        r.combine(wider(d.all()), wider(d.k + half, d.s, d.x, d.y));
    wider = folded;
  }
  return r.finish(wider(0, d.s, d.x, d.y));
}

inline RowFuncs ReduceRows(const Operands& in) {
  RowFuncs f;
  f.result(f.dims.all()) =
      FoldRow(ReductionFor(in.algorithm, in.to, in.flip), Elements(in, f.dims),
              in.extents[0], LanesOf(in.to), f);
  return f;
}

// Finds the extreme, and then the least key: a position, under bits that put
// NaNs first and the extreme second.
inline RowFuncs ArgRows(const Operands& in) {
  constexpr int kPositions = 1 << 13;
  static_assert((internal::kRowSegmentVectors + 1) * internal::kVectorBytes <=
                kPositions);
  RowFuncs f;
  const int lanes = LanesOf(in.to);
  const Unary element = Elements(in, f.dims);
  Reduction ignoring_nan = Extremum(in.flip);
  ignoring_nan.combine = Lesser;
  const Expr extreme = FoldRow(ignoring_nan, element, in.extents[0], lanes, f);

  const Type type = Int(std::max(in.to.bits(), 16));
  const auto bit = [&](const Expr& condition, int value) {
    return select(condition, cast(type, 0), cast(type, value));
  };
  const Expr mirror = bit(!in.last, kPositions - 1);
  const Unary key = [&](const Expr& k) {
    const Expr ranked =
        (cast(type, k) ^ mirror) | bit(element(k) == extreme, kPositions);
    return in.to.is_float() ? ranked | bit(is_nan(element(k)), 2 * kPositions)
                            : ranked;
  };
  const Expr least = FoldRow({Lesser, Expr()}, key, in.extents[0], lanes, f);
  f.result(f.dims.all()) = cast<int64_t>((least & (kPositions - 1)) ^ mirror);
  return f;
}

inline ColumnFuncs ReduceColumns(const Operands& in) {
  const Reduction r = ReductionFor(in.algorithm, in.to, in.flip);
  ColumnFuncs f;
  const Unary element = Elements(in, f.dims);
  const auto running = [&] { return f.running(f.dims.all()); };
  const RDom k(1, in.extents[0] - 1, "along");
  running() = r.lift(element(0));
  running() = r.combine(running(), r.lift(element(k)));
  f.result(f.dims.all()) = r.finish(running());
  return f;
}

// Gives the rounded sum, and what rounding took from it. Fed back as two more
// elements, they continue the sum without drift.
inline ColumnFuncs CompensatedSumColumns(const Operands& in) {
  ColumnFuncs f;
  const Unary element = Elements(in, f.dims);
  const auto running = [&] { return f.running(f.dims.all()); };
  const RDom k(1, in.extents[0] - 1, "along");
  running() = {element(0), Constant(in.to, 0)};
  const Expr sum = running()[0], excess = running()[1];
  const Expr next = sum + element(k);
  running() = Simultaneously({next, excess + Excess(next, sum, element(k))},
                             {sum, excess});
  const Expr rounded = sum - FiniteOrZero(excess);
  f.result(f.dims.all()) = {rounded,
                            Negate(FiniteOrZero((rounded - sum) + excess))};
  return f;
}

// Gives the first extreme's position, and its value. At most 127 elements.
inline ColumnFuncs ArgColumns(const Operands& in) {
  ColumnFuncs f;
  const Unary element = Elements(in, f.dims);
  const auto running = [&] { return f.running(f.dims.all()); };
  // As wide as a value, so that one mask selects both.
  const Type type = Int(in.to.bits());
  const RDom k(1, in.extents[0] - 1, "along");
  running() = {cast(type, 0), Flip(element(0), in.flip)};
  const Expr position = running()[0], best = running()[1];
  const Expr candidate = Flip(element(k), in.flip);
  const Expr takes = Precedes(candidate, best);
  running() = Simultaneously(
      {select(takes, cast(type, k), position), select(takes, candidate, best)},
      {position, best});
  f.result(f.dims.all()) = {
      cast<int64_t>(Mirror(position, in.reversed) + cast(type, in.origin)),
      Flip(best, in.flip)};
  return f;
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_REDUCE_ALGORITHMS_H_
