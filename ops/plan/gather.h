// Plans Gather and GatherElements.
#ifndef AXIAL_OPS_PLAN_GATHER_H_
#define AXIAL_OPS_PLAN_GATHER_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "axial/ops/plan/checks.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/ops/plan/index_kernels.h"
#include "axial/ops/plan/move.h"
#include "axial/ops/plan/nest.h"
#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/tiling.h"
#include "axial/ops/shape/gather.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/platform/cpu.h"

namespace axial::internal {

enum class GatherStrategy : uint8_t {
  // A kernel moves each item, as one integer or as a run of bytes.
  kWords,
  kRuns,
  // The same for many dense indices into one line, which the kernel clamps as
  // it goes. Other indices are staged as positions first.
  kLineOfWords,
  kLineOfRuns,
  // Many narrow words from each of several short rows, which share their
  // indices. One load takes a word of four rows.
  kStacks,
  // One copy for each index: for very long runs, and for an axis whose extent
  // or stride needs more than a kernel's 32 bits.
  kSlices,
};

inline constexpr std::string_view kGatherStrategies[] = {
    "gather/words",        "gather/runs",   "gather/line_of_words",
    "gather/line_of_runs", "gather/stacks", "gather/slices"};

// The place of the indices in a gather's Offsets.
inline constexpr int kGatherIndices = 2;
// The most positions that a tile stages.
inline constexpr int64_t kMostPositions = 4096;
// The most bytes in a kernel's run.
inline constexpr int64_t kLongestGatheredRun = 256 << 10;

// Both ops walk the output, the indices, and the input at position 0 of its
// axis together, and move one item at each step: an element, or a run of them
// that shares an index. They differ only in which strides are 0.
struct GatherPlan : Outline {
  bool stages() const {
    return how != GatherStrategy::kLineOfWords &&
           how != GatherStrategy::kLineOfRuns;
  }

  GatherStrategy how = GatherStrategy::kWords;
  DType dtype = DType::kFloat32;
  // The gathered axis.
  int64_t length = 0;
  int64_t stride = 0;

  int64_t item_bytes = 0;
  GatherArguments prefetches;
  Quad tile = {1, 1, 1, 1};
  Offsets<3> origin = {};
  Nest<3> nest;

  TensorSpec indices;
};

// Checks every index. It is part of the executor's library.
Status ValidateIndices(const Outline& plan, const Addresses& at);

// A tile is some of the loops that share one index.
inline void TileSlices(GatherPlan& plan) {
  plan.tile = LargestTile(plan.nest, plan.item_bytes, kCopyTileBytes);
  for (int i = 0; i < kTileRank; ++i) {
    if (plan.nest[i].stride[kGatherIndices] != 0) plan.tile[i] = 1;
  }
}

// Whether the innermost loop takes items from one line to adjacent places.
inline bool FillsFromOneLine(const GatherPlan& plan) {
  const Offsets<3> step = plan.nest[0].stride;
  return step[kInput] == 0 && step[kOutput] == plan.item_bytes &&
         step[kGatherIndices] != 0;
}

inline GatherStrategy ChooseItems(const GatherPlan& plan) {
  const Nest<3>& nest = plan.nest;
  const int64_t bytes = plan.item_bytes;
  const bool line =
      FillsFromOneLine(plan) && nest[0].extent >= kStripOfIndices &&
      nest[0].stride[kGatherIndices] == SizeOf(plan.indices.dtype());
  if (!StepsByWords(nest, 0, bytes) || plan.stride % bytes != 0) {
    return line && bytes <= kLongestRunInLine ? GatherStrategy::kLineOfRuns
                                              : GatherStrategy::kRuns;
  }
  // Staged positions serve all the rows that share them.
  const bool shared = nest[1].extent > 1 && nest[1].stride[kGatherIndices] == 0;
  return line && !shared && plan.stride == bytes ? GatherStrategy::kLineOfWords
                                                 : GatherStrategy::kWords;
}

// A kernel takes two loops.
inline void TileItems(GatherPlan& plan) {
  constexpr int64_t kFewItems = 256;
  Nest<3>& nest = plan.nest;
  if (nest[0].extent * nest[1].extent < kFewItems) {
    int longest = 1;
    for (int i = 2; i < nest.rank(); ++i) {
      if (nest[i].extent > nest[longest].extent) longest = i;
    }
    nest.MoveInwards(longest, 1);
  }
  int64_t room = kOnePassTileBytes / plan.item_bytes;
  // A very short loop that the kernel cannot unroll goes outside, in tiles that
  // the L1 cache holds.
  const bool swaps =
      plan.how == GatherStrategy::kWords && nest[0].extent < kWordsPerStep &&
      !(FillsFromOneLine(plan) && plan.stride == plan.item_bytes) &&
      nest[1].extent > nest[0].extent;
  if (swaps) room = kStagingBytes / 2 / plan.item_bytes;
  int64_t positions = plan.stages() ? kMostPositions : room;
  for (int i = 0; i < 2; ++i) {
    const bool indexed = nest[i].stride[kGatherIndices] != 0;
    const int64_t most = indexed ? std::min(room, positions) : room;
    plan.tile[i] = EvenSize(nest[i].extent, most);
    if (plan.tile[i] < nest[i].extent) break;
    room /= plan.tile[i];
    if (indexed) positions /= plan.tile[i];
  }
  if (swaps) {
    nest.MoveInwards(1, 0);
    std::swap(plan.tile[0], plan.tile[1]);
  }
}

// Whether a tile's rows can be stacked, and so much of each is taken that this
// repays copying all of it.
inline bool StacksRows(const GatherPlan& plan) {
  constexpr int kFewestRows = 4 * kStackedRows;
  constexpr int kMostBytesForAWord = 12;
  const int64_t size = plan.item_bytes;
  const Offsets<3> pitch = plan.nest[1].stride;
  const int64_t farthest =
      std::max(std::abs(pitch[kInput]), std::abs(pitch[kOutput]));
  const int64_t bytes = plan.length * size;
  return plan.how == GatherStrategy::kWords && size <= 4 &&
         FillsFromOneLine(plan) && plan.stride == size &&
         pitch[kGatherIndices] == 0 && plan.tile[1] >= kFewestRows &&
         farthest <= INT32_MAX / plan.tile[1] &&
         std::min(bytes, plan.tile[0] * size) >= kShortestStackedRow &&
         bytes <= kLongestStackedRow &&
         bytes <= kMostBytesForAWord * plan.tile[0];
}

// Rows that may have left the caches are worth asking for, if they are short
// and most of their cache lines are read.
inline int64_t PrefetchedRowStep(const GatherPlan& plan) {
  const Footprint& input = plan.operands.input().footprint;
  const int64_t bytes = plan.length * plan.item_bytes;
  const bool pays =
      input.end - input.begin >= ActiveMemory().partly_cached_bytes &&
      plan.nest[1].stride[kInput] != 0 && bytes <= kStagingBytes &&
      plan.tile[0] * kCacheLineBytes >= bytes;
  return pays ? CeilDiv(bytes * kWordsPerStep, plan.tile[0]) : 0;
}

inline void ChooseGather(GatherPlan& plan) {
  Nest<3>& nest = plan.nest;
  nest.FollowMemory(kOutput, plan.origin);
  plan.item_bytes = SizeOf(plan.dtype);
  const bool runs =
      IsRun(nest[0], plan.item_bytes) && nest[0].stride[kGatherIndices] == 0;
  const int64_t bytes = plan.item_bytes * (runs ? nest[0].extent : 1);
  if (bytes > kLongestGatheredRun || plan.length > INT32_MAX ||
      std::abs(plan.stride) > INT32_MAX) {
    plan.how = GatherStrategy::kSlices;
    TileSlices(plan);
  } else {
    if (runs) DropInnermost(nest);
    plan.item_bytes = bytes;
    plan.how = ChooseItems(plan);
    TileItems(plan);
    if (StacksRows(plan)) plan.how = GatherStrategy::kStacks;
    plan.prefetches = {PrefetchedRowStep(plan), BytesAhead()};
  }
  plan.strategy = kGatherStrategies[static_cast<int>(plan.how)];
}

// `shape` is what inference gave.
inline Status BeginGather(std::string_view op, const TensorSpec& input,
                          const TensorSpec& indices, int64_t axis,
                          const Result<Shape>& shape, const TensorSpec& output,
                          GatherPlan& plan) {
  plan.operands.Begin(op);
  AXIAL_RETURN_IF_ERROR(plan.operands.AddInput("input", input));
  AXIAL_RETURN_IF_ERROR(plan.operands.AddInput("indices", indices));
  AXIAL_RETURN_IF_ERROR(CheckIndexDType(op, "indices", indices.dtype()));
  AXIAL_RETURN_IF_ERROR(shape.status());
  AXIAL_RETURN_IF_ERROR(CheckSameDType(op, input.dtype(), output.dtype()));
  AXIAL_RETURN_IF_ERROR(plan.operands.AddOutput("output", output, *shape));
  plan.operands.LimitReadsToWrites();
  plan.dtype = input.dtype();
  plan.length = input.shape()[WrapAxis(axis, input.rank())];
  plan.indices = indices;
  if (!plan.operands.input(1).footprint.empty())
    plan.validate = ValidateIndices;
  return {};
}

// With an empty input, there is either nothing to write or no valid index.
inline bool GathersNothing(const GatherPlan& plan) {
  return plan.operands.writes_nothing() ||
         plan.operands.input().footprint.empty();
}

inline Status PrepareGather(const TensorSpec& input, const TensorSpec& indices,
                            int64_t axis, int64_t batch_dims,
                            const TensorSpec& output, GatherPlan& plan) {
  AXIAL_RETURN_IF_ERROR(BeginGather(
      "Gather", input, indices, axis,
      InferGatherShape(input.shape(), indices.shape(), axis, batch_dims),
      output, plan));
  if (GathersNothing(plan)) return {};
  const int along = WrapAxis(axis, input.rank());
  const int batch = WrapAxis(batch_dims, indices.rank());
  // The output's axes from `along` up to here are the indices' own.
  const int end = along + indices.rank() - batch;
  plan.stride = ByteStride(input, along);
  for (int i = output.rank() - 1; i >= 0; --i) {
    Offsets<3> stride = {0, ByteStride(output, i), 0};
    if (i >= end) {
      stride[kInput] = ByteStride(input, i - end + along + 1);
    } else if (i >= along) {
      stride[kGatherIndices] = ByteStride(indices, i - along + batch);
    } else {
      stride[kInput] = ByteStride(input, i);
      if (i < batch) stride[kGatherIndices] = ByteStride(indices, i);
    }
    plan.nest.Add({output.shape()[i], stride});
  }
  ChooseGather(plan);
  return {};
}

inline Status PrepareGatherElements(const TensorSpec& input,
                                    const TensorSpec& indices, int64_t axis,
                                    const TensorSpec& output,
                                    GatherPlan& plan) {
  AXIAL_RETURN_IF_ERROR(BeginGather(
      "GatherElements", input, indices, axis,
      InferGatherElementsShape(input.shape(), indices.shape(), axis), output,
      plan));
  if (GathersNothing(plan)) return {};
  const int along = WrapAxis(axis, input.rank());
  plan.stride = ByteStride(input, along);
  for (int i = output.rank() - 1; i >= 0; --i) {
    plan.nest.Add({output.shape()[i],
                   {i == along ? 0 : ByteStride(input, i),
                    ByteStride(output, i), ByteStride(indices, i)}});
  }
  ChooseGather(plan);
  return {};
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_GATHER_H_
