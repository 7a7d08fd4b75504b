// Cast between bool, the integers and the floats.
#ifndef AXIAL_OPS_CAST_H_
#define AXIAL_OPS_CAST_H_

#include "axial/ops/options.h"
#include "axial/ops/plan.h"
#include "axial/ops/plan/copy.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/copy/execute_cast.h"

namespace axial {

// Converts each element to the output's dtype. A float result is rounded once,
// to nearest even, and a NaN stays one. Float to integer truncates and
// saturates, and NaN gives 0. Integer to integer wraps. To bool is `x != 0`.
// Any dtype casts to itself. InvalidArgument if the shapes differ.
//
//   CastWith({floats, {64}}, {bytes, DType::kFloat8E5M2, {64}}, {false})
inline Status CastWith(const TensorView& input, const MutableTensorView& output,
                       const CastOptions& options,
                       const Context& context = {}) {
  internal::CopyPlan plan;
  return internal::RunOnce(internal::PrepareCast(input, output, options, plan),
                           internal::kCastExecutor, plan,
                           {{input.data()}, {output.data()}}, context);
}

// The same with the default options, which matter only for float8.
//
//   Cast({floats, {8, 64}}, {halves, DType::kFloat16, {8, 64}})
inline Status Cast(const TensorView& input, const MutableTensorView& output,
                   const Context& context = {}) {
  return CastWith(input, output, {}, context);
}

inline Result<Plan> PlanCastWith(const TensorSpec& input,
                                 const TensorSpec& output,
                                 const CastOptions& options) {
  internal::CopyPlan plan;
  return internal::MakePlan(internal::PrepareCast(input, output, options, plan),
                            internal::kCastExecutor, plan);
}

inline Result<Plan> PlanCast(const TensorSpec& input,
                             const TensorSpec& output) {
  return PlanCastWith(input, output, {});
}

}  // namespace axial

#endif  // AXIAL_OPS_CAST_H_
