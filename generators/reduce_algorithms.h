// The order in which a segment is reduced, as a row or as a column. Each takes
// input(k, s, x, y) and gives result(0, s, x, y).
#ifndef AXIAL_GENERATORS_REDUCE_ALGORITHMS_H_
#define AXIAL_GENERATORS_REDUCE_ALGORITHMS_H_

#include <vector>

#include "axial/generators/halves.h"
#include "axial/generators/intrinsics.h"
#include "axial/generators/reductions.h"
#include "axial/ops/plan/order.h"

namespace axial::generators {

inline int LanesOf(Type accumulator) {
  return internal::kVectorBytes / accumulator.bytes();
}

struct RowFuncs {
  Dims dims;
  // Logical vectors of running results, and the ever shorter ones that fold
  // them.
  std::vector<Func> vectors, halves;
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

// Combines the `lanes` values of `lane`, halving their number at each step.
inline Expr FoldLanes(const Binary& combine, Unary lane, int lanes,
                      RowFuncs& f) {
  const Dims& d = f.dims;
  for (int half = lanes / 2; half >= 1; half /= 2) {
    Func folded = f.halves.emplace_back("half");
    folded(d.all()) = combine(lane(d.k), lane(d.k + half));
    lane = [folded, d](const Expr& k) -> Expr {
      return folded(k, d.s, d.x, d.y);
    };
  }
  return lane(0);
}

inline Expr Tree(const Binary& combine, const std::function<Expr(int)>& leaf) {
  static_assert(internal::kTreeVectors == 4);
  return combine(combine(leaf(0), leaf(1)), combine(leaf(2), leaf(3)));
}

// Combines the four vectors that start at element `first`.
inline Expr Tree(const Reduction& r, const Unary& element, const Expr& first,
                 int lanes, const Dims& d) {
  return Tree(r.combine,
              [&](int i) { return r.lift(element(first + i * lanes + d.k)); });
}

// Adds a pass over a row of at least `lanes` elements, and returns its result.
inline Expr FoldRow(const Reduction& r, const Unary& element,
                    const Expr& length, int lanes, RowFuncs& f) {
  const Dims& d = f.dims;
  Func running = f.vectors.emplace_back("running");

  running(d.all()) = r.lift(element(d.k));
  // The vectors between the first and the last.
  const Expr between = max((length - 1) / lanes - 1, 0);
  const RDom tree(0, between / 4, "tree");
  running(d.all()) = r.combine(
      running(d.all()), Tree(r, element, (tree * 4 + 1) * lanes, lanes, d));
  const RDom rest(between / 4 * 4 + 1, between % 4, "rest");
  running(d.all()) =
      r.combine(running(d.all()), r.lift(element(rest * lanes + d.k)));

  // The last vector ends with the row, so it may overlap the one before. Read
  // out of turn, it would stop a Zen 4 from prefetching.
  Expr tail = r.lift(element(length - lanes + d.k));
  if (r.identity.defined()) {
    tail = select(d.k >= (between + 2) * lanes - length, tail, r.identity);
  }
  Func all = f.vectors.emplace_back("all");
  all(d.all()) = r.combine(running(d.all()), tail);
  const Unary lane = [&](const Expr& k) -> Expr {
    return all(k, d.s, d.x, d.y);
  };
  return r.finish(FoldLanes(r.combine, lane, lanes, f));
}

inline RowFuncs ReduceRows(const Operands& in) {
  RowFuncs f;
  f.result(f.dims.all()) =
      FoldRow(ReductionFor(in.algorithm, in.to, in.flip), Elements(in, f.dims),
              in.extents[0], LanesOf(in.to), f);
  return f;
}

// After the first element come trees of four, unless `serial`, and then the
// rest.
inline ColumnFuncs ReduceColumns(const Operands& in, bool serial) {
  const Reduction r = ReductionFor(in.algorithm, in.to, in.flip);
  ColumnFuncs f;
  const Unary element = Elements(in, f.dims);
  const auto running = [&] { return f.running(f.dims.all()); };
  const auto lifted = [&](const Expr& k) { return r.lift(element(k)); };
  running() = lifted(0);
  Expr taken = 1;
  if (!serial) {
    const RDom tree(0, (in.extents[0] - 1) / 4, "tree");
    running() = r.combine(running(), Tree(r.combine, [&](int i) {
                            return lifted(4 * tree + i + 1);
                          }));
    taken += (in.extents[0] - 1) / 4 * 4;
  }
  const RDom k(taken, in.extents[0] - taken, "along");
  running() = r.combine(running(), lifted(k));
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

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_REDUCE_ALGORITHMS_H_
