// Cast between bool, the integers and the floats.
#ifndef AXIAL_OPS_CAST_H_
#define AXIAL_OPS_CAST_H_

#include "axial/ops/plan.h"
#include "axial/ops/plan/copy.h"
#include "axial/ops/tensor.h"

namespace axial {

// Converts each element to the output's dtype. A float result is rounded once,
// to nearest even, and a NaN stays one. Float to integer truncates and
// saturates, and NaN gives 0. Integer to integer wraps. To bool is `x != 0`.
// Any dtype casts to itself. InvalidArgument if the shapes differ.
//
//   Cast({floats, {8, 64}}, {halves, DType::kFloat16, {8, 64}})
inline Status Cast(const TensorView& input, const MutableTensorView& output,
                   const Context& context = {}) {
  internal::Problem problem;
  return internal::RunOnce(internal::PrepareCast(input, output, problem),
                           internal::ExecuteCast, problem,
                           {input.data(), output.data()}, context);
}

inline Result<Plan> PlanCast(const TensorSpec& input,
                             const TensorSpec& output) {
  internal::Problem problem;
  return internal::MakePlan(internal::PrepareCast(input, output, problem),
                            internal::ExecuteCast, problem);
}

}  // namespace axial

#endif  // AXIAL_OPS_CAST_H_
