// Plans Pad.
#ifndef AXIAL_OPS_PLAN_PAD_H_
#define AXIAL_OPS_PLAN_PAD_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <utility>

#include "axial/ops/plan/index_kernels.h"
#include "axial/ops/plan/move.h"
#include "axial/ops/plan/nest.h"
#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/rearrange.h"
#include "axial/ops/plan/tiling.h"
#include "axial/ops/shape/pad.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial::internal {

enum class PadStrategy : uint8_t {
  // Each box by itself. The borders follow the middle while it is still cached.
  kBoxes,
  // Where a row's borders are runs of bytes too: all three together.
  kRows,
  // The same where they are a few words, which may repeat or run backwards.
  kFrames,
};

inline constexpr std::string_view kPadStrategies[] = {"pad/boxes", "pad/rows",
                                                      "pad/frames"};

// Tiles that fit in the L1 cache lose more to their calls than they gain.
inline constexpr int64_t kPadTileBytes = 256 << 10;
// Word by word, a wider border is slower than a pass of its own. If it is a
// run, a few words are already slower than that.
inline constexpr int64_t kWidestFrame = 16;
inline constexpr int64_t kWidestFrameOfRuns = 2;
// A constant border up to this long is copied from a run of the constant.
inline constexpr int kConstantBytes = 256;

// A loop over the output, in which `kept` elements of the input follow `lead`
// of padding.
struct PadLoop : Loop<2> {
  bool is_padded() const { return kept < extent; }

  int64_t lead;
  int64_t kept;
};

// The output is cut into tiles, and a tile along each loop into stretches that
// take the input forwards, backwards, from one place or not at all. Each box of
// stretches is a strided copy, so every element is written once, from the
// input.
struct PadPlan : Outline {
  PadStrategy how = PadStrategy::kBoxes;
  DType dtype = DType::kFloat32;
  PadMode mode = PadMode::kConstant;
  unsigned char value[kMaxElementSize] = {};
  // Where the first kept element is.
  int64_t input_origin = 0;
  // Whether kBoxes takes long runs as MoveStrategy::kFetchedRuns does.
  bool fetches = false;
  // For several workers, and for one.
  Quad tile = {1, 1, 1, 1};
  Quad lone_tile = {1, 1, 1, 1};
  // From the innermost in the output's memory. There are at least kTileRank.
  int rank = 0;
  PadLoop loops[kMaxRank];
};

// Sorts the loops, and merges each that has no pads into the one before.
inline void ArrangePadLoops(PadPlan& plan) {
  PadLoop* const loops = plan.loops;
  for (int i = 1; i < plan.rank; ++i) {
    for (int j = i; j > 0 && std::abs(loops[j].stride[kOutput]) <
                                 std::abs(loops[j - 1].stride[kOutput]);
         --j) {
      std::swap(loops[j], loops[j - 1]);
    }
  }
  const int count = std::exchange(plan.rank, 0);
  for (int i = 0; i < count; ++i) {
    const PadLoop loop = loops[i];
    PadLoop& inner = loops[std::max(plan.rank - 1, 0)];
    // A constant border is the same whatever the elements are grouped into.
    const bool merges =
        plan.rank > 0 && !inner.is_padded() &&
        (!loop.is_padded() || plan.mode == PadMode::kConstant) &&
        inner.stride * inner.extent == loop.stride;
    if (merges) {
      inner.lead = loop.lead * inner.extent;
      inner.kept *= loop.kept;
      inner.extent *= loop.extent;
    } else {
      loops[plan.rank++] = loop;
    }
  }
  while (plan.rank < kTileRank) loops[plan.rank++] = {{1, {}}, 0, 1};
}

inline PadStrategy ChoosePad(const PadPlan& plan) {
  const PadLoop& row = plan.loops[0];
  const int size = SizeOf(plan.dtype);
  const int64_t border = std::max(row.lead, row.extent - row.lead - row.kept);
  const int64_t bytes = row.extent * size;
  if (!IsRun(row, size) || border == 0 || bytes < kShortestJoinedRow ||
      bytes >= kLongRunBytes) {
    return PadStrategy::kBoxes;
  }
  const int64_t widest_run = plan.mode == PadMode::kConstant
                                 ? kConstantBytes / size
                             : plan.mode == PadMode::kWrap ? row.kept
                                                           : 1;
  const bool is_run = border <= widest_run;
  // A border that reaches the row's other end may turn there.
  if (IsWord(size) && border < row.kept - 1 &&
      border <= (is_run ? kWidestFrameOfRuns : kWidestFrame)) {
    return PadStrategy::kFrames;
  }
  return is_run ? PadStrategy::kRows : PadStrategy::kBoxes;
}

inline Status PreparePad(const TensorSpec& input, IntSpan before, IntSpan after,
                         const TensorSpec& output, const PadOptions& options,
                         PadPlan& plan) {
  AXIAL_RETURN_IF_ERROR(AddMoveOperands(
      "Pad", input,
      InferPadShape(input.shape(), Shape(before), Shape(after), options.mode),
      output, plan));
  if (plan.operands.writes_nothing()) return {};
  plan.operands.LimitReadsToWrites();
  plan.dtype = input.dtype();
  plan.mode = options.mode;
  if (options.mode == PadMode::kConstant && options.value != nullptr)
    std::memcpy(plan.value, options.value, SizeOf(plan.dtype));
  const bool reads = !plan.operands.input().footprint.empty();
  for (int axis = input.rank() - 1; axis >= 0; --axis) {
    const int64_t extent = output.shape()[axis];
    const int64_t kept =
        KeptExtent(input.shape()[axis], before[axis], after[axis]);
    const int64_t step = reads && kept > 0 ? ByteStride(input, axis) : 0;
    if (kept > 0 && before[axis] < 0) plan.input_origin -= before[axis] * step;
    if (extent == 1 && kept == 1) continue;
    plan.loops[plan.rank++] = {
        {extent, {step, ByteStride(output, axis)}},
        kept > 0 ? std::max<int64_t>(before[axis], 0) : extent,
        kept};
  }
  ArrangePadLoops(plan);
  plan.how = ChoosePad(plan);
  plan.fetches = FetchesLongRuns(plan.operands.bytes_moved());
  const auto tile_of = [&](int64_t bytes) {
    return LargestTile(plan.loops, SizeOf(plan.dtype), bytes);
  };
  plan.tile = tile_of(kPadTileBytes);
  plan.lone_tile =
      plan.how == PadStrategy::kBoxes ? plan.tile : tile_of(kOnePassTileBytes);
  plan.strategy = kPadStrategies[static_cast<int>(plan.how)];
  return {};
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_PAD_H_
