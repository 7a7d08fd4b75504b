// The statistics of a segment, input(k, s, x, y) for all `k`, and their
// merging.
#ifndef AXIAL_GENERATORS_NORMALIZE_STATISTICS_H_
#define AXIAL_GENERATORS_NORMALIZE_STATISTICS_H_

#include <string>
#include <vector>

#include "axial/generators/combining.h"
#include "axial/generators/elements.h"
#include "axial/generators/intrinsics.h"
#include "axial/generators/normalize/formulas.h"
#include "axial/generators/reduce/algorithms.h"
#include "axial/ops/plan/normalize_kernels.h"

namespace axial::generators {

struct StatisticSource : SourceWith<internal::StatisticArgumentsOf> {
  using SourceWith::SourceWith;

  bool keeps() const { return algorithm == "kept_exponentials"; }
  bool exponentiates() const { return keeps() || algorithm == "exponentials"; }
  std::vector<ImageParam> inputs() const {
    if (keeps()) return {input, centres, terms};
    if (exponentiates()) return {input, centres};
    return {input};
  }

  // What the statistic is taken of.
  Unary Terms(const Dims& d) const {
    return [this, &d](const Expr& k) {
      Expr x = input(k, d.s, d.x, d.y);
      if (exponentiates()) x = ExpOfGap(x - centres(0, d.s, d.x, d.y));
      return keeps() ? Keep(x, terms(k, d.s, d.x, d.y)) : x;
    };
  }

  ImageParam centres{to, 4, "centres"}, terms{to, 4, "terms"};
};

using MergeSource = SourceWith<internal::MergeArgumentsOf>;

inline Expr Square(const Expr& x) { return x * x; }

// A NaN may or may not reach it. That spoils its line's sum anyway.
inline Reduction AnyMaximum() { return {Greater, Expr()}; }

// The centre is the mean of the distances from the first element, so a constant
// line's is exact, and it is nearly the closest float to the mean. No element
// is then much closer, so taking the offset out of the squares cancels little.
template <typename Fold>
Expr CentreOf(const Expr& first, const Expr& length, const Fold& fold) {
  const Type type = first.type();
  const Expr share = Constant(type, 1) / cast(type, length);
  return first +
         fold({Sum(type, [=](const Expr& x) { return x - first; })})[0] * share;
}

template <typename Fold>
Tuple MomentsAbout(const Expr& centre, const Expr& length, const Fold& fold) {
  const Type type = centre.type();
  const Expr share = Constant(type, 1) / cast(type, length);
  const std::vector<Expr> sums =
      fold({Sum(type, [=](const Expr& x) { return x - centre; }),
            Sum(type, [=](const Expr& x) { return Square(x - centre); })});
  const Expr offset = sums[0] * share;
  const Expr squares = sums[1] - sums[0] * offset;
  const Expr zero = Constant(type, 0);
  return {centre, offset, select(squares < zero, zero, squares)};
}

// `fold(reductions)` makes one pass, and gives the result of each.
template <typename Fold>
Tuple StatisticOf(const StatisticSource& in, const Expr& first,
                  const Fold& fold) {
  if (in.algorithm == "moments")
    return MomentsAbout(CentreOf(first, in.extent(0), fold), in.extent(0),
                        fold);
  if (in.algorithm == "maximum") return Tuple(fold({AnyMaximum()}));
  if (in.exponentiates()) return Tuple(fold({Sum(in.to)}));
  return Tuple(
      fold({Sum(in.to, in.algorithm == "squares" ? Square : Magnitude)}));
}

// A row fills at least a logical vector.
inline RowFuncs RowStatistic(const StatisticSource& in) {
  RowFuncs f;
  const Unary element = in.Terms(f.dims);
  const auto fold = [&](const std::vector<Reduction>& reductions) {
    return FoldRow(reductions, element, in.extent(0), LanesOf(in.to), f);
  };
  f.result(f.dims.all()) = StatisticOf(in, element(0), fold);
  return f;
}

// Each of `chains` runs along `k`, for every line.
struct ChainFuncs {
  Dims dims;
  std::vector<Func> chains;
  Func result{"result"};
};

inline ChainFuncs ColumnStatistic(const StatisticSource& in) {
  ChainFuncs f;
  const Dims& d = f.dims;
  const Unary element = in.Terms(d);
  const auto chain = [&](const std::vector<Reduction>& reductions) {
    Func running = f.chains.emplace_back("running");
    const RDom k(1, in.extent(0) - 1, "along");
    std::vector<Expr> values, totals;
    values.reserve(reductions.size());
    for (const Reduction& r : reductions) values.push_back(r.lift(element(0)));
    running(d.all()) = Tuple(values);
    for (size_t i = 0; i < values.size(); ++i) {
      totals.push_back(ValueOf(running(d.all()), static_cast<int>(i)));
      values[i] =
          reductions[i].combine(totals[i], reductions[i].lift(element(k)));
    }
    running(d.all()) = Tuple(values);
    return totals;
  };
  f.result(d.all()) = StatisticOf(in, element(0), chain);
  return f;
}

// Kahan's step, for terms that are not negative: the new sum and its excess.
inline std::vector<Expr> AddTerm(const Expr& sum, const Expr& excess,
                                 const Expr& term) {
  const Expr corrected = term - excess;
  const Expr next = sum + corrected;
  return {next, FiniteOrZero((next - sum) - corrected)};
}

// Chan's formula, for `before` elements and a segment of `each`.
inline std::vector<Expr> MergeMoments(const std::vector<Expr>& state,
                                      const Leaves& segment, const Expr& before,
                                      const Expr& each) {
  const Expr &centre = state[0], &offset = state[1];
  const Expr weight = each / (before + each);
  const Expr gap = (segment(0) - centre) + (segment(1) - offset);
  const Expr moved = offset + gap * cast(gap.type(), weight);
  const Expr next = centre + moved;
  const std::vector<Expr> squares =
      AddTerm(state[2], state[3],
              segment(2) + Square(gap) * cast(gap.type(), before * weight));
  return {next, Negate(Excess(next, centre, moved)), squares[0], squares[1]};
}

// Value i of segment k is input(k, i, x, 0), and that of the state is
// state(0, i, x, 0).
inline ChainFuncs MergeSegments(const MergeSource& in,
                                const ImageParam& state) {
  ChainFuncs f;
  const Dims& d = f.dims;
  const bool moments = in.algorithm == "moments";
  const bool maximum = in.algorithm == "maximum";
  std::vector<Expr> values(moments ? 4 : 2, Constant(in.to, 0));
  if (moments || maximum) values[0] = in.input(0, 0, d.x, 0);
  for (int i = 0; i < static_cast<int>(values.size()); ++i)
    values[i] = select(in.done == Expr(0.0), values[i], state(0, i, d.x, 0));
  Func running = f.chains.emplace_back("running");
  running(d.all()) = Tuple(values);
  const std::vector<Expr> old = Tuple(running(d.all())).as_vector();
  const RDom k(0, in.extent(0), "segment");
  const Leaves segment = [&](int i) -> Expr { return in.input(k, i, d.x, 0); };
  if (moments) {
    values = MergeMoments(old, segment, in.done + cast<double>(k) * in.each,
                          in.each);
  } else if (maximum) {
    values = {max(old[0], segment(0)), old[1]};
  } else {
    values = AddTerm(old[0], old[1], segment(0));
  }
  running(d.all()) = Simultaneously(values, old);
  f.result(d.all()) = Tuple(old);
  return f;
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_NORMALIZE_STATISTICS_H_
