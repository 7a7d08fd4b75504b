// Softmax and the norms of rows, from start to end. They give the bits that the
// separate steps do.
#ifndef AXIAL_GENERATORS_NORMALIZE_WHOLE_ROWS_H_
#define AXIAL_GENERATORS_NORMALIZE_WHOLE_ROWS_H_

#include <vector>

#include "axial/generators/copy/casts.h"
#include "axial/generators/normalize/formulas.h"
#include "axial/generators/normalize/statistics.h"
#include "axial/ops/plan/normalize_kernels.h"

namespace axial::generators {

using SoftmaxRowsSource = SourceWith<internal::SoftmaxRowsArgumentsOf>;
using NormRowsSource = SourceWith<internal::NormRowsArgumentsOf>;

struct WholeRowFuncs : RowFuncs {
  // Gives `value` a place for each row.
  Expr OfRow(const Expr& value) {
    Func row = of_row.emplace_back("of_row");
    row(dims.all()) = value;
    return row(0, dims.s, dims.x, dims.y);
  }

  std::vector<Func> of_row;
  // Softmax's exponentials.
  Func terms{"terms"};
};

inline WholeRowFuncs SoftmaxRows(const SoftmaxRowsSource& in) {
  WholeRowFuncs f;
  const Dims& d = f.dims;
  const Unary element = Elements(in, d);
  const auto fold = [&](const Reduction& r, const Unary& of) {
    return FoldRow(r, of, in.extent(0), LanesOf(in.to), f);
  };
  const Expr centre = f.OfRow(fold(AnyMaximum(), element));
  Expr y = element(d.k) - centre;
  if (in.algorithm == "log_softmax") {
    const Unary term = [&](const Expr& k) {
      return ExpOfGap(element(k) - centre);
    };
    y = y - f.OfRow(LogOfSum(fold(Sum(in.to), term)));
  } else {
    f.terms(d.all()) = ExpOfGap(y);
    const Unary term = [&](const Expr& k) -> Expr {
      return f.terms(k, d.s, d.x, d.y);
    };
    y = term(d.k) * f.OfRow(Reciprocal(fold(Sum(in.to), term)));
  }
  f.result(d.all()) = Convert(y, in.to, in.from);
  return f;
}

inline WholeRowFuncs NormRows(const NormRowsSource& in, const ImageParam& scale,
                              const ImageParam& bias) {
  WholeRowFuncs f;
  const Dims& d = f.dims;
  const Unary element = Elements(in, d);
  const auto fold = [&](const std::vector<Reduction>& reductions) {
    return FoldRow(reductions, element, in.extent(0), LanesOf(in.to), f);
  };
  Expr y = element(d.k), sum;
  if (in.algorithm == "standardize") {
    const Expr centre = f.OfRow(CentreOf(element(0), in.extent(0), fold));
    const Tuple moments = MomentsAbout(centre, in.extent(0), fold);
    y = (y - centre) - f.OfRow(moments[1]);
    sum = moments[2];
  } else {
    sum = fold({Sum(in.to, Square)})[0];
  }
  const Expr factor = f.OfRow(select(
      sum >= cast(in.to, in.least_sum) && sum <= cast(in.to, in.greatest_sum),
      Reciprocal(RootOfMean(sum, in.divisor, in.epsilon)), NotANumber(in.to)));
  const auto parameter = [&](const ImageParam& values, const Expr& varies) {
    return Branch(varies, Convert(values(d.k, 0, 0, 0), in.from, in.to),
                  Convert(values(0, d.s, d.x, d.y), in.from, in.to));
  };
  y = y * factor * parameter(scale, in.scale_varies) +
      parameter(bias, in.bias_varies);
  f.result(d.all()) = Convert(y, in.to, in.from);
  return f;
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_NORMALIZE_WHOLE_ROWS_H_
