// Reshape, as a copy, for strides that allow no view.
#ifndef AXIAL_OPS_RESHAPE_COPY_H_
#define AXIAL_OPS_RESHAPE_COPY_H_

#include "axial/ops/plan.h"
#include "axial/ops/plan/copy.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/copy/reshape.h"

namespace axial {

// Copies the elements in row-major order into an output of any shape and
// strides. InvalidArgument if the dtypes or the element counts differ.
//
//   ReshapeCopy({padded, {480, 640}, {704, 1}}, {flat, {307200}})
inline Status ReshapeCopy(const TensorView& input,
                          const MutableTensorView& output,
                          const Context& context = {}) {
  internal::CopyPlan plan;
  return internal::RunOnce(internal::PrepareReshapeCopy(input, output, plan),
                           internal::kReshapeCopyExecutor, plan,
                           {{input.data()}, {output.data()}}, context);
}

inline Result<Plan> PlanReshapeCopy(const TensorSpec& input,
                                    const TensorSpec& output) {
  internal::CopyPlan plan;
  return internal::MakePlan(internal::PrepareReshapeCopy(input, output, plan),
                            internal::kReshapeCopyExecutor, plan);
}

}  // namespace axial

#endif  // AXIAL_OPS_RESHAPE_COPY_H_
