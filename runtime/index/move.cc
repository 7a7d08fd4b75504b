#include "axial/runtime/index/move.h"

#include "axial/generators/index/mirror.h"
#include "axial/generators/index/pick.h"
#include "axial/runtime/copy/boxes.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/copy/pick.h"
#include "axial/runtime/index/runs.h"
#include "axial/runtime/kernel.h"

namespace axial::internal {
namespace {

// Some of these fall back for a last tile or band that is too short.

void MoveMirrored(const Block& from, const Block& to) {
  if (to.extents[1] < kLeastMirroredPixels) return MoveRuns(from, to);
  const int size = static_cast<int>(to.strides[1]) / kMirroredChannels;
  const DType word = IntegerType(size, /*is_signed=*/false);
  const auto pixels = [&](const Block& block) {
    return Block(block.data, word, block.extents, block.strides)
        .With(0, kMirroredChannels, size);
  };
  Call(MirrorKernel(MirrorForm::kPixels, word, word), pixels(from).Reversed(1),
       pixels(to));
}

void MoveReversed(const Block& from, const Block& to) {
  const int64_t bytes = to.extents[0] * to.size;
  if (to.extents[0] == 1) return Copy(from, to);
  CopyArguments hints = {-BytesAhead(), BytesAhead()};
  // A short row is soon used up, so it asks for the same place in a later one.
  if (hints.write_ahead != 0 && bytes <= kStagingBytes)
    hints.read_ahead = CeilDiv(hints.write_ahead, bytes) * from.strides[1];
  const DType word = IntegerType(to.size, /*is_signed=*/false);
  Call(PickKernel(PickForm::kReversed, word, word), from, to, hints);
}

void MoveSpaced(const Block& from, const Block& to) {
  const DType word = IntegerType(to.size, /*is_signed=*/false);
  Call(PickKernel(PickForm::kSpaced, word, word), from, to);
}

void MoveSwapped(const Block& from, const Block& to) {
  if (to.extents[0] < kMirroredChannels || to.extents[1] < kLeastMirroredPixels)
    return Copy(from, to);
  const DType word = IntegerType(to.size, /*is_signed=*/false);
  Call(MirrorKernel(MirrorForm::kChannels, word, word), from.Reversed(0), to);
}

}  // namespace

TileMover MoverFor(const Move& move) {
  switch (move.how) {
    case MoveStrategy::kRuns:
      return MoveRuns;
    case MoveStrategy::kLongRuns:
      return MoveLongRuns;
    case MoveStrategy::kFetchedRuns:
      return MoveFetchedRuns;
    case MoveStrategy::kMirrored:
      return MoveMirrored;
    case MoveStrategy::kSwapped:
      return MoveSwapped;
    case MoveStrategy::kReversed:
      return MoveReversed;
    case MoveStrategy::kSpaced:
      return MoveSpaced;
    case MoveStrategy::kEveryNth:
      return CopyEveryNth;
    default:
      return MoverFor(move.copy);
  }
}

void ExecuteMove(const MovePlan& plan, const Addresses& at,
                 const Workers& workers) {
  const Move& move = plan.move;
  const CopyEnd input = {at.input(), move.item};
  const CopyEnd output = {at.output(), move.item};
  if (move.copy == CopyStrategy::kStreamedBoxes)
    return StreamBoxes(move.tiles, plan.boxes, input, output, workers);
  ForEachCopyTile(move.tiles, input, output, workers, MoverFor(move));
}

}  // namespace axial::internal
