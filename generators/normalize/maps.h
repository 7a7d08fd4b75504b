// The elementwise algorithms: a value for each line, and the steps that use it.
#ifndef AXIAL_GENERATORS_NORMALIZE_MAPS_H_
#define AXIAL_GENERATORS_NORMALIZE_MAPS_H_

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "axial/generators/elements.h"
#include "axial/generators/float_math.h"
#include "axial/generators/normalize/formulas.h"
#include "axial/ops/plan/normalize_kernels.h"

namespace axial::generators {

using LineValueSource = SourceWith<internal::LineValueArgumentsOf>;
using LineMapSource = SourceWith<internal::LineMapArgumentsOf>;

// The state's values are input(k, i, 0, 0): centre, offset, sum, excess and
// unit.
inline Func LineValues(const LineValueSource& in, const Dims& d) {
  const FloatFormat f(in.to);
  const auto state = [&](int i) -> Expr { return in.input(d.k, i, 0, 0); };
  const Expr sum = state(2);
  const Expr unit = select(in.has_units, state(4), f(1));
  const Expr scaled_epsilon = in.epsilon * cast<double>(unit);
  const Expr variance = sum / cast(in.to, in.divisor);
  const Expr root =
      RootOfMean(sum, in.divisor, scaled_epsilon * cast<double>(unit));
  const std::map<std::string, Expr> values = {
      {"reciprocal", Reciprocal(sum + cast(in.to, scaled_epsilon))},
      {"reciprocal_root", Reciprocal(root)},
      {"log", LogOfSum(sum)},
      {"mean", (state(0) + state(1)) / unit},
      {"inverse_deviation", unit / root},
      {"variance", variance / unit / unit},
      {"deviation", sqrt(variance) / unit}};
  Func result("result");
  result(d.all()) = values.at(in.algorithm);
  return result;
}

// The inputs of a LineMap besides the first.
struct MapInputs {
  explicit MapInputs(const Source& in) {
    const std::map<std::string, std::pair<int, int>> counts = {
        {"add", {0, 1}},        {"mask", {0, 1}},  {"exp", {1, 0}},
        {"rescale", {1, 0}},    {"shift", {2, 0}}, {"affine", {1, 2}},
        {"standardize", {3, 2}}};
    const auto [line_count, other_count] = counts.at(in.algorithm);
    for (int i = 0; i < line_count; ++i) of_line.emplace_back(in.to, 4);
    for (int i = 0; i < other_count; ++i)
      others.emplace_back(in.algorithm == "mask" ? UInt(8) : in.to, 4);
  }

  std::vector<ImageParam> of_line, others;
};

inline Func MapLines(const LineMapSource& in, const MapInputs& inputs,
                     const Dims& d) {
  const std::string& name = in.algorithm;
  const auto line = [&](size_t i) -> Expr {
    return inputs.of_line[i](d.all());
  };
  const auto other = [&](size_t i) -> Expr {
    return inputs.others[i](d.all());
  };
  Expr x = in.input(d.all());
  if (name == "add" || name == "mask") x = x * cast(in.to, in.constant);
  if (name == "add") x = x + other(0);
  if (name == "mask") x = select(other(0) != 0, x, Negate(Infinity(in.to)));
  if (name == "exp") x = ExpOfGap(x - line(0));
  if (name == "shift" || name == "standardize") x = (x - line(0)) - line(1);
  if (name == "rescale" || inputs.others.size() == 2)
    x = x * line(inputs.of_line.size() - 1);
  if (inputs.others.size() == 2) x = x * other(0) + other(1);
  Func result("result");
  result(d.all()) = x;
  return result;
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_NORMALIZE_MAPS_H_
