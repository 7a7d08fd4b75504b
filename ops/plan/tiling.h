// Cuts a loop nest into tiles, the units of work.
#ifndef AXIAL_OPS_PLAN_TILING_H_
#define AXIAL_OPS_PLAN_TILING_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "axial/ops/plan/nest.h"

namespace axial::internal {

// Kernels have this rank, and a tile spans this many of the innermost loops.
inline constexpr int kTileRank = 4;
using Quad = std::array<int64_t, kTileRank>;

constexpr int64_t Volume(const Quad& q) { return q[0] * q[1] * q[2] * q[3]; }

// For a >= 1. The test spares a small op the division.
constexpr int64_t CeilDiv(int64_t a, int64_t b) {
  return a <= b ? 1 : (a - 1) / b + 1;
}

// `unit` is a power of two.
constexpr int64_t RoundUp(int64_t a, int64_t unit) {
  return (a + unit - 1) & -unit;
}
constexpr int64_t RoundDown(int64_t a, int64_t unit) { return a & -unit; }

// How many of `extent` items, of `each` units, fit in `room`; at least 1.
constexpr int64_t HowManyFit(int64_t extent, int64_t each, int64_t room) {
  if (extent <= room && each <= room && extent * each <= room) return extent;
  return std::clamp<int64_t>(room / each, 1, extent);
}

// A size of at most `limit` that cuts `extent` into near-equal parts, in whole
// cache lines where the limit allows.
constexpr int64_t EvenSize(int64_t extent, int64_t limit) {
  if (extent <= limit) return extent;
  const int64_t unit = limit >= 128 ? 64 : limit >= 32 ? 16 : 1;
  return RoundUp(CeilDiv(extent, CeilDiv(extent, RoundDown(limit, unit))),
                 unit);
}

// Where the `i`th of `parts` near-equal shares of `total` starts.
constexpr int64_t ShareStart(int64_t total, int64_t parts, int64_t i) {
  return total / parts * i + std::min(i, total % parts);
}

template <int N>
struct Tile {
  Offsets<N> origin;
  Quad extents;
};

// A nest whose innermost loops are cut every `sizes` elements. Tiles are
// numbered with the innermost loop running fastest.
template <int N>
class Tiling {
 public:
  Tiling(const Nest<N>& nest, const Quad& sizes) : nest_(nest), sizes_(sizes) {}

  int64_t Count() const {
    int64_t count = 1;
    for (int i = 0; i < nest_.rank(); ++i) count *= Steps(i);
    return count;
  }

  // Halves the tiles, outer loops first, until there are `wanted` of them or
  // they would be smaller than `least`.
  void Refine(int64_t wanted, const Quad& least) {
    for (int i = kTileRank - 1; i >= 0; --i) {
      while (sizes_[i] >= 2 * least[i] && Count() < wanted) {
        sizes_[i] = RoundUp(CeilDiv(sizes_[i], 2), least[i] >= 16 ? 16 : 1);
      }
    }
  }

  // Whether one tile covers the nest.
  bool IsWhole() const {
    for (int i = 0; i < nest_.rank(); ++i) {
      if (Size(i) < nest_[i].extent) return false;
    }
    return true;
  }

  // Calls `visit(tile)` for each tile in [first, end).
  template <typename Visit>
  void ForEach(int64_t first, int64_t end, const Visit& visit) const {
    const int rank = nest_.rank();
    int64_t index[kMaxLoops];
    Tile<N> tile = {{}, {1, 1, 1, 1}};
    int64_t rest = first;
    for (int i = 0; i < rank; ++i) {
      index[i] = 0;
      if (rest == 0) continue;
      index[i] = rest % Steps(i) * Size(i);
      rest /= Steps(i);
      tile.origin += nest_[i].stride * index[i];
    }
    for (; first < end; ++first) {
      for (int i = 0; i < std::min(rank, kTileRank); ++i) {
        tile.extents[i] = std::min(sizes_[i], nest_[i].extent - index[i]);
      }
      visit(tile);
      for (int i = 0; i < rank; ++i) {
        const bool wraps = index[i] + Size(i) >= nest_[i].extent;
        const int64_t step = wraps ? -index[i] : Size(i);
        index[i] += step;
        tile.origin += nest_[i].stride * step;
        if (!wraps) break;
      }
    }
  }

 private:
  int64_t Size(int i) const { return i < kTileRank ? sizes_[i] : 1; }
  int64_t Steps(int i) const { return CeilDiv(nest_[i].extent, Size(i)); }

  const Nest<N>& nest_;
  Quad sizes_;
};

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_TILING_H_
