// Reads columns from main memory in order before a kernel reads them in strips.
#ifndef AXIAL_RUNTIME_REDUCE_FETCH_IN_ORDER_H_
#define AXIAL_RUNTIME_REDUCE_FETCH_IN_ORDER_H_

#include <algorithm>
#include <cstdint>

#include "axial/runtime/block.h"
#include "axial/runtime/lines.h"

namespace axial::internal {

inline void Fetch(const Block& columns) {
  const Quad &extents = columns.extents, &strides = columns.strides;
  const int64_t row_bytes = extents[kAcross] * columns.size;
  for (int64_t y = 0; y < extents[kAcross + 1]; ++y) {
    for (int64_t s = 0; s < extents[kSegment]; ++s) {
      for (int64_t k = 0; k < extents[kAlong]; ++k) {
        const char* row = columns.data + y * strides[kAcross + 1] +
                          s * strides[kSegment] + k * strides[kAlong];
        for (int64_t i = 0; i < row_bytes; i += kVectorBytes) Touch(row + i);
      }
    }
  }
}

// Calls `visit(piece, first)` for pieces of whole segments, each in cache.
template <typename Visit>
void ForEachFetchedPiece(const Block& segments, const Visit& visit) {
  constexpr int64_t kPieceBytes = 128 << 10;
  const Quad least = {segments.extents[kAlong], 1, segments.extents[kAcross],
                      1};
  const int64_t room = std::max(Volume(least), kPieceBytes / segments.size);
  ForEachPiece(segments, room, least,
               [&](const Quad& first, const Quad& counts) {
                 const Block piece = segments.Part(first, counts);
                 Fetch(piece);
                 visit(piece, first);
               });
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_REDUCE_FETCH_IN_ORDER_H_
