// Copies whole tensors, with care for those that are too large for the caches.
#include <algorithm>
#include <cstdlib>

#include "axial/runtime/copy/copy.h"
#include "axial/runtime/stream.h"

namespace axial::internal {
namespace {

// Whether the elements fill the memory from the first to the last.
bool IsGapless(const Block& block) {
  int64_t bytes = block.size;
  for (const int dim : MemoryOrder(block)) {
    if (block.extents[dim] > 1 && block.strides[dim] != bytes) return false;
    bytes *= block.extents[dim];
  }
  return true;
}

// A tiny matrix or a few channels are read nearly in order anyway.
bool IsReadInOrder(const Quad& matrix, int size) {
  constexpr int64_t kLeastBytes = 1024;
  constexpr int64_t kMostChannels = 4;
  return Volume(matrix) * size < kLeastBytes ||
         std::min(matrix[0], matrix[1]) <= kMostChannels;
}

// For long runs of adjacent bytes, each of which follows the last in `to`.
void StreamRuns(const Block& from, const Block& to) {
  const int64_t bytes = to.extents[0] * to.size;
  const int64_t ahead = bytes > kPageBytes
                            ? kPageBytes + kPageBytes / 2
                            : CeilDiv(kPageBytes, bytes) * from.strides[1];
  for (int64_t z = 0; z < to.extents[3]; ++z) {
    for (int64_t y = 0; y < to.extents[2]; ++y) {
      for (int64_t x = 0; x < to.extents[1]; ++x) {
        const char* const run = from.data + x * from.strides[1] +
                                y * from.strides[2] + z * from.strides[3];
        StreamOut(
            run,
            to.data + x * to.strides[1] + y * to.strides[2] + z * to.strides[3],
            bytes, run + ahead);
      }
    }
  }
  FinishStreaming();
}

// For small matrices with no gaps, which are transposed in the L1 cache.
void StreamMatrices(const Block& from, const Block& to, const Quad& matrix) {
  alignas(kVectorBytes) char buffer[kStagingBytes];
  const int64_t room = std::max(Volume(matrix), kStreamPieceBytes / to.size);
  ForEachPiece(to, room, matrix, [&](const Quad& first, const Quad& counts) {
    const Block source = from.Part(first, counts);
    const Block target = to.Part(first, counts);
    if (!IsGapless(source) || !IsGapless(target)) return Copy(source, target);
    Block staged = target;
    staged.data = buffer;
    Copy(source, staged);
    StreamOut(buffer, target.data, Volume(counts) * to.size,
              UpcomingInput(source.data, target.data));
  });
  FinishStreaming();
}

// Transposing a small matrix takes the rows of a page in turn, which hardware
// that follows one stream to a page cannot foresee. Both tensors' memory is
// therefore read in order first, which halves the time.
void CopyFromMainMemory(const Block& from, const Block& to) {
  constexpr int64_t kPieceBytes = 256 << 10;
  const int64_t room = kPieceBytes / to.size;
  const Quad matrix = {to.extents[0], to.extents[1], 1, 1};
  if (IsReadInOrder(matrix, to.size) || Volume(matrix) > room)
    return Copy(from, to);
  ForEachPiece(to, room, matrix, [&](const Quad& first, const Quad& counts) {
    const Block source = from.Part(first, counts);
    const Block target = to.Part(first, counts);
    if (IsGapless(source) && IsGapless(target)) {
      const int64_t bytes = Volume(counts) * to.size;
      for (int64_t i = 0; i < bytes; i += kVectorBytes) {
        Touch(source.data + i);
        Touch(target.data + i);
      }
    }
    Copy(source, target);
  });
}

void CopyPastCaches(const Block& from, const Block& to) {
  const int64_t bytes = to.extents[0] * to.size;
  const Quad matrix = {to.extents[0], to.extents[1], 1, 1};
  if (to.strides[0] != to.size || to.strides[1] != bytes)
    return CopyFromMainMemory(from, to);
  // Many runs that lie far apart are slow to read, however they are written.
  const bool near =
      to.extents[1] <= 16 || std::abs(from.strides[1]) <= 4 * kPageBytes;
  if (from.strides[0] == from.size && bytes >= 4 * kVectorBytes && near)
    return StreamRuns(from, to);
  if (!IsReadInOrder(matrix, to.size) &&
      Volume(matrix) * to.size <= kStagingBytes)
    return StreamMatrices(from, to, matrix);
  CopyFromMainMemory(from, to);
}

}  // namespace

void ExecuteCopy(const Problem& problem, const Addresses& at,
                 const Workers& workers) {
  ForEachCopyTile(problem, at, workers,
                  !problem.IsLarge()       ? Copy
                  : StreamingPays(problem) ? CopyPastCaches
                                           : CopyFromMainMemory);
}

}  // namespace axial::internal
