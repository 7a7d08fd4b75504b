#include "axial/runtime/index/gather.h"

#include <algorithm>
#include <cstdint>

#include "axial/generators/index/gather.h"
#include "axial/generators/index/positions.h"
#include "axial/runtime/block.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/index/indices.h"
#include "axial/runtime/kernel.h"
#include "axial/runtime/workers.h"

namespace axial::internal {
namespace {

Block BlockOf(const GatherPlan& plan, const Addresses& at, int operand,
              DType dtype, const Tile<3>& tile) {
  const void* const data = operand == kOutput
                               ? at.output()
                               : at.input(operand == kGatherIndices ? 1 : 0);
  const Nest<3>& nest = plan.nest;
  return {static_cast<const char*>(data) + plan.origin[operand] +
              tile.origin[operand],
          dtype,
          tile.extents,
          {nest[0].stride[operand], nest[1].stride[operand],
           nest[2].stride[operand], nest[3].stride[operand]}};
}

void GatherSlice(const GatherPlan& plan, const Addresses& at,
                 const Tile<3>& tile) {
  const DType index_type = plan.indices.dtype();
  const int64_t index = ReadIndex(
      BlockOf(plan, at, kGatherIndices, index_type, tile).data, index_type);
  const int64_t position = std::clamp<int64_t>(
      index < 0 ? index + plan.length : index, 0, plan.length - 1);
  Block from = BlockOf(plan, at, kInput, plan.dtype, tile);
  from.data += position * plan.stride;
  Copy(from, BlockOf(plan, at, kOutput, plan.dtype, tile));
}

// Turns the indices into clamped positions in `buffer`, where no other thread
// can change them. A broadcast stays one.
Block StagePositions(Block indices, int64_t length, int32_t* buffer) {
  const Quad extents = indices.extents;
  for (const int dim : {0, 1}) {
    if (indices.strides[dim] == 0) indices.extents[dim] = 1;
  }
  Block staged(buffer, DType::kInt32, indices.extents);
  Block positions = staged;
  for (const int dim : {0, 1}) {
    if (indices.strides[dim] == 0)
      positions = positions.With(dim, extents[dim], 0);
  }
  Simplify(indices, staged);
  Call(PositionsKernel(indices.dtype, DType::kInt32), indices, staged,
       {length});
  return positions;
}

// Puts the `parts` of an item in dimension 0, before the tile's two loops.
Block AroundItems(const Block& block, int64_t parts) {
  return {block.data,
          block.dtype,
          {parts, block.extents[0], block.extents[1], 1},
          {block.size, block.strides[0], block.strides[1], 0}};
}

// The rows of a stack lie a quarter of the tile apart, so that each is part of
// a stream which the hardware prefetches. Returns how many rows it has done.
int64_t GatherStacks(const Block& from, const Block& positions,
                     const Block& to) {
  constexpr int64_t kManyStacks = 16;
  int64_t stacks = to.extents[2] / kStackedRows;
  if (stacks == 0 || to.extents[1] * to.size < kShortestStackedRow) return 0;
  // An odd distance keeps the streams out of each other's cache sets.
  if (stacks >= kManyStacks && stacks % 2 == 0) --stacks;
  const auto stacked = [&](const Block& rows) {
    return rows.Part(2, 0, stacks)
        .With(0, kStackedRows, stacks * rows.strides[2]);
  };
  const Block inputs[] = {stacked(from), positions};
  Call(GatherKernel(GatherForm::kStacks, to.dtype, to.dtype), inputs,
       stacked(to));
  return stacks * kStackedRows;
}

void GatherItems(const GatherPlan& plan, const Addresses& at,
                 const Tile<3>& tile) {
  const bool words = plan.how != GatherStrategy::kRuns &&
                     plan.how != GatherStrategy::kLineOfRuns;
  const int64_t parts = words ? 1 : plan.item_bytes;
  const DType word = IntegerType(words ? static_cast<int>(plan.item_bytes) : 1,
                                 /*is_signed=*/false);
  Block from = AroundItems(BlockOf(plan, at, kInput, word, tile), parts)
                   .With(3, plan.length, plan.stride);
  Block to = AroundItems(BlockOf(plan, at, kOutput, word, tile), parts);
  const auto gather = [&](GatherForm form, const Block& positions) {
    const Block inputs[] = {from, positions};
    Call(GatherKernel(form, word, word), inputs, to, plan.prefetches);
  };
  // The last tile of a line may be short. It then has no other line.
  if (!plan.stages() && tile.extents[0] >= kStripOfIndices) {
    return gather(
        words ? GatherForm::kLineOfWords : GatherForm::kLineOfRuns,
        AroundItems(BlockOf(plan, at, kGatherIndices, DType::kInt32, tile), 1));
  }
  alignas(kVectorBytes) int32_t buffer[kMostPositions];
  const Block positions = AroundItems(
      StagePositions(
          BlockOf(plan, at, kGatherIndices, plan.indices.dtype(), tile),
          plan.length, buffer),
      1);
  if (plan.how == GatherStrategy::kStacks) {
    const int64_t done = GatherStacks(from, positions, to);
    if (done == tile.extents[1]) return;
    from = from.Part(2, done, tile.extents[1] - done);
    to = to.Part(2, done, tile.extents[1] - done);
  }
  gather(words ? GatherForm::kWords : GatherForm::kRuns, positions);
}

}  // namespace

void ExecuteGather(const GatherPlan& plan, const Addresses& at,
                   const Workers& workers) {
  const auto gather =
      plan.how == GatherStrategy::kSlices ? GatherSlice : GatherItems;
  Tiling tiling(plan.nest, plan.tile);
  if (workers.count() > 1) {
    tiling.Refine(Workers::kTasksEach * workers.count(),
                  {CeilDiv(kApartBytes, plan.item_bytes), 1, 1, 1});
  }
  workers.Share(
      tiling.Count(), [&](int64_t first, int64_t end, char* /*workspace*/) {
        tiling.ForEach(first, end,
                       [&](const Tile<3>& tile) { gather(plan, at, tile); });
      });
}

}  // namespace axial::internal
