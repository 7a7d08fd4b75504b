// Plans a strided copy that usually keeps its elements in order, as the
// indexing ops' copies do. The copy family takes those that do not.
#ifndef AXIAL_OPS_PLAN_MOVE_H_
#define AXIAL_OPS_PLAN_MOVE_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "axial/ops/plan/copy.h"
#include "axial/ops/plan/copy_tiles.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/ops/plan/index_kernels.h"
#include "axial/ops/plan/nest.h"
#include "axial/ops/plan/tiling.h"
#include "axial/ops/shape/dtype.h"
#include "axial/runtime/platform/cpu.h"

namespace axial::internal {

enum class MoveStrategy : uint8_t {
  // Runs of bytes that are adjacent in both tensors.
  kRuns,
  // The same, when they are long enough for the C library to be faster.
  kLongRuns,
  // The same again, where a kernel that prefetches is faster still.
  kFetchedRuns,
  // Every second, third or fourth word, into a dense output.
  kEveryNth,
  // Pixels of three narrow channels, in reverse.
  kMirrored,
  // Such pixels in order, with their channels in reverse, as from RGB to BGR.
  kSwapped,
  // Rows of words, in reverse.
  kReversed,
  // Words at any other distance, into a dense output.
  kSpaced,
  // One of the copy family's strategies.
  kAsCopy,
};

inline constexpr std::string_view kMoveStrategies[] = {
    "move/runs",     "move/long_runs", "move/fetched_runs", "move/every_nth",
    "move/mirrored", "move/swapped",   "move/reversed",     "move/spaced"};

// From here on, memcpy can use the CPU's own instruction for it, which spares
// reading the output's cache lines.
inline constexpr int64_t kLongRunBytes = 8 << 10;
// A tile that is passed over once need not fit in a cache, and each costs as
// much as moving 16 KiB, since the one before has evicted the executor's code.
inline constexpr int64_t kOnePassTileBytes = 4 << 20;

// A shorter row loses more to its last, overlapping cache line than it gains.
// One that is shorter than a line takes two narrower vectors.
inline constexpr int64_t kShortestReversedRow = 8 * kCacheLineBytes;

// How far to prefetch along a long run, or 0 on a CPU where that does not pay.
inline int64_t BytesAhead() { return ActiveMemory().prefetches ? 2048 : 0; }

// Whether an op that moves `bytes` had better not leave long runs to memcpy.
inline bool FetchesLongRuns(int64_t bytes) {
  constexpr int64_t kLeastBytes = 512 << 10;
  return ActiveMemory().outruns_memcpy && bytes >= kLeastBytes;
}

// One copy between two tensors' elements: its loops, its tiles and its way. The
// caller adds the loops, and ArrangeMove does the rest.
struct Move {
  std::string_view strategy() const {
    return how == MoveStrategy::kAsCopy
               ? kCopyStrategies[static_cast<int>(copy)]
               : kMoveStrategies[static_cast<int>(how)];
  }

  // What the loops step over, which may be several of the tensors' elements.
  DType item = DType::kUInt8;
  MoveStrategy how = MoveStrategy::kAsCopy;
  CopyStrategy copy = CopyStrategy::kTiles;
  CopyTiles tiles;
};

// Whether an integer has that many bytes.
constexpr bool IsWord(int64_t bytes) {
  return bytes <= 8 && (bytes & (bytes - 1)) == 0;
}

template <int N>
constexpr bool IsRun(const Loop<N>& loop, int64_t size) {
  return loop.stride[kInput] == size && loop.stride[kOutput] == size;
}

// Whether the loops from `first` on step by whole words of `bytes`.
template <int N>
bool StepsByWords(const Nest<N>& nest, int first, int64_t bytes) {
  int64_t bits = 0;
  for (int i = first; i < nest.rank(); ++i)
    bits |= nest[i].stride[kInput] | nest[i].stride[kOutput];
  return IsWord(bytes) && (bits & (bytes - 1)) == 0;
}

template <int N>
void DropInnermost(Nest<N>& nest) {
  const Nest<N> old = std::exchange(nest, {});
  for (int i = 1; i < old.rank(); ++i) nest.Add(old[i]);
}

// Whether walking the output in order also walks the input so, or repeats it.
inline bool KeepsOrder(const Nest<2>& nest) {
  int64_t last = 0;
  for (const Loop<2>& loop : nest) {
    const int64_t distance = std::abs(loop.stride[kInput]);
    if (distance == 0) continue;
    if (distance < std::exchange(last, distance)) return false;
  }
  return true;
}

// The largest tile of at most `bytes` that takes inner loops whole.
template <typename Loops>
Quad LargestTile(const Loops& loops, int64_t size, int64_t bytes) {
  Quad tile = {1, 1, 1, 1};
  for (int i = 0; i < kTileRank; ++i) {
    const int64_t extent = loops[i].extent;
    const int64_t fit = HowManyFit(extent, size * Volume(tile), bytes);
    tile[i] = fit == extent ? extent : CeilDiv(extent, CeilDiv(extent, fit));
    if (fit < extent) break;
  }
  return tile;
}

// The next two are for loops that keep their order.
inline bool Streams(const CopyTiles& tiles, int64_t size, int64_t bytes) {
  const Loop<2> inner = tiles.nest[0];
  if (!IsRun(inner, size)) return false;
  if (inner.extent * size < kPageBytes)
    return ChooseCopy(tiles, size, bytes) == CopyStrategy::kStreamedRuns;
  return ActiveMemory().streams && bytes >= ActiveMemory().uncached_bytes;
}

inline MoveStrategy ChooseMove(const Nest<2>& nest, int64_t size,
                               int64_t bytes) {
  const Loop<2> inner = nest[0];
  if (IsRun(inner, size)) {
    const int64_t run = inner.extent * size;
    const int64_t channel = run / kMirroredChannels;
    if (run % kMirroredChannels == 0 && channel <= 2 &&
        StepsByWords(nest, 1, channel) &&
        nest[1].stride == Offsets<2>{-run, run} &&
        nest[1].extent >= kLeastMirroredPixels) {
      return MoveStrategy::kMirrored;
    }
    if (run < kLongRunBytes) return MoveStrategy::kRuns;
    return FetchesLongRuns(bytes) ? MoveStrategy::kFetchedRuns
                                  : MoveStrategy::kLongRuns;
  }
  const int64_t step = inner.stride[kInput];
  if (inner.stride[kOutput] != size || step == 0 ||
      !StepsByWords(nest, 0, size))
    return MoveStrategy::kAsCopy;
  if (step == -size) {
    const int64_t row = inner.extent * size;
    if (inner.extent == kMirroredChannels && size <= 2 && IsRun(nest[1], row) &&
        nest[1].extent >= kLeastMirroredPixels) {
      return MoveStrategy::kSwapped;
    }
    return row >= kShortestReversedRow || row < kCacheLineBytes
               ? MoveStrategy::kReversed
               : MoveStrategy::kAsCopy;
  }
  if (step > 0 && step <= kMostChannels * size && inner.extent >= kWordsPerStep)
    return MoveStrategy::kEveryNth;
  // A kernel takes a wider stride one word at a time.
  return std::abs(step) <= INT32_MAX ? MoveStrategy::kSpaced
                                     : MoveStrategy::kAsCopy;
}

// `bytes` is what the whole op moves. `boxes` is null unless this is all of it.
inline void ArrangeMove(DType dtype, int64_t bytes, Move& move,
                        BoxLayout* boxes = nullptr) {
  CopyTiles& tiles = move.tiles;
  Nest<2>& nest = tiles.nest;
  nest.FollowMemory(kOutput, tiles.origin);
  int size = SizeOf(dtype);
  if (IsRun(nest[0], size) && StepsByWords(nest, 1, nest[0].extent * size)) {
    size *= static_cast<int>(nest[0].extent);
    DropInnermost(nest);
  }
  move.item = OpaqueDType(size);
  if (!KeepsOrder(nest)) {
    ArrangeCopy(size, size, tiles);
    move.copy = boxes != nullptr ? ChooseWholeCopy(size, bytes, tiles, *boxes)
                                 : ChooseCopy(tiles, size, bytes);
    return;
  }
  tiles.tile = LargestTile(nest, size, kOnePassTileBytes);
  if (Streams(tiles, size, bytes)) {
    move.copy = CopyStrategy::kStreamedRuns;
  } else {
    move.how = ChooseMove(nest, size, bytes);
  }
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_MOVE_H_
