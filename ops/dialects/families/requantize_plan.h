// Plans the quantised result of an op that computes in float64.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_REQUANTIZE_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_REQUANTIZE_PLAN_H_

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "axial/ops/dialects/families/cast_plan.h"
#include "axial/ops/dialects/families/quantization.h"
#include "axial/ops/dialects/step_plan.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/tensor_type.h"

namespace axial::internal::dialects {

// Replaces each element of a dense tensor of T by `function` of it.
template <typename T, typename Function>
void AddHostMap(Steps& steps, const StepTensor& x, Function function) {
  steps.AddHost(
      [function, count = ElementCount(x.shape())](InputSpan /*from*/,
                                                  OutputSpan to) {
        T* const elements = static_cast<T*>(to[0]);
        for (int64_t i = 0; i < count; ++i) elements[i] = function(elements[i]);
      },
      {}, {x});
}

// Rounds as the export does. `reals` is a float64 temporary, and is
// overwritten.
inline void AddRequantization(Steps& steps, const StepTensor& reals,
                              const Quantization& quantization,
                              const StepTensor& y) {
  const double scale = quantization.scale;
  const double offset = quantization.zero_point + 0.5;
  const auto lowest = static_cast<double>(Lowest(y.dtype()));
  const auto highest = static_cast<double>(Highest(y.dtype()));
  AddHostMap<double>(steps, reals, [=](double real) {
    return std::clamp(std::floor(real / scale + offset), lowest, highest);
  });
  AddCast(steps, reals, y);
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_REQUANTIZE_PLAN_H_
