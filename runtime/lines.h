// The tiles of lines that an op along an axis works through. A block of lines
// has the dimensions (along, segment or step, across[0], across[1]).
#ifndef AXIAL_RUNTIME_LINES_H_
#define AXIAL_RUNTIME_LINES_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "axial/ops/plan/lines.h"
#include "axial/runtime/block.h"
#include "axial/runtime/workers.h"

namespace axial::internal {

inline constexpr int kAlong = 0;
inline constexpr int kSegment = 1;
inline constexpr int kAcross = 2;

template <int N>
int LaneDim(const LinesPlan<N>& plan) {
  return plan.form == Form::kRows ? kAlong : kAcross;
}

// The first element of each line of `tile`.
template <int N>
Block LinesOf(const LinesPlan<N>& plan, const Tile<N>& tile, const void* data,
              DType dtype, int operand) {
  const char* const first = static_cast<const char*>(data) +
                            plan.origin[operand] + tile.origin[operand];
  const int64_t stride = plan.across[0].stride[operand];
  if (plan.line_by_line)
    return {first, dtype, {1, 1, 1, tile.extents[0]}, {0, 0, 0, stride}};
  return {first,
          dtype,
          {1, 1, tile.extents[0], tile.extents[1]},
          {0, 0, stride, plan.across[1].stride[operand]}};
}

// How workers may divide some lines.
struct Sharing {
  // Whether the op writes as much as it reads, and not one value a line.
  bool writes_lines;
  // Whether several workers can take one tile together.
  bool lines_split;
};

// Calls `work(tile, workers)` for each tile. The workers share the tiles or, if
// those are too few or too close and the lines split, all go to each tile in
// turn.
template <int N, typename Work>
void ForEachTileOfLines(const LinesPlan<N>& plan, const Quad& sizes,
                        const Workers& workers, Sharing sharing,
                        const Work& work) {
  Tiling tiling(plan.across, sizes);
  if (workers.count() == 1 && tiling.IsWhole())
    return work(Tile<N>{{}, sizes}, workers);
  const int64_t wanted = Workers::kTasksEach * workers.count();
  bool crowded = false;
  if (workers.count() > 1) {
    // Threads that wrote closer lines would prefetch each other's cache lines.
    // This also keeps spread columns in one tile, as they must be.
    const int64_t bytes = sharing.writes_lines  ? 4 * kApartBytes
                          : sharing.lines_split ? kApartBytes
                                                : kApartBytes / 8;
    const auto apart = [&](int loop) {
      return CeilDiv(bytes, std::max<int64_t>(
                                std::abs(plan.across[loop].stride[kInput]), 1));
    };
    crowded = sharing.writes_lines && plan.across[0].stride[kInput] != 0 &&
              plan.across.Count() < workers.count() * apart(0) / 2;
    const int64_t lanes = plan.form == Form::kRows ? 1 : plan.lanes();
    tiling.Refine(wanted, {std::max(apart(0), lanes), apart(1), 1, 1});
  }
  const int64_t tiles = tiling.Count();
  const bool together =
      sharing.lines_split &&
      (crowded || (tiles < wanted && tiles % workers.count() != 0));
  const Workers caller(workers.workspace());
  (together || crowded ? caller : workers)
      .Share(tiles, [&](int64_t first, int64_t end, char* workspace) {
        const Workers one(workspace);
        tiling.ForEach(first, end, [&](const Tile<N>& tile) {
          work(tile, together ? workers : one);
        });
      });
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_LINES_H_
