// Copies between blocks of any strides.
#ifndef AXIAL_RUNTIME_COPY_COPY_H_
#define AXIAL_RUNTIME_COPY_COPY_H_

#include <cstdint>

#include "axial/ops/plan/problem.h"
#include "axial/runtime/block.h"
#include "axial/runtime/executors.h"
#include "axial/runtime/workers.h"

namespace axial::internal {

// The blocks have the same extents and element size, and do not overlap.
void Copy(const Block& from, const Block& to);

// Rewrites both blocks to walk `to` in address order with the fewest loops.
void Simplify(Block& from, Block& to);

// Calls `move(from, to)` for each tile of a copy's loops, which start at
// `origin` in the tensors of `problem`.
template <typename Move>
void ForEachCopyTile(const Problem& problem, const Nest& nest,
                     const Offsets& origin, const Quad& sizes,
                     const Addresses& at, const Workers& workers,
                     const Move& move) {
  const auto visit = [&](const Tile& tile) {
    const auto block = [&](const void* data, DType dtype, Operand operand) {
      return Block(static_cast<const char*>(data) + origin.*operand +
                       tile.origin.*operand,
                   dtype, tile.extents,
                   {nest[0].stride.*operand, nest[1].stride.*operand,
                    nest[2].stride.*operand, nest[3].stride.*operand});
    };
    move(block(at.input, problem.input.dtype, &Offsets::input),
         block(at.output, problem.output.dtype, &Offsets::output));
  };
  Tiling tiling(nest, sizes);
  if (workers.count() > 1)
    tiling.Refine(Workers::kTasksEach * workers.count(),
                  {kApartBytes / SizeOf(problem.output.dtype), 16, 1, 1});
  else if (tiling.IsWhole())
    return visit(Tile{{}, sizes});
  workers.Share(tiling.Count(),
                [&](int64_t first, int64_t end, char* /*workspace*/) {
                  tiling.ForEach(first, end, visit);
                });
}

template <typename Move>
void ForEachCopyTile(const Problem& problem, const Addresses& at,
                     const Workers& workers, const Move& move) {
  ForEachCopyTile(problem, problem.across, problem.origin, problem.tile, at,
                  workers, move);
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_COPY_COPY_H_
