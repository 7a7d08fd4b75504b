#include "axial/runtime/copy/copy.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "axial/generators/copy/copy.h"
#include "axial/runtime/kernel.h"
#include "axial/runtime/platform/cpu.h"

namespace axial::internal {
namespace {

// Takes each run along dimension 0 as one element.
Block AsRuns(const Block& block) {
  Block runs = block;
  runs.size *= static_cast<int>(block.extents[0]);
  runs.extents = Quad{block.extents[1], block.extents[2], block.extents[3], 1};
  runs.strides = Quad{block.strides[1], block.strides[2], block.strides[3], 0};
  return runs;
}

// Makes each element's bytes dimension 0. Dimension 3 must have extent 1.
Block AsBytes(const Block& block) {
  return {block.data,
          DType::kUInt8,
          {block.size, block.extents[0], block.extents[1], block.extents[2]},
          {1, block.strides[0], block.strides[1], block.strides[2]}};
}

// The same for a block that is dense in dimension 0.
Block AsLongBytes(const Block& block) {
  return Block(block.data, DType::kUInt8, block.extents, block.strides)
      .With(0, block.extents[0] * block.size, 1);
}

// How far along `dim`, which is 0 or 1, all the rows reach a cache line; 0 if
// they do not do so together, or are too short for it to matter.
int64_t ElementsBeforeLine(const Block& block, int dim) {
  constexpr int64_t kLeastLines = 8;
  if (block.extents[dim] * block.size < kLeastLines * kVectorBytes ||
      block.strides[1 - dim] % kVectorBytes != 0)
    return 0;
  return static_cast<int64_t>(-reinterpret_cast<uintptr_t>(block.data) %
                              kVectorBytes) /
         block.size;
}

// Short rows are soon used up, so the next tile's rows are worth asking for.
void Transpose(DType word, Block from, Block to, int64_t read_ahead) {
  constexpr int64_t kShortRowBytes = 512;
  constexpr int64_t kTileRows = 16;
  const auto ahead = [](int64_t pitch) {
    return std::abs(pitch) <= kShortRowBytes ? kTileRows * pitch : kVectorBytes;
  };
  CopyArguments hints = {read_ahead};
  if (read_ahead == 0 && ActiveMemory().prefetches)
    hints = {ahead(from.strides[0]), ahead(to.strides[1])};
  const auto kernel = CopyKernel(CopyForm::kTiles, word, word);
  // Tiles that straddle cache lines fetch each twice, so an edge goes first.
  for (const int dim : {0, 1}) {
    const int64_t edge = ElementsBeforeLine(dim == 0 ? to : from, dim);
    if (edge == 0) continue;
    Call(kernel, from.Part(dim, 0, kVectorBytes / to.size),
         to.Part(dim, 0, kVectorBytes / to.size), hints);
    from = from.Part(dim, edge, to.extents[dim] - edge);
    to = to.Part(dim, edge, to.extents[dim] - edge);
  }
  // Output rows of a few lines are filled a line at a time, so that the input
  // has few enough streams for the hardware to follow.
  const int64_t line = kVectorBytes / to.size;
  if (to.extents[0] <= 4 * line && to.extents[1] >= 64 * line) {
    while (to.extents[0] >= 2 * line) {
      Call(kernel, from.Part(0, 0, line), to.Part(0, 0, line), hints);
      from = from.Part(0, line, to.extents[0] - line);
      to = to.Part(0, line, to.extents[0] - line);
    }
  }
  Call(kernel, from, to, hints);
}

void CopyWords(const Block& from, const Block& to, int64_t read_ahead) {
  const DType word = IntegerType(from.size, /*is_signed=*/false);
  for (int dim = 1; dim < kTileRank && to.strides[0] == to.size; ++dim) {
    if (from.strides[dim] == from.size) {
      return Transpose(word, from.Swapped(1, dim), to.Swapped(1, dim),
                       read_ahead);
    }
  }
  Call(CopyKernel(CopyForm::kStrided, word, word), from, to);
}

void CopyBytes(const Block& from, const Block& to, int64_t read_ahead) {
  constexpr int64_t kRunsAhead = 4;
  constexpr int64_t kWriteAheadBytes = 1024;
  CopyArguments hints = {read_ahead};
  if (read_ahead == 0 && from.extents[1] > 1 && ActiveMemory().prefetches)
    hints = {kRunsAhead * from.strides[1], kWriteAheadBytes};
  Call(CopyKernel(CopyForm::kRuns, DType::kUInt8, DType::kUInt8), from, to,
       hints);
}

}  // namespace

void Simplify(Block& from, Block& to) {
  const Block source = from;
  const Block target = to;
  from.extents = to.extents = Quad{1, 1, 1, 1};
  from.strides = to.strides = Quad{};
  int last = -1;
  for (const int dim : MemoryOrder(target)) {
    const int64_t extent = target.extents[dim];
    if (extent == 1) continue;
    int64_t reads = source.strides[dim];
    int64_t writes = target.strides[dim];
    if (writes < 0) {
      from.data += (extent - 1) * std::exchange(reads, -reads);
      to.data += (extent - 1) * std::exchange(writes, -writes);
    }
    if (last < 0 || reads != from.strides[last] * to.extents[last] ||
        writes != to.strides[last] * to.extents[last]) {
      from.strides[++last] = reads;
      to.strides[last] = writes;
    }
    from.extents[last] = to.extents[last] *= extent;
  }
}

void CopyReadingAhead(const Block& source, const Block& target,
                      int64_t read_ahead) {
  Block from = source;
  Block to = target;
  Simplify(from, to);
  if (from.strides[0] == from.size && to.strides[0] == to.size) {
    // Block::size could not hold such a run.
    if (to.extents[0] > INT32_MAX / to.size)
      return CopyBytes(AsLongBytes(from), AsLongBytes(to), read_ahead);
    from = AsRuns(from);
    to = AsRuns(to);
    // Scattered writes of whole lines cost less than scattered reads.
    if (to.size >= 2 * kCacheLineBytes && from.strides[1] == from.size) {
      from = from.Swapped(0, 1);
      to = to.Swapped(0, 1);
    }
  }
  if (HasWords(from) && HasWords(to)) return CopyWords(from, to, read_ahead);
  if (from.extents[3] == 1)
    return CopyBytes(AsBytes(from), AsBytes(to), read_ahead);
  for (int64_t i = 0; i < from.extents[3]; ++i)
    CopyReadingAhead(from.Part(3, i, 1), to.Part(3, i, 1), read_ahead);
}

void Copy(const Block& source, const Block& target) {
  CopyReadingAhead(source, target, 0);
}

}  // namespace axial::internal
