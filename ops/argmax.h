// ArgMax and ArgMin.
#ifndef AXIAL_OPS_ARGMAX_H_
#define AXIAL_OPS_ARGMAX_H_

#include "axial/ops/options.h"
#include "axial/ops/plan.h"
#include "axial/ops/plan/arg.h"
#include "axial/ops/shape/arg.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/reduce/arg.h"

namespace axial {
namespace internal {

inline Status Arg(ArgKind kind, const TensorView& input, Axis axis,
                  const MutableTensorView& output, const ArgOptions& options,
                  const Context& context) {
  ArgPlan plan;
  return RunOnce(PrepareArg(kind, input, axis, output, options, plan),
                 kArgExecutor, plan, {{input.data()}, {output.data()}},
                 context);
}

inline Result<Plan> PlanArg(ArgKind kind, const TensorSpec& input, Axis axis,
                            const TensorSpec& output,
                            const ArgOptions& options) {
  ArgPlan plan;
  return MakePlan(PrepareArg(kind, input, axis, output, options, plan),
                  kArgExecutor, plan);
}

}  // namespace internal

// Writes the index of the greatest element along `axis`, or in row-major order
// for kFlatten, as int64 or int32. A NaN beats every number. InvalidArgument if
// `axis` is out of range or has extent 0.
//
//   ArgMax({logits, {8, 32000}}, -1, {tokens, {8}})
inline Status ArgMax(const TensorView& input, Axis axis,
                     const MutableTensorView& output,
                     const ArgOptions& options = {},
                     const Context& context = {}) {
  return internal::Arg(ArgKind::kMax, input, axis, output, options, context);
}

// As ArgMax, for the least element. A NaN still beats every number.
inline Status ArgMin(const TensorView& input, Axis axis,
                     const MutableTensorView& output,
                     const ArgOptions& options = {},
                     const Context& context = {}) {
  return internal::Arg(ArgKind::kMin, input, axis, output, options, context);
}

inline Result<Plan> PlanArgMax(const TensorSpec& input, Axis axis,
                               const TensorSpec& output,
                               const ArgOptions& options = {}) {
  return internal::PlanArg(ArgKind::kMax, input, axis, output, options);
}

inline Result<Plan> PlanArgMin(const TensorSpec& input, Axis axis,
                               const TensorSpec& output,
                               const ArgOptions& options = {}) {
  return internal::PlanArg(ArgKind::kMin, input, axis, output, options);
}

}  // namespace axial

#endif  // AXIAL_OPS_ARGMAX_H_
