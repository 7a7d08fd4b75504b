// Reads columns from main memory in order before a kernel reads them in strips.
// A strip takes the rows of a page in turn, which hardware that follows one
// stream to a page cannot foresee.
#ifndef AXIAL_RUNTIME_REDUCE_FETCH_IN_ORDER_H_
#define AXIAL_RUNTIME_REDUCE_FETCH_IN_ORDER_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "axial/ops/plan/problem.h"
#include "axial/runtime/block.h"
#include "axial/runtime/isa.h"

namespace axial::internal {

// The most that any kernel holds in registers.
inline constexpr int64_t kWidestStripBytes = 256;

inline bool MisleadsPrefetchers(const Problem& problem, const Block& segments) {
  const int64_t bytes = segments.extents[kAcross] * segments.size;
  const bool one_strip = bytes <= kVectorBytes || bytes == kWidestStripBytes;
  return problem.IsLarge() && problem.form == Form::kColumns &&
         segments.IsDense(kAcross) && !one_strip &&
         2 * std::abs(segments.strides[kAlong]) <= kPageBytes;
}

// Rows are in order already, but AMD's CPUs read them faster with some hints.
inline Block WithReadAhead(const Problem& problem, Block segments) {
  constexpr int64_t kAheadBytes = 34 << 10;
  if (problem.IsLarge() && IsAmd()) segments.ahead = kAheadBytes;
  return segments;
}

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
