// Cuts a large transposition into boxes that are turned in the L1 cache, and so
// are read and written in runs of whole cache lines.
#ifndef AXIAL_OPS_PLAN_COPY_BOXES_H_
#define AXIAL_OPS_PLAN_COPY_BOXES_H_

#include <algorithm>
#include <cstdint>

#include "axial/ops/plan/copy_tiles.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/ops/plan/nest.h"
#include "axial/ops/plan/tiling.h"

namespace axial::internal {

// What holds a box. A cast leaves room on the stack for buffers of its own.
inline constexpr int64_t kBoxBufferBytes = 32 << 10;
inline constexpr int64_t kCastBoxBytes = 16 << 10;

// How the buffer holds a box to be streamed, with a spare line before each run.
struct BoxLayout {
  // The first dimensions of a tile, which make one run of the output.
  int run_rank = 0;
  // From one run to the next.
  int64_t pitch = 0;
};

// The extent of a box along each loop of a nest that follows the output.
class BoxExtents {
 public:
  explicit BoxExtents(const Nest<2>& nest) : nest_(nest) {
    std::fill_n(extents_, nest.rank(), 1);
  }

  int64_t operator[](int loop) const { return extents_[loop]; }
  int64_t Volume() const {
    int64_t volume = 1;
    for (int i = 0; i < nest_.rank(); ++i) volume *= extents_[i];
    return volume;
  }

  // Lengthens the runs of `operand`, whose elements have `size`, to about
  // `wanted` elements, within a volume of `room`. Returns their length.
  int64_t Grow(int operand, int64_t size, int64_t wanted, int64_t room) {
    int64_t run = 1;
    for (int i = Next(operand, size); i >= 0; i = Next(operand, run * size)) {
      const int64_t extent = nest_[i].extent;
      const int64_t fit = room / (Volume() / extents_[i]);
      if (extents_[i] > 1 || Rank() < kTileRank) {
        const int64_t enough = CeilDiv(wanted, run);
        // A loop that is little longer than enough is not worth cutting.
        const int64_t most =
            std::min(fit, extent < 2 * enough ? extent : enough);
        extents_[i] = std::max(extents_[i], EvenSize(extent, most));
      }
      run *= extents_[i];
      if (extents_[i] < extent) break;
    }
    return run;
  }

  int Rank() const {
    return static_cast<int>(std::count_if(extents_, extents_ + nest_.rank(),
                                          [](int64_t n) { return n > 1; }));
  }

 private:
  int Next(int operand, int64_t stride) const {
    for (int i = 0; i < nest_.rank(); ++i) {
      if (nest_[i].stride[operand] == stride) return i;
    }
    return -1;
  }

  const Nest<2>& nest_;
  int64_t extents_[kMaxLoops];
};

// Makes the tiles boxes of at most `room` elements, and returns the rank of a
// box's runs in the output. That is 0, with nothing changed, if they or those
// in the input would be too short. The boxes follow the output, so that each
// continues the runs of the one before.
inline int ArrangeBoxes(int64_t input_size, int64_t size, int64_t room,
                        int64_t written_bytes, CopyTiles& tiles) {
  constexpr int64_t kReadBytes = 1024;
  Nest<2> nest = tiles.nest;
  Offsets<2> origin = tiles.origin;
  nest.FollowMemory(kOutput, origin);
  BoxExtents box(nest);
  if (std::max(size, input_size) > kCacheLineBytes) return 0;
  box.Grow(kOutput, size, written_bytes / size, room);
  const int64_t read =
      box.Grow(kInput, input_size, kReadBytes / input_size, room);
  const int64_t written = box.Grow(kOutput, size, room, room);
  if (box[0] == 1 ||
      std::min(read * input_size, written * size) < kCacheLineBytes)
    return 0;

  Quad tile = {1, 1, 1, 1};
  int spare = kTileRank - box.Rank();
  int placed = 0;
  int run_rank = 0;
  for (int64_t i = 0, run = 1; i < nest.rank(); ++i) {
    const bool in_run = i == run_rank && nest[i].stride[kOutput] == run * size;
    if (box[i] == 1 && !(in_run && spare-- > 0)) continue;
    if (in_run) {
      run *= box[i];
      ++run_rank;
    }
    tile[placed] = box[i];
    nest.MoveInwards(i, placed++);
  }
  tiles = {tile, origin, nest};
  return run_rank;
}

// For a copy. False, with nothing changed, if it has no good boxes.
inline bool ArrangeCopyBoxes(int64_t size, CopyTiles& tiles,
                             BoxLayout& layout) {
  CopyTiles boxes = tiles;
  const int run_rank = ArrangeBoxes(size, size, kBoxBufferBytes * 3 / 4 / size,
                                    /*written_bytes=*/256, boxes);
  int64_t run = size;
  for (int i = 0; i < run_rank; ++i) run *= boxes.tile[i];
  // An odd number of cache lines, so that runs do not compete for cache sets.
  const int64_t pitch =
      (RoundUp(run, kCacheLineBytes) + kCacheLineBytes) | kCacheLineBytes;
  if (run_rank == 0 ||
      Volume(boxes.tile) * size / run * pitch > kBoxBufferBytes)
    return false;
  tiles = boxes;
  layout = {run_rank, pitch};
  return true;
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_COPY_BOXES_H_
