// Variance and StandardDeviation.
#ifndef AXIAL_OPS_VARIANCE_H_
#define AXIAL_OPS_VARIANCE_H_

#include "axial/ops/plan.h"
#include "axial/ops/plan/norm.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/normalize/norm.h"

namespace axial {

struct VarianceOptions {
  // The sum of squares is divided by the count less this, or by 0 if that is
  // negative. 1 gives the unbiased estimate.
  double correction = 0;
  KeepDims keep_dims = KeepDims::kNo;
};

namespace internal {

inline Status AnyVariance(LineValue value, const TensorView& input,
                          const Axes& axes, const MutableTensorView& output,
                          const VarianceOptions& options,
                          const Context& context) {
  NormPlan plan;
  return RunOnce(PrepareVariance(value, input, axes, output, options.correction,
                                 options.keep_dims, plan),
                 kNormExecutor, plan, {{input.data()}, {output.data()}},
                 context);
}

inline Result<Plan> PlanAnyVariance(LineValue value, const TensorSpec& input,
                                    const Axes& axes, const TensorSpec& output,
                                    const VarianceOptions& options) {
  NormPlan plan;
  return MakePlan(PrepareVariance(value, input, axes, output,
                                  options.correction, options.keep_dims, plan),
                  kNormExecutor, plan);
}

}  // namespace internal

// Writes the variance over `axes`, or kAllAxes, of any real input as any float
// dtype. It is exactly 0 for a constant line, and NaN for one of no elements.
// InvalidArgument if an axis is out of range or repeated, or if the output's
// shape is not InferReduceShape's.
//
//   Variance({pixels, {480, 640, 3}}, {0, 1}, {variances, {3}})
inline Status Variance(const TensorView& input, const Axes& axes,
                       const MutableTensorView& output,
                       const VarianceOptions& options = {},
                       const Context& context = {}) {
  return internal::AnyVariance(internal::LineValue::kVariance, input, axes,
                               output, options, context);
}

// Writes its root, even where the variance itself would be out of range.
inline Status StandardDeviation(const TensorView& input, const Axes& axes,
                                const MutableTensorView& output,
                                const VarianceOptions& options = {},
                                const Context& context = {}) {
  return internal::AnyVariance(internal::LineValue::kDeviation, input, axes,
                               output, options, context);
}

inline Result<Plan> PlanVariance(const TensorSpec& input, const Axes& axes,
                                 const TensorSpec& output,
                                 const VarianceOptions& options = {}) {
  return internal::PlanAnyVariance(internal::LineValue::kVariance, input, axes,
                                   output, options);
}

inline Result<Plan> PlanStandardDeviation(const TensorSpec& input,
                                          const Axes& axes,
                                          const TensorSpec& output,
                                          const VarianceOptions& options = {}) {
  return internal::PlanAnyVariance(internal::LineValue::kDeviation, input, axes,
                                   output, options);
}

}  // namespace axial

#endif  // AXIAL_OPS_VARIANCE_H_
