#include "axial/runtime/index/move.h"

#include "axial/generators/index/mirror.h"
#include "axial/runtime/copy/boxes.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/copy/pick.h"
#include "axial/runtime/index/runs.h"
#include "axial/runtime/kernel.h"

namespace axial::internal {
namespace {

void MoveMirrored(const Block& from, const Block& to) {
  // The last tile of a row may be short.
  if (to.extents[1] < kLeastMirroredPixels) return MoveRuns(from, to);
  const int size = static_cast<int>(to.strides[1]) / kMirroredChannels;
  const DType word = IntegerType(size, /*is_signed=*/false);
  const auto pixels = [&](const Block& block) {
    return Block(block.data, word, block.extents, block.strides)
        .With(0, kMirroredChannels, size);
  };
  Call(MirrorKernel(word, word), pixels(from).Reversed(1), pixels(to));
}

}  // namespace

TileMover MoverFor(const Move& move) {
  switch (move.how) {
    case MoveStrategy::kRuns:
      return MoveRuns;
    case MoveStrategy::kLongRuns:
      return MoveLongRuns;
    case MoveStrategy::kMirrored:
      return MoveMirrored;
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
