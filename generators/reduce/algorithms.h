// The order in which a segment is reduced, as a row or as a column. Each takes
// input(k, s, x, y) and gives result(0, s, x, y).
#ifndef AXIAL_GENERATORS_REDUCE_ALGORITHMS_H_
#define AXIAL_GENERATORS_REDUCE_ALGORITHMS_H_

#include <utility>
#include <vector>

#include "axial/generators/combining.h"
#include "axial/generators/intrinsics.h"
#include "axial/generators/reduce/reductions.h"
#include "axial/ops/plan/reduce_kernels.h"

namespace axial::generators {

// The name of the loop over a row's trees.
inline constexpr char kTreeLoop[] = "tree";

// Whether elements are compared as they are. Widened floats are flipped first,
// or LLVM would compare them as halves, which few CPUs can.
inline bool FlipsLast(const Source& in) {
  return in.from.is_float() && !IsHalf(in.from);
}

// One pass over a row.
struct RowPass {
  // Logical vectors: of the results so far, and of the whole row.
  Func running{"running"}, all{"all"};
};

struct RowFuncs {
  Dims dims;
  std::vector<RowPass> passes;
  // Other logical vectors, and the ever shorter ones that fold any of them.
  std::vector<Func> vectors;
  std::vector<std::pair<Func, int>> halves;
  Func result{"result"};
};

struct ColumnFuncs {
  Dims dims;
  // The first elements, or all of them if there are no passes.
  Func running{"running"};
  // Each pass, and the total that they join.
  Func pass{"pass"}, total{"total"};
  Func result{"result"};
};

// Value `i` of a Func, which need not be a tuple.
inline Expr ValueOf(const FuncRef& call, int i) {
  return call.size() == 1 ? Expr(call) : Expr(call[i]);
}

// Combines the `lanes` values of `lane`, halving their number at each step.
inline Expr FoldLanes(const Binary& combine, Unary lane, int lanes,
                      RowFuncs& f) {
  const Dims& d = f.dims;
  for (int half = lanes / 2; half >= 1; half /= 2) {
    Func folded = f.halves.emplace_back(Func("half"), half).first;
    folded(d.all()) = combine(lane(d.k), lane(d.k + half));
    lane = [folded, d](const Expr& k) -> Expr {
      return folded(k, d.s, d.x, d.y);
    };
  }
  return lane(0);
}

// Combines the four vectors that start at element `first`.
inline Expr Tree(const Reduction& r, const Unary& element, const Expr& first,
                 int lanes, const Dims& d) {
  const auto leaf = [&](int i) { return element(first + i * lanes + d.k); };
  if (r.tree) return r.tree(leaf);
  return Tree(r.combine, [&](int i) { return r.lift(leaf(i)); });
}

// Adds a pass over a row, and returns the result of each reduction. Of a row
// that is shorter than `lanes`, this reads and ignores what follows.
inline std::vector<Expr> FoldRow(const std::vector<Reduction>& reductions,
                                 const Unary& element, const Expr& length,
                                 int lanes, RowFuncs& f) {
  const Dims& d = f.dims;
  const RowPass pass = f.passes.emplace_back();
  const auto each = [&](const auto& value) {
    std::vector<Expr> values;
    values.reserve(reductions.size());
    for (size_t i = 0; i < reductions.size(); ++i)
      values.push_back(value(reductions[i], static_cast<int>(i)));
    return Tuple(values);
  };
  const auto running = [&](int i) { return ValueOf(pass.running(d.all()), i); };

  pass.running(d.all()) =
      each([&](const Reduction& r, int) { return r.lift(element(d.k)); });
  // The vectors between the first and the last.
  const Expr between = max((length - 1) / lanes - 1, 0);
  const RDom tree(0, between / 4, kTreeLoop);
  pass.running(d.all()) = each([&](const Reduction& r, int i) {
    return r.combine(running(i),
                     Tree(r, element, (tree * 4 + 1) * lanes, lanes, d));
  });
  const RDom rest(between / 4 * 4 + 1, between % 4, "rest");
  pass.running(d.all()) = each([&](const Reduction& r, int i) {
    return r.combine(running(i), r.lift(element(rest * lanes + d.k)));
  });

  pass.all(d.all()) = each([&](const Reduction& r, int i) {
    const Expr first = r.lift(element(d.k));
    // The last vector ends with the row, so it may overlap the one before. Read
    // out of turn, it would stop a Zen 4 from prefetching.
    Expr last = r.lift(element(max(length - lanes, 0) + d.k));
    if (r.identity.defined()) {
      last = select(d.k >= (between + 2) * lanes - length, last, r.identity);
    }
    return select(
        length <= lanes,
        select(d.k < length, first, NeutralFor(r, first.type())),
        r.combine(select(length <= 2 * lanes, first, running(i)), last));
  });
  return each([&](const Reduction& r, int i) {
           const Unary lane = [&](const Expr& k) {
             return r.widen(ValueOf(pass.all(k, d.s, d.x, d.y), i));
           };
           return r.finish(FoldLanes(r.combine, lane, lanes, f));
         })
      .as_vector();
}

inline Expr FoldRow(const Reduction& r, const Unary& element,
                    const Expr& length, int lanes, RowFuncs& f) {
  return FoldRow(std::vector{r}, element, length, lanes, f).front();
}

inline RowFuncs ReduceRows(const FoldSource& in) {
  RowFuncs f;
  f.result(f.dims.all()) = FoldRow(ReductionFor(in), Elements(in, f.dims),
                                   in.extent(0), LanesOf(in.to), f);
  return f;
}

// Unless `serial`, whole passes follow the first few elements.
inline ColumnFuncs ReduceColumns(const FoldSource& in, bool serial) {
  const Reduction r = ReductionFor(in);
  ColumnFuncs f;
  const Dims& d = f.dims;
  const Unary element = Elements(in, d);
  const auto chain = [&](Func& sum, const Expr& first, const Expr& count) {
    const RDom k(1, count - 1, "along");
    sum(d.all()) = r.lift(element(first));
    sum(d.all()) = r.combine(sum(d.all()), r.lift(element(first + k)));
  };
  const Expr length = in.extent(0);
  if (serial) {
    chain(f.running, 0, length);
    f.result(d.all()) = r.finish(f.running(d.all()));
    return f;
  }
  constexpr int kPass = internal::kColumnPass;
  const Expr lead = (length - 1) % kPass + 1;
  chain(f.running, 0, lead);
  chain(f.pass, lead + d.k * kPass, kPass);
  const RDom pass(0, (length - 1) / kPass, "passes");
  f.total(d.all()) = f.running(d.all());
  f.total(d.all()) = r.combine(f.total(d.all()), f.pass(pass, d.s, d.x, d.y));
  f.result(d.all()) = r.finish(f.total(d.all()));
  return f;
}

// Gives the rounded sum, and what rounding took from it. Fed back as two more
// elements, they continue the sum without drift.
inline ColumnFuncs CompensatedSumColumns(const FoldSource& in) {
  ColumnFuncs f;
  const Unary element = Elements(in, f.dims);
  const auto running = [&] { return f.running(f.dims.all()); };
  const RDom k(1, in.extent(0) - 1, "along");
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
