// Plans the ops that are one Move: Copy, Tile, DepthToSpace and SpaceToDepth.
#ifndef AXIAL_OPS_PLAN_REARRANGE_H_
#define AXIAL_OPS_PLAN_REARRANGE_H_

#include <cstdint>
#include <string_view>
#include <utility>

#include "axial/ops/plan/checks.h"
#include "axial/ops/plan/move.h"
#include "axial/ops/plan/outline.h"
#include "axial/ops/shape/depth_to_space.h"
#include "axial/ops/shape/tile.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial::internal {

struct MovePlan : Outline {
  Move move;
  BoxLayout boxes;
};

// `shape` is what inference gave for the output.
inline Status AddMoveOperands(std::string_view op, const TensorSpec& input,
                              const Result<Shape>& shape,
                              const TensorSpec& output, Outline& plan) {
  plan.operands.Begin(op);
  AXIAL_RETURN_IF_ERROR(plan.operands.AddInput("input", input));
  AXIAL_RETURN_IF_ERROR(shape.status());
  AXIAL_RETURN_IF_ERROR(CheckSameDType(op, input.dtype(), output.dtype()));
  return plan.operands.AddOutput("output", output, *shape);
}

inline void FinishMovePlan(DType dtype, MovePlan& plan) {
  ArrangeMove(dtype, plan.operands.bytes_moved(), plan.move, &plan.boxes);
  plan.strategy = plan.move.strategy();
}

inline Status PrepareCopy(const TensorSpec& input, const TensorSpec& output,
                          MovePlan& plan) {
  AXIAL_RETURN_IF_ERROR(
      AddMoveOperands("Copy", input, input.shape(), output, plan));
  if (plan.operands.writes_nothing()) return {};
  for (int axis = input.rank() - 1; axis >= 0; --axis) {
    plan.move.tiles.nest.Add(
        {input.shape()[axis],
         {ByteStride(input, axis), ByteStride(output, axis)}});
  }
  FinishMovePlan(input.dtype(), plan);
  return {};
}

// Each axis is two loops, of which the outer reads the same elements again.
inline Status PrepareTile(const TensorSpec& input, IntSpan repeats,
                          const TensorSpec& output, MovePlan& plan) {
  AXIAL_RETURN_IF_ERROR(AddMoveOperands(
      "Tile", input, InferTileShape(input.shape(), Shape(repeats)), output,
      plan));
  if (plan.operands.writes_nothing()) return {};
  int loops = 0;
  for (int axis = 0; axis < input.rank(); ++axis)
    loops += (input.shape()[axis] > 1) + (repeats[axis] > 1);
  if (loops > kMaxLoops) {
    return Invalid("Tile", "the input's extents and the repeats have ", loops,
                   " entries above 1, but must have at most ", kMaxLoops);
  }
  Nest<2>& nest = plan.move.tiles.nest;
  for (int axis = input.rank() - 1; axis >= 0; --axis) {
    const int64_t extent = input.shape()[axis];
    const int64_t step = ByteStride(output, axis);
    nest.Add({extent, {ByteStride(input, axis), step}});
    nest.Add({repeats[axis], {0, step * extent}});
  }
  FinishMovePlan(input.dtype(), plan);
  return {};
}

// Adds the loops that take the channels of `deep` to the blocks of `wide`, or
// the other way.
inline void AddBlockLoops(const TensorSpec& deep, const TensorSpec& wide,
                          int64_t block, const BlockOptions& options,
                          bool to_space, Nest<2>& nest) {
  const auto add = [&](int64_t extent, int64_t in_deep, int64_t in_wide) {
    if (!to_space) std::swap(in_deep, in_wide);
    nest.Add({extent, {in_deep, in_wide}});
  };
  const int depth = ChannelAxis(options.channels);
  const int64_t channels = wide.shape()[depth];
  const bool dcr = options.order == DepthOrder::kDcr;
  const int64_t step = ByteStride(deep, depth);
  int64_t within = dcr ? step * channels : step;
  for (int axis = 3; axis > 0; --axis) {
    if (axis == depth) {
      add(channels, dcr ? step : step * block * block, ByteStride(wide, axis));
      continue;
    }
    add(block, within, ByteStride(wide, axis));
    add(deep.shape()[axis], ByteStride(deep, axis),
        ByteStride(wide, axis) * block);
    within *= block;
  }
  add(deep.shape()[0], ByteStride(deep, 0), ByteStride(wide, 0));
}

inline Status PrepareBlocks(const TensorSpec& input, int64_t block,
                            const TensorSpec& output,
                            const BlockOptions& options, bool to_space,
                            MovePlan& plan) {
  const std::string_view op = to_space ? "DepthToSpace" : "SpaceToDepth";
  AXIAL_RETURN_IF_ERROR(AddMoveOperands(
      op, input,
      TradeBlocks(op, input.shape(), block, options.channels, to_space), output,
      plan));
  if (plan.operands.writes_nothing()) return {};
  AddBlockLoops(to_space ? input : output, to_space ? output : input, block,
                options, to_space, plan.move.tiles.nest);
  FinishMovePlan(input.dtype(), plan);
  return {};
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_REARRANGE_H_
