// Softmax and LogSoftmax.
#ifndef AXIAL_OPS_SOFTMAX_H_
#define AXIAL_OPS_SOFTMAX_H_

#include "axial/ops/plan.h"
#include "axial/ops/plan/softmax.h"
#include "axial/ops/shape/normalize.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/normalize/softmax.h"

namespace axial {

struct SoftmaxOptions {
  // Multiplies the input first.
  double scale = 1;
  // Broadcasts to the input. Of bools, false leaves an element out; floats are
  // added after the scale. Planning does not read its address.
  const TensorView* mask = nullptr;
};

namespace internal {

inline Status AnySoftmax(bool log, const TensorView& input, const Axes& axes,
                         const MutableTensorView& output,
                         const SoftmaxOptions& options,
                         const Context& context) {
  SoftmaxPlan plan;
  const TensorView* const mask = options.mask;
  return RunOnce(
      PrepareSoftmax(log, input, axes, output, options.scale, mask, plan),
      kSoftmaxExecutor, plan,
      {{input.data(), mask != nullptr ? mask->data() : nullptr},
       {output.data()}},
      context);
}

inline Result<Plan> PlanAnySoftmax(bool log, const TensorSpec& input,
                                   const Axes& axes, const TensorSpec& output,
                                   const SoftmaxOptions& options) {
  SoftmaxPlan plan;
  return MakePlan(PrepareSoftmax(log, input, axes, output, options.scale,
                                 options.mask, plan),
                  kSoftmaxExecutor, plan);
}

}  // namespace internal

// Writes exp(x) / sum(exp(x)) over `axes`. The input and the output have any
// float dtypes, and may be one tensor. An element that is -infinity or masked
// gives exactly 0. A line with nothing else, or with a NaN or +infinity, is all
// NaN. InvalidArgument if an axis is out of range or repeated.
//
//   Softmax({scores, {12, 128, 128}}, {-1}, {weights, {12, 128, 128}}, {0.125})
inline Status Softmax(const TensorView& input, const Axes& axes,
                      const MutableTensorView& output,
                      const SoftmaxOptions& options = {},
                      const Context& context = {}) {
  return internal::AnySoftmax(/*log=*/false, input, axes, output, options,
                              context);
}

// Writes the logarithm of that, without passing through it.
inline Status LogSoftmax(const TensorView& input, const Axes& axes,
                         const MutableTensorView& output,
                         const SoftmaxOptions& options = {},
                         const Context& context = {}) {
  return internal::AnySoftmax(/*log=*/true, input, axes, output, options,
                              context);
}

// These plans run on the input and the mask, and on the output.
inline Result<Plan> PlanSoftmax(const TensorSpec& input, const Axes& axes,
                                const TensorSpec& output,
                                const SoftmaxOptions& options = {}) {
  return internal::PlanAnySoftmax(/*log=*/false, input, axes, output, options);
}

inline Result<Plan> PlanLogSoftmax(const TensorSpec& input, const Axes& axes,
                                   const TensorSpec& output,
                                   const SoftmaxOptions& options = {}) {
  return internal::PlanAnySoftmax(/*log=*/true, input, axes, output, options);
}

}  // namespace axial

#endif  // AXIAL_OPS_SOFTMAX_H_
