// DepthToSpace and SpaceToDepth.
#ifndef AXIAL_OPS_DEPTH_TO_SPACE_H_
#define AXIAL_OPS_DEPTH_TO_SPACE_H_

#include <cstdint>

#include "axial/ops/plan.h"
#include "axial/ops/plan/rearrange.h"
#include "axial/ops/shape/depth_to_space.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/index/move.h"

namespace axial {

// Spreads the channels of each pixel over a square of `block` by `block`
// pixels. Any dtype will do. InvalidArgument unless the rank is 4, and block²
// divides the channels.
//
//   DepthToSpace({x, {1, 12, 5, 7}}, 2, {y, {1, 3, 10, 14}},
//   {DepthOrder::kCrd})
inline Status DepthToSpace(const TensorView& input, int64_t block,
                           const MutableTensorView& output,
                           const BlockOptions& options = {},
                           const Context& context = {}) {
  internal::MovePlan plan;
  return internal::RunOnce(
      internal::PrepareBlocks(input, block, output, options, /*to_space=*/true,
                              plan),
      internal::kMoveExecutor, plan, {{input.data()}, {output.data()}},
      context);
}

inline Result<Plan> PlanDepthToSpace(const TensorSpec& input, int64_t block,
                                     const TensorSpec& output,
                                     const BlockOptions& options = {}) {
  internal::MovePlan plan;
  return internal::MakePlan(
      internal::PrepareBlocks(input, block, output, options, /*to_space=*/true,
                              plan),
      internal::kMoveExecutor, plan);
}

// The inverse. `block` must divide the height and the width.
inline Status SpaceToDepth(const TensorView& input, int64_t block,
                           const MutableTensorView& output,
                           const BlockOptions& options = {},
                           const Context& context = {}) {
  internal::MovePlan plan;
  return internal::RunOnce(
      internal::PrepareBlocks(input, block, output, options, /*to_space=*/false,
                              plan),
      internal::kMoveExecutor, plan, {{input.data()}, {output.data()}},
      context);
}

inline Result<Plan> PlanSpaceToDepth(const TensorSpec& input, int64_t block,
                                     const TensorSpec& output,
                                     const BlockOptions& options = {}) {
  internal::MovePlan plan;
  return internal::MakePlan(
      internal::PrepareBlocks(input, block, output, options, /*to_space=*/false,
                              plan),
      internal::kMoveExecutor, plan);
}

}  // namespace axial

#endif  // AXIAL_OPS_DEPTH_TO_SPACE_H_
