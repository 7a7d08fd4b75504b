// Plans the ops that move elements: Transpose, Cast and ReshapeCopy.
#ifndef AXIAL_OPS_PLAN_COPY_H_
#define AXIAL_OPS_PLAN_COPY_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "axial/ops/options.h"
#include "axial/ops/plan/built.h"
#include "axial/ops/plan/checks.h"
#include "axial/ops/plan/copy_boxes.h"
#include "axial/ops/plan/copy_kernels.h"
#include "axial/ops/plan/copy_tiles.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/ops/plan/outline.h"
#include "axial/ops/reshape.h"
#include "axial/ops/shape/transpose.h"
#include "axial/runtime/platform/cpu.h"

namespace axial::internal {

enum class CopyStrategy : uint8_t {
  // Each tile as it is.
  kTiles,
  // From main memory: small matrices, whose memory is read in order first.
  kFetchedMatrices,
  // Past the caches: long runs, or matrices that the L1 cache holds.
  kStreamedRuns,
  kStreamedMatrices,
  // Boxes that are turned in the L1 cache, and stay in the others or pass them.
  kCachedBoxes,
  kStreamedBoxes,
  // Very short loops, by a table of their offsets.
  kTable,
  // Between two layouts that have no loops in common.
  kRunByRun,
  kConjugate,
  kCast,
  // A cast that transposes, box by box. From main memory it fetches ahead.
  kCastBoxes,
  kFetchedCastBoxes,
};

inline constexpr std::string_view kCopyStrategies[] = {
    "copy/tiles",         "copy/fetched_matrices",
    "copy/streamed_runs", "copy/streamed_matrices",
    "copy/cached_boxes",  "copy/streamed_boxes",
    "copy/table",         "copy/run_by_run",
    "copy/conjugate",     "copy/cast",
    "copy/cast_boxes",    "copy/fetched_cast_boxes"};

inline constexpr int64_t kMaxTableEntries = 256;
// kFetchedMatrices reads this much at a time.
inline constexpr int64_t kFetchedCopyBytes = 256 << 10;

struct CopyPlan : Outline {
  void Choose(CopyStrategy chosen) {
    how = chosen;
    strategy = kCopyStrategies[static_cast<int>(chosen)];
  }

  CopyStrategy how = CopyStrategy::kTiles;
  DType input = DType::kFloat32;
  DType output = DType::kFloat32;
  CastOptions cast;
  // For kRunByRun these loops walk only the output.
  CopyTiles tiles;
  BoxLayout boxes;
  // For kTable, the loops in the table. For kRunByRun, the input's loops.
  Nest<2> inner;
};

// Output axis i runs along input axis `source(i)`.
template <typename Source>
void BuildCopyLoops(const TensorSpec& input, const TensorSpec& output,
                    const Source& source, CopyPlan& plan) {
  plan.input = input.dtype();
  plan.output = output.dtype();
  for (int axis = output.rank() - 1; axis >= 0; --axis) {
    plan.tiles.nest.Add(
        {output.shape()[axis],
         {ByteStride(input, source(axis)), ByteStride(output, axis)}});
  }
  ArrangeCopy(SizeOf(plan.input), SizeOf(plan.output), plan.tiles);
}

constexpr int SameAxis(int axis) { return axis; }

// For `bytes` in all, in elements of `size` that move unchanged.
inline CopyStrategy ChooseCopy(const CopyTiles& tiles, int64_t size,
                               int64_t bytes) {
  const MemoryFacts& memory = ActiveMemory();
  if (bytes < memory.uncached_bytes) return CopyStrategy::kTiles;
  const Offsets<2> inner = tiles.nest[0].stride, outer = tiles.nest[1].stride;
  const int64_t run = tiles.tile[0] * size;
  const int64_t matrix = run * tiles.tile[1];
  const bool streams =
      memory.streams && inner[kOutput] == size && outer[kOutput] == run;
  // Many runs that lie far apart are slow to read, however they are written.
  const bool near =
      tiles.tile[1] <= 16 || std::abs(outer[kInput]) <= 4 * kPageBytes;
  if (streams && inner[kInput] == size && run >= 4 * kVectorBytes && near)
    return CopyStrategy::kStreamedRuns;
  // A tiny matrix or a few channels are read nearly in order anyway.
  constexpr int64_t kLeastBytes = 1024;
  if (matrix < kLeastBytes || matrix > kFetchedCopyBytes ||
      std::min(tiles.tile[0], tiles.tile[1]) <= kMostChannels) {
    return CopyStrategy::kTiles;
  }
  return streams && matrix <= kStagingBytes ? CopyStrategy::kStreamedMatrices
                                            : CopyStrategy::kFetchedMatrices;
}

// Whether the lines of a kernel's tile would evict each other before they are
// used up, because they compete for a few of the cache's sets.
inline bool CrowdsTheCache(const CopyTiles& tiles, int64_t size) {
  const Loop<2> first = tiles.nest[0], second = tiles.nest[1];
  if (second.stride[kInput] != size) return false;
  const int64_t pitch = second.stride[kOutput];
  // A tile of two short loops uses only part of each line.
  if (std::max(first.extent, second.extent) * size < kCacheLineBytes)
    return first.stride[kInput] % kPageBytes == 0 && pitch % kPageBytes == 0;
  // Each store straddles two lines, and leaves one for the next tile.
  const int64_t excess = (pitch + kPageBytes / 2) % kPageBytes - kPageBytes / 2;
  return excess != 0 && std::abs(excess) <= 8 && pitch > kPageBytes / 2 &&
         size == 4 && std::min(first.extent, second.extent) >= 16;
}

// For a copy that is a whole op. It may change `tiles` into boxes.
inline CopyStrategy ChooseWholeCopy(int64_t size, int64_t bytes,
                                    CopyTiles& tiles, BoxLayout& boxes) {
  const CopyStrategy plain = ChooseCopy(tiles, size, bytes);
  const Loop<2> inner = tiles.nest[0];
  const bool long_runs =
      inner.stride[kInput] == size && inner.extent * size >= kPageBytes;
  const bool gapless = tiles.nest[1].stride[kInput] == size &&
                       inner.stride[kInput] == tiles.tile[1] * size;
  // A few channels are read and written nearly in order anyway.
  const bool channels =
      inner.stride[kInput] != size &&
      std::min(inner.extent, tiles.nest[1].extent) <= kMostChannels &&
      tiles.nest.rank() == 2;
  if (long_runs || channels ||
      (gapless && plain == CopyStrategy::kStreamedMatrices))
    return plain;
  const bool uncached = bytes >= ActiveMemory().uncached_bytes;
  if (uncached ? !ActiveMemory().streams : !CrowdsTheCache(tiles, size))
    return plain;
  if (!ArrangeCopyBoxes(size, tiles, boxes)) return plain;
  return uncached ? CopyStrategy::kStreamedBoxes : CopyStrategy::kCachedBoxes;
}

inline void ChooseCopy(CopyPlan& plan) {
  plan.Choose(ChooseWholeCopy(SizeOf(plan.input), plan.operands.bytes_moved(),
                              plan.tiles, plan.boxes));
}

inline CopyStrategy ChooseCast(CopyPlan& plan) {
  const int64_t size = SizeOf(plan.input);
  const int64_t bytes = plan.operands.bytes_moved();
  if (plan.tiles.nest[0].stride[kInput] == size || bytes <= kCastBoxBytes ||
      ArrangeBoxes(size, SizeOf(plan.output), kCastBoxBytes / size,
                   /*written_bytes=*/512, plan.tiles) == 0) {
    return CopyStrategy::kCast;
  }
  return bytes < ActiveMemory().partly_cached_bytes
             ? CopyStrategy::kCastBoxes
             : CopyStrategy::kFetchedCastBoxes;
}

// Whether even the innermost four loops are too short to repay a call.
inline bool WantsTable(const CopyPlan& plan) {
  const int size = SizeOf(plan.input);
  // The offsets must be 31-bit numbers.
  const auto is_near = [](const OperandFacts& tensor) {
    return tensor.footprint.begin == 0 && tensor.footprint.end <= INT32_MAX;
  };
  return plan.tiles.nest.rank() > kTileRank &&
         Volume(plan.tiles.tile) < kMaxTableEntries / 2 && size <= 8 &&
         (size & (size - 1)) == 0 && is_near(plan.operands.input()) &&
         is_near(plan.operands.output());
}

inline void TabulateShortLoops(CopyPlan& plan) {
  Nest<2>& outer = plan.tiles.nest;
  for (const Loop<2>& loop : std::exchange(outer, {})) {
    const bool fits = outer.rank() == 0 &&
                      plan.inner.Count() * loop.extent <= kMaxTableEntries;
    (fits ? plan.inner : outer).Add(loop);
  }
  const int64_t room = kCopyTileBytes / kMaxTableEntries;
  const int64_t width = std::min(outer[0].extent, room);
  plan.tiles.tile = {width, HowManyFit(outer[1].extent, width, room), 1, 1};
  plan.Choose(CopyStrategy::kTable);
}

inline Status PrepareTranspose(const TensorSpec& input, const Axes& perm,
                               const TensorSpec& output, Conjugate conjugate,
                               CopyPlan& plan) {
  constexpr std::string_view kOp = "Transpose";
  plan.operands.Begin(kOp);
  AXIAL_RETURN_IF_ERROR(plan.operands.AddInput("input", input));
  AXIAL_RETURN_IF_ERROR(CheckPermutation(input.shape(), perm));
  AXIAL_RETURN_IF_ERROR(CheckSameDType(kOp, input.dtype(), output.dtype()));
  AXIAL_RETURN_IF_ERROR(plan.operands.AddOutput(
      "output", output, PermutedShape(input.shape(), perm)));
  if (plan.operands.writes_nothing()) return {};
  const auto source = [&](int i) { return SourceAxis(perm, i, input.rank()); };
  BuildCopyLoops(input, output, source, plan);
  if (conjugate == Conjugate::kYes && IsComplex(input.dtype())) {
    plan.Choose(CopyStrategy::kConjugate);
  } else if (WantsTable(plan)) {
    TabulateShortLoops(plan);
  } else {
    ChooseCopy(plan);
  }
  return {};
}

constexpr Status CheckCastDType(std::string_view argument, DType dtype) {
  if (IsFloat8(dtype)) return {};
  return CheckRealDType("Cast", argument, dtype);
}

inline Status PrepareCast(const TensorSpec& input, const TensorSpec& output,
                          const CastOptions& options, CopyPlan& plan) {
  plan.operands.Begin("Cast");
  AXIAL_RETURN_IF_ERROR(plan.operands.AddInput("input", input));
  if (input.dtype() != output.dtype()) {
    AXIAL_RETURN_IF_ERROR(CheckCastDType("input", input.dtype()));
    AXIAL_RETURN_IF_ERROR(CheckCastDType("output", output.dtype()));
    AXIAL_RETURN_IF_ERROR(CheckBuilt("Cast", input, output));
  }
  if (options.rounding > ExponentRounding::kNearest) {
    return Invalid("Cast", "rounding is ", static_cast<int>(options.rounding),
                   ", but must be an ExponentRounding");
  }
  AXIAL_RETURN_IF_ERROR(
      plan.operands.AddOutput("output", output, input.shape()));
  if (plan.operands.writes_nothing()) return {};
  BuildCopyLoops(input, output, SameAxis, plan);
  plan.cast = options;
  plan.Choose(ChooseCast(plan));
  return {};
}

inline Status PrepareReshapeCopy(const TensorSpec& input,
                                 const TensorSpec& output, CopyPlan& plan) {
  constexpr std::string_view kOp = "ReshapeCopy";
  plan.operands.Begin(kOp);
  AXIAL_RETURN_IF_ERROR(plan.operands.AddInput("input", input));
  AXIAL_RETURN_IF_ERROR(CheckSameDType(kOp, input.dtype(), output.dtype()));
  AXIAL_RETURN_IF_ERROR(
      plan.operands.AddOutput("output", output, output.shape()));
  const int64_t count = ElementCount(input.shape());
  if (ElementCount(output.shape()) != count) {
    return Invalid(kOp, "output shape is ", output.shape(), ", but must have ",
                   count, " elements for input shape ", input.shape());
  }
  if (count == 0) return {};
  const DType dtype = input.dtype();
  if (Shape strides = input.shape();
      FindStrides(output, input.shape(), strides)) {
    BuildCopyLoops(input, {dtype, input.shape(), strides}, SameAxis, plan);
  } else if (strides = output.shape();
             FindStrides(input, output.shape(), strides)) {
    BuildCopyLoops({dtype, output.shape(), strides}, output, SameAxis, plan);
  } else {
    plan.input = plan.output = dtype;
    for (int i = input.rank() - 1; i >= 0; --i)
      plan.inner.Add({input.shape()[i], {ByteStride(input, i), 0}});
    for (int i = output.rank() - 1; i >= 0; --i)
      plan.tiles.nest.Add({output.shape()[i], {0, ByteStride(output, i)}});
    plan.Choose(CopyStrategy::kRunByRun);
    return {};
  }
  ChooseCopy(plan);
  return {};
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_COPY_H_
