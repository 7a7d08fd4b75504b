// A strided piece of a tensor or of scratch, with a kernel's four dimensions.
#ifndef AXIAL_RUNTIME_BLOCK_H_
#define AXIAL_RUNTIME_BLOCK_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "axial/ops/plan/tiling.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal {

// A Quad that is copied a word at a time. Blocks are copied just after a member
// is set, and a wider load would have to wait for that store.
struct Words : Quad {
  Words() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): it is the same value.
  Words(const Quad& other) { *this = other; }
  Words(const Words& other) : Words(static_cast<const Quad&>(other)) {}
  Words& operator=(const Words& other) {
    return *this = static_cast<const Quad&>(other);
  }
  Words& operator=(const Quad& other) {
    (*this)[0] = other[0];
    (*this)[1] = other[1];
    (*this)[2] = other[2];
    (*this)[3] = other[3];
    return *this;
  }
};

// It borrows its memory. Its extents and strides may have any size: Call, in
// kernel.h, sees to it that a kernel gets only those that fit.
struct Block {
  Block() = default;
  // `strides` count bytes.
  Block(const void* data, DType dtype, const Quad& extents, const Quad& strides)
      : data(static_cast<char*>(const_cast<void*>(data))),
        dtype(dtype),
        size(SizeOf(dtype)),
        extents(extents),
        strides(strides) {}
  // Without gaps, and dense in dimension 0.
  Block(void* data, DType dtype, const Quad& extents)
      : Block(data, dtype, extents, {}) {
    strides[0] = size;
    strides[1] = strides[0] * extents[0];
    strides[2] = strides[1] * extents[1];
    strides[3] = strides[2] * extents[2];
  }

  Block Part(int dim, int64_t first, int64_t count) const {
    Block part = *this;
    part.data += first * strides[dim];
    part.extents[dim] = count;
    return part;
  }
  Block Part(const Quad& first, const Quad& counts) const {
    Block part = *this;
    for (int i = 0; i < kTileRank; ++i) part.data += first[i] * strides[i];
    part.extents = counts;
    return part;
  }
  // Replaces a dimension.
  Block With(int dim, int64_t extent, int64_t stride) const {
    Block block = *this;
    block.extents[dim] = extent;
    block.strides[dim] = stride;
    return block;
  }
  Block Swapped(int a, int b) const {
    return With(a, extents[b], strides[b]).With(b, extents[a], strides[a]);
  }
  Block Reversed(int dim) const {
    return Part(dim, extents[dim] - 1, 1)
        .With(dim, extents[dim], -strides[dim]);
  }

  // Whether a kernel can take this with its lanes along `dim`.
  bool IsDense(int dim) const {
    return extents[dim] == 1 || strides[dim] == size;
  }

  char* data;
  DType dtype;
  int size;
  Words extents;
  Words strides;
};

// The dimensions of `block`, from the smallest stride to the largest.
inline std::array<int, kTileRank> MemoryOrder(const Block& block) {
  // A sorting network, on keys that hold the dimension in their low bits.
  const auto key = [&](int i) {
    return std::abs(block.strides[i]) * kTileRank + i;
  };
  const auto order = [](int64_t& low, int64_t& high) {
    const int64_t least = std::min(low, high);
    high = std::max(low, high);
    low = least;
  };
  int64_t a = key(0), b = key(1), c = key(2), d = key(3);
  order(a, b);
  order(c, d);
  order(a, c);
  order(b, d);
  order(b, c);
  const auto dim = [](int64_t sorted) {
    return static_cast<int>(sorted & (kTileRank - 1));
  };
  return {dim(a), dim(b), dim(c), dim(d)};
}

// A block without gaps for a copy of `source`. It is dense in `lane_dim`, and
// keeps the order of the others, so that the copy can merge them.
inline Block StagingFor(const Block& source, int lane_dim, DType dtype,
                        char* buffer) {
  Block staged(buffer, dtype, source.extents, {});
  staged.strides[lane_dim] = staged.size;
  int64_t stride = staged.size * source.extents[lane_dim];
  for (const int dim : MemoryOrder(source)) {
    if (dim == lane_dim) continue;
    staged.strides[dim] = stride;
    stride *= source.extents[dim];
  }
  return staged;
}

// Brings a byte's cache line in. A prefetch instruction is slower at streams.
inline void Touch(const volatile char* byte) { static_cast<void>(*byte); }

// Calls `visit(first, counts)` for pieces of `block` that have at most `room`
// elements. They grow from `least` in the order of the block's memory.
template <typename Visit>
void ForEachPiece(const Block& block, int64_t room, const Quad& least,
                  const Visit& visit) {
  const Quad& extents = block.extents;
  if (Volume(extents) <= room) return visit(Quad{}, extents);
  Quad sizes = {1, 1, 1, 1};
  const auto grow = [&](int dim, int64_t wanted) {
    sizes[dim] = 1;
    sizes[dim] = EvenSize(wanted, HowManyFit(wanted, Volume(sizes), room));
  };
  for (int dim = 0; dim < kTileRank; ++dim)
    grow(dim, std::min(least[dim], extents[dim]));
  for (const int dim : MemoryOrder(block)) grow(dim, extents[dim]);
  for (Quad first = {}; first[kTileRank - 1] < extents[kTileRank - 1];) {
    Quad counts;
    for (int i = 0; i < kTileRank; ++i)
      counts[i] = std::min(sizes[i], extents[i] - first[i]);
    visit(first, counts);
    int dim = 0;
    while ((first[dim] += sizes[dim]) >= extents[dim] && dim < kTileRank - 1)
      first[dim++] = 0;
  }
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_BLOCK_H_
