#include "axial/runtime/copy/copy.h"

#include "axial/generators/kernels/copy_runs.h"
#include "axial/generators/kernels/copy_strided.h"
#include "axial/generators/kernels/copy_tiles.h"
#include "axial/runtime/kernel.h"

namespace axial::internal {
namespace {

// Takes each run along dimension 0 as one element.
Block AsRuns(const Block& block) {
  Block runs = block;
  runs.size *= static_cast<int>(block.extents[0]);
  runs.extents = {block.extents[1], block.extents[2], block.extents[3], 1};
  runs.strides = {block.strides[1], block.strides[2], block.strides[3], 0};
  return runs;
}

// Makes each element's bytes dimension 0. Dimension 3 must have extent 1.
Block AsBytes(const Block& block) {
  return {block.data,
          DType::kUInt8,
          {block.size, block.extents[0], block.extents[1], block.extents[2]},
          {1, block.strides[0], block.strides[1], block.strides[2]}};
}

// Whether a kernel can move the elements as integers.
bool HasWords(const Block& block) {
  const Quad& strides = block.strides;
  const int64_t bits =
      block.size | strides[0] | strides[1] | strides[2] | strides[3];
  return block.size <= 8 && (bits & -bits) == block.size;
}

void CopyWords(const Block& from, const Block& to) {
  const DType word = IntegerType(from.size, /*is_signed=*/false);
  for (int dim = 1; dim < kTileRank && to.strides[0] == to.size; ++dim) {
    if (from.strides[dim] == from.size) {
      return Call(CopyTiles(word, word), from.Swapped(1, dim),
                  to.Swapped(1, dim));
    }
  }
  Call(CopyStrided(word, word), from, to);
}

void CopySlices(const Block& from, const Block& to, int dim) {
  for (int64_t i = 0; i < from.extents[dim]; ++i)
    Copy(from.Part(dim, i, 1), to.Part(dim, i, 1));
}

}  // namespace

void Simplify(Block& from, Block& to) {
  Nest nest;
  for (int i = 0; i < kTileRank; ++i)
    nest.Add({to.extents[i], {from.strides[i], to.strides[i], 0}});
  Offsets origin = {};
  nest.FollowMemory(&Offsets::output, origin);
  from.data += origin.input;
  to.data += origin.output;
  for (int i = 0; i < kTileRank; ++i) {
    const Loop loop = nest[i];
    from.extents[i] = to.extents[i] = loop.extent;
    from.strides[i] = loop.stride.input;
    to.strides[i] = loop.stride.output;
  }
}

void Copy(const Block& source, const Block& target) {
  Block from = source;
  Block to = target;
  Simplify(from, to);
  for (int dim = 0; dim < kTileRank; ++dim) {
    if (!from.Reaches(dim) || !to.Reaches(dim))
      return CopySlices(from, to, dim);
  }
  if (from.strides[0] == from.size && to.strides[0] == to.size) {
    from = AsRuns(from);
    to = AsRuns(to);
  }
  if (HasWords(from) && HasWords(to)) return CopyWords(from, to);
  if (from.extents[3] > 1) return CopySlices(from, to, 3);
  Call(CopyRuns(DType::kUInt8, DType::kUInt8), AsBytes(from), AsBytes(to));
}

void ExecuteCopy(const Problem& problem, const Addresses& at,
                 const Workers& workers) {
  ForEachCopyTile(problem, at, workers, Copy);
}

}  // namespace axial::internal
