// Copy, between views of any strides.
#ifndef AXIAL_OPS_COPY_H_
#define AXIAL_OPS_COPY_H_

#include "axial/ops/plan.h"
#include "axial/ops/plan/rearrange.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/index/move.h"

namespace axial {

// Copies each element to the same index of `output`, which makes a view dense
// or writes it into another. Any dtype will do. InvalidArgument if the dtypes
// or the shapes differ.
//
//   Copy(*Slice(TensorView(x, {8, 64}), {0}, {32}, {1}), {y, {8, 32}})
inline Status Copy(const TensorView& input, const MutableTensorView& output,
                   const Context& context = {}) {
  internal::MovePlan plan;
  return internal::RunOnce(internal::PrepareCopy(input, output, plan),
                           internal::kMoveExecutor, plan,
                           {{input.data()}, {output.data()}}, context);
}

inline Result<Plan> PlanCopy(const TensorSpec& input,
                             const TensorSpec& output) {
  internal::MovePlan plan;
  return internal::MakePlan(internal::PrepareCopy(input, output, plan),
                            internal::kMoveExecutor, plan);
}

}  // namespace axial

#endif  // AXIAL_OPS_COPY_H_
