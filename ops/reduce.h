// The reductions: sum, mean, prod, max, min, the norms, the logs, all and any.
#ifndef AXIAL_OPS_REDUCE_H_
#define AXIAL_OPS_REDUCE_H_

#include "axial/ops/builtins.h"
#include "axial/ops/plan.h"
#include "axial/ops/plan/reduce.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/reduce/reduce.h"

namespace axial {
namespace internal {

// These leave the public functions small enough to be inlined.
AXIAL_NOINLINE inline Status ReduceBy(Executor executor, ReduceKind kind,
                                      const TensorView& input, const Axes& axes,
                                      const MutableTensorView& output,
                                      KeepDims keep_dims,
                                      const Context& context) {
  ReducePlan plan;
  return RunOnce(PrepareReduce(kind, input, axes, output, keep_dims, plan),
                 executor, plan, {{input.data()}, {output.data()}}, context);
}

AXIAL_NOINLINE inline Result<Plan> PlanReduceBy(
    Executor executor, ReduceKind kind, const TensorSpec& input,
    const Axes& axes, const TensorSpec& output, KeepDims keep_dims) {
  ReducePlan plan;
  return MakePlan(PrepareReduce(kind, input, axes, output, keep_dims, plan),
                  executor, plan);
}

}  // namespace internal

// Reduces `axes`, or kAllAxes; an empty list reduces each element alone. The
// output has the input's dtype or a wider one, and bool for kAll and kAny.
// InvalidArgument if an axis is out of range or repeated, if the output's shape
// is not InferReduceShape's, or for an integer mean of no elements.
//
//   Reduce(ReduceKind::kMean, {pixels, {480, 640, 3}}, {0, 1}, {means, {3}})
inline Status Reduce(ReduceKind kind, const TensorView& input, const Axes& axes,
                     const MutableTensorView& output,
                     KeepDims keep_dims = KeepDims::kNo,
                     const Context& context = {}) {
  return internal::ReduceBy(internal::ReduceExecutor(kind), kind, input, axes,
                            output, keep_dims, context);
}

inline Result<Plan> PlanReduce(ReduceKind kind, const TensorSpec& input,
                               const Axes& axes, const TensorSpec& output,
                               KeepDims keep_dims = KeepDims::kNo) {
  return internal::PlanReduceBy(internal::ReduceExecutor(kind), kind, input,
                                axes, output, keep_dims);
}

}  // namespace axial

#endif  // AXIAL_OPS_REDUCE_H_
