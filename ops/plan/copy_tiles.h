// Cuts a copy of any strides into tiles. Other families' plans use this too.
#ifndef AXIAL_OPS_PLAN_COPY_TILES_H_
#define AXIAL_OPS_PLAN_COPY_TILES_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "axial/ops/plan/cpu_table.h"
#include "axial/ops/plan/nest.h"
#include "axial/ops/plan/order.h"
#include "axial/ops/plan/tiling.h"

namespace axial::internal {

struct CopyTiles {
  Quad tile = {1, 1, 1, 1};
  Offsets<2> origin = {};
  Nest<2> nest;
};

// The most bytes in a tile of a copy.
inline constexpr int64_t kCopyTileBytes = 1 << 20;

// Makes the loops that are densest in the output and in the input take turns,
// the side with the shorter run so far first, so that whole cache lines of both
// are used before they are evicted.
inline void InterleaveLoops(int64_t size, Nest<2>& nest) {
  constexpr int64_t kEnoughBytes = 1024;
  const auto distance = [&](int i) {
    return static_cast<uint64_t>(std::abs(nest[i].stride[kInput])) - 1;
  };
  int64_t read = size;
  int64_t written = size;
  for (int i = 0; i + 1 < nest.rank() && read < kEnoughBytes; ++i) {
    int densest = i;
    for (int j = i + 1; j < nest.rank(); ++j) {
      if (distance(j) < distance(densest)) densest = j;
    }
    const bool for_input = read < written;
    if (for_input) nest.MoveInwards(densest, i);
    if (for_input || densest == i) read *= nest[i].extent;
    if (!for_input || nest[i].stride[kOutput] == written)
      written *= nest[i].extent;
  }
}

// Orders the loops, and chooses the tile. `size` is that of an output element.
inline void ArrangeCopy(int64_t input_size, int64_t size, CopyTiles& tiles) {
  Nest<2>& nest = tiles.nest;
  nest.FollowMemory(kOutput, tiles.origin);
  InterleaveLoops(size, nest);
  Quad& tile = tiles.tile;
  const auto grow = [&](int i, int64_t most, int64_t bytes) {
    const int64_t before = std::exchange(tile[i], 1);
    const int64_t fit = HowManyFit(nest[i].extent, size * Volume(tile), bytes);
    tile[i] = std::max(before, EvenSize(nest[i].extent, std::min(most, fit)));
  };
  // The loop that jumps between the input's rows takes only so many that the
  // next loop still finds their cache lines.
  const bool runs = std::abs(nest[0].stride[kInput]) == input_size;
  const int jumping = runs ? 1 : 0;
  const bool shares_lines = nest[0].extent * size < 4 * kVectorBytes;
  const int64_t rows = runs && shares_lines ? 8 : 512;
  for (int i = 0; i < kTileRank; ++i) {
    grow(i, i == jumping ? rows : INT64_MAX, kCopyTileBytes);
    if (i == jumping + 1)
      grow(jumping, INT64_MAX, runs ? kStagingBytes : kCopyTileBytes);
  }
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_COPY_TILES_H_
