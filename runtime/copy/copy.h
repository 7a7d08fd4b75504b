// Copies between blocks of any strides.
#ifndef AXIAL_RUNTIME_COPY_COPY_H_
#define AXIAL_RUNTIME_COPY_COPY_H_

#include <cstdint>

#include "axial/ops/plan/copy_tiles.h"
#include "axial/runtime/block.h"
#include "axial/runtime/workers.h"

namespace axial::internal {

// The blocks have the same extents and element size, and do not overlap. Every
// family stages through this, in pieces of all shapes, so it picks its kernel
// from the blocks' own strides.
void Copy(const Block& from, const Block& to);
// Also prefetches what lies `read_ahead` bytes past its reads, unless that is
// 0.
void CopyReadingAhead(const Block& from, const Block& to, int64_t read_ahead);

// Whether a kernel can move the elements as integers.
inline bool HasWords(const Block& block) {
  const Quad& strides = block.strides;
  const int64_t bits =
      block.size | strides[0] | strides[1] | strides[2] | strides[3];
  return block.size <= 8 && (bits & -bits) == block.size;
}

// Rewrites both blocks to walk `to` in address order with the fewest loops.
void Simplify(Block& from, Block& to);

// One end of a copy.
struct CopyEnd {
  const void* data;
  DType dtype;
};

inline Block BlockOf(const CopyTiles& tiles, const Tile<2>& tile, CopyEnd end,
                     int operand) {
  const Nest<2>& nest = tiles.nest;
  return {static_cast<const char*>(end.data) + tiles.origin[operand] +
              tile.origin[operand],
          end.dtype,
          tile.extents,
          {nest[0].stride[operand], nest[1].stride[operand],
           nest[2].stride[operand], nest[3].stride[operand]}};
}

// Calls `move(from, to)` for each tile.
template <typename Move>
void ForEachCopyTile(const CopyTiles& tiles, CopyEnd input, CopyEnd output,
                     const Workers& workers, const Move& move) {
  const Nest<2>& nest = tiles.nest;
  const auto visit = [&](const Tile<2>& tile) {
    move(BlockOf(tiles, tile, input, kInput),
         BlockOf(tiles, tile, output, kOutput));
  };
  Tiling tiling(nest, tiles.tile);
  if (workers.count() > 1)
    tiling.Refine(Workers::kTasksEach * workers.count(),
                  {kApartBytes / SizeOf(output.dtype), 16, 1, 1});
  else if (tiling.IsWhole())
    return visit(Tile<2>{{}, tiles.tile});
  workers.Share(tiling.Count(),
                [&](int64_t first, int64_t end, char* /*workspace*/) {
                  tiling.ForEach(first, end, visit);
                });
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_COPY_COPY_H_
