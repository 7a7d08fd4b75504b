// The tiles of lines that a scan or a reduction works through. A block of lines
// has the dimensions (along, segment or step, across[0], across[1]).
#ifndef AXIAL_RUNTIME_LINES_H_
#define AXIAL_RUNTIME_LINES_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "axial/ops/plan/problem.h"
#include "axial/runtime/block.h"
#include "axial/runtime/workers.h"

namespace axial::internal {

inline constexpr int kAlong = 0;
inline constexpr int kSegment = 1;
inline constexpr int kAcross = 2;

inline int LaneDim(const Problem& problem) {
  return problem.form == Form::kRows ? kAlong : kAcross;
}

// The first element of each line of `tile`.
inline Block LinesOf(const Problem& problem, const Tile& tile, const void* data,
                     DType dtype, Operand operand) {
  const char* const first = static_cast<const char*>(data) +
                            problem.origin.*operand + tile.origin.*operand;
  const int64_t stride = problem.across[0].stride.*operand;
  if (problem.line_by_line)
    return {first, dtype, {1, 1, 1, tile.extents[0]}, {0, 0, 0, stride}};
  return {first,
          dtype,
          {1, 1, tile.extents[0], tile.extents[1]},
          {0, 0, stride, problem.across[1].stride.*operand}};
}

// Whether a packed kernel can take `lines`.
inline bool IsPacked(const Problem& problem, const Block& lines) {
  const int64_t length = lines.extents[kAlong];
  return length >= 2 && length <= kLongestPacked &&
         lines.strides[kAlong] == lines.size &&
         lines.strides[kAcross] == length * lines.size &&
         lines.extents[kAcross] >= problem.lanes() && lines.IsReachable();
}

// The extreme of no elements, which casts to the end of any dtype's range.
inline double ExtremeOfNothing(const Problem& problem) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (problem.minimum) return kInfinity;
  return problem.output.dtype == DType::kBool ? 0 : -kInfinity;
}

// A tile for lines that need no workspace, large enough to hide its calls.
inline Quad StatelessTile(const Problem& problem) {
  constexpr int64_t kBytes = 128 << 10;
  if (problem.tile[0] == problem.across[0].extent) return problem.tile;
  const int64_t lines = kBytes / (problem.length * SizeOf(problem.input.dtype));
  return {EvenSize(problem.across[0].extent, std::max(lines, problem.tile[0])),
          1, 1, 1};
}

// Calls `work(tile, workers)` for each tile. The workers share the tiles or, if
// those are too few or too close and `lines_split`, all go to each tile in
// turn.
template <typename Work>
void ForEachTileOfLines(const Problem& problem, const Quad& sizes,
                        const Workers& workers, bool lines_split,
                        const Work& work) {
  Tiling tiling(problem.across, sizes);
  if (workers.count() == 1 && tiling.IsWhole())
    return work(Tile{{}, sizes}, workers);
  const int64_t wanted = Workers::kTasksEach * workers.count();
  bool crowded = false;
  if (workers.count() > 1) {
    // Threads that wrote closer lines would prefetch each other's cache lines.
    // This also keeps dealt columns in one tile, as they must be.
    const bool only_reads = problem.scan.line.extent == 1;
    const int64_t bytes = !only_reads   ? 4 * kApartBytes
                          : lines_split ? kApartBytes
                                        : kApartBytes / 8;
    const auto apart = [&](int loop) {
      return CeilDiv(
          bytes,
          std::max<int64_t>(std::abs(problem.across[loop].stride.input), 1));
    };
    crowded = !only_reads && problem.across[0].stride.input != 0 &&
              problem.across.Count() < workers.count() * apart(0) / 2;
    const int64_t lanes = problem.form == Form::kRows ? 1 : problem.lanes();
    tiling.Refine(wanted, {std::max(apart(0), lanes), apart(1), 1, 1});
  }
  const int64_t tiles = tiling.Count();
  const bool together =
      lines_split &&
      (crowded || (tiles < wanted && tiles % workers.count() != 0));
  const Workers caller(workers.workspace());
  (together || crowded ? caller : workers)
      .Share(tiles, [&](int64_t first, int64_t end, char* workspace) {
        const Workers one(workspace);
        tiling.ForEach(first, end, [&](const Tile& tile) {
          work(tile, together ? workers : one);
        });
      });
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_LINES_H_
