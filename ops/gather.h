// Gather and GatherElements.
#ifndef AXIAL_OPS_GATHER_H_
#define AXIAL_OPS_GATHER_H_

#include <cstdint>

#include "axial/ops/plan.h"
#include "axial/ops/plan/gather.h"
#include "axial/ops/shape/gather.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/index/gather.h"

namespace axial {

struct GatherOptions {
  // The first axes, which the input and the indices share: each batch has its
  // own indices. A negative number counts from the rank of the indices.
  int64_t batch_dims = 0;
};

// Takes the slice of `input` at each of `indices` along `axis`. The indices are
// int32 or int64, and a negative one counts from the end. Any dtype will do.
// InvalidArgument, with nothing written, if an index is out of range.
//
//   Gather({table, {30522, 384}}, {tokens, {8, 128}}, 0, {y, {8, 128, 384}})
inline Status Gather(const TensorView& input, const TensorView& indices,
                     int64_t axis, const MutableTensorView& output,
                     const GatherOptions& options = {},
                     const Context& context = {}) {
  internal::GatherPlan plan;
  return internal::RunOnce(
      internal::PrepareGather(input, indices, axis, options.batch_dims, output,
                              plan),
      internal::kGatherExecutor, plan,
      {{input.data(), indices.data()}, {output.data()}}, context);
}

// Run it with RunWith({input, indices}, {output}), which checks the indices.
inline Result<Plan> PlanGather(const TensorSpec& input,
                               const TensorSpec& indices, int64_t axis,
                               const TensorSpec& output,
                               const GatherOptions& options = {}) {
  internal::GatherPlan plan;
  return internal::MakePlan(
      internal::PrepareGather(input, indices, axis, options.batch_dims, output,
                              plan),
      internal::kGatherExecutor, plan);
}

// Takes one element for each index: the one at the index's own place, except
// along `axis`. The output has the shape of `indices`, which are as for Gather.
//
//   GatherElements({scores, {8, 1000}}, {best, {8, 5}}, 1, {y, {8, 5}})
inline Status GatherElements(const TensorView& input, const TensorView& indices,
                             int64_t axis, const MutableTensorView& output,
                             const Context& context = {}) {
  internal::GatherPlan plan;
  return internal::RunOnce(
      internal::PrepareGatherElements(input, indices, axis, output, plan),
      internal::kGatherExecutor, plan,
      {{input.data(), indices.data()}, {output.data()}}, context);
}

// Run it with RunWith({input, indices}, {output}), which checks the indices.
inline Result<Plan> PlanGatherElements(const TensorSpec& input,
                                       const TensorSpec& indices, int64_t axis,
                                       const TensorSpec& output) {
  internal::GatherPlan plan;
  return internal::MakePlan(
      internal::PrepareGatherElements(input, indices, axis, output, plan),
      internal::kGatherExecutor, plan);
}

}  // namespace axial

#endif  // AXIAL_OPS_GATHER_H_
