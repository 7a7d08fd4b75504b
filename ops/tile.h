// Tile.
#ifndef AXIAL_OPS_TILE_H_
#define AXIAL_OPS_TILE_H_

#include "axial/ops/plan.h"
#include "axial/ops/plan/rearrange.h"
#include "axial/ops/shape/tile.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/index/move.h"

namespace axial {

// Writes repeats[i] copies of `input` side by side along each axis i. Any dtype
// will do. InvalidArgument unless there is one count of at least 0 for each
// axis.
//
//   Tile({x, {2, 3}}, {4, 1}, {y, {8, 3}})
inline Status Tile(const TensorView& input, IntSpan repeats,
                   const MutableTensorView& output,
                   const Context& context = {}) {
  internal::MovePlan plan;
  return internal::RunOnce(internal::PrepareTile(input, repeats, output, plan),
                           internal::kMoveExecutor, plan,
                           {{input.data()}, {output.data()}}, context);
}

inline Result<Plan> PlanTile(const TensorSpec& input, IntSpan repeats,
                             const TensorSpec& output) {
  internal::MovePlan plan;
  return internal::MakePlan(internal::PrepareTile(input, repeats, output, plan),
                            internal::kMoveExecutor, plan);
}

}  // namespace axial

#endif  // AXIAL_OPS_TILE_H_
