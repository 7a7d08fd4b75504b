#include "axial/runtime/copy/execute_copy.h"

#include <algorithm>

#include "axial/runtime/copy/boxes.h"
#include "axial/runtime/platform/stream.h"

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

Quad MatrixOf(const Block& block) {
  return {block.extents[0], block.extents[1], 1, 1};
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
void StreamMatrices(const Block& from, const Block& to) {
  const Quad matrix = MatrixOf(to);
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
void CopyFetchedMatrices(const Block& from, const Block& to) {
  const int64_t room = kFetchedCopyBytes / to.size;
  const Quad matrix = MatrixOf(to);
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

}  // namespace

TileMover MoverFor(CopyStrategy strategy) {
  switch (strategy) {
    case CopyStrategy::kFetchedMatrices:
      return CopyFetchedMatrices;
    case CopyStrategy::kStreamedRuns:
      return StreamRuns;
    case CopyStrategy::kStreamedMatrices:
      return StreamMatrices;
    case CopyStrategy::kCachedBoxes:
      return CopyBox;
    default:
      return Copy;
  }
}

void CopyEveryTile(const CopyPlan& plan, const Addresses& at,
                   const Workers& workers) {
  if (plan.how != CopyStrategy::kStreamedBoxes)
    return ForEachCopyTile(plan, at, workers, MoverFor(plan.how));
  StreamBoxes(plan.tiles, plan.boxes, {at.input(), plan.input},
              {at.output(), plan.output}, workers);
}

}  // namespace axial::internal
