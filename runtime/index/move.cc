#include "axial/runtime/index/move.h"

#include "axial/generators/index/every_nth.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/index/runs.h"
#include "axial/runtime/kernel.h"

namespace axial::internal {
namespace {

void MoveEveryNth(const Block& from, const Block& to) {
  const DType word = IntegerType(from.size, /*is_signed=*/false);
  Call(EveryNthKernel(word, word), from, to);
}

}  // namespace

TileMover MoverFor(const Move& move) {
  switch (move.how) {
    case MoveStrategy::kRuns:
      return MoveRuns;
    case MoveStrategy::kEveryNth:
      return MoveEveryNth;
    default:
      return MoverFor(move.copy);
  }
}

void ExecuteMove(const MovePlan& plan, const Addresses& at,
                 const Workers& workers) {
  const Move& move = plan.move;
  ForEachCopyTile(move.tiles, {at.input(), move.item}, {at.output(), move.item},
                  workers, MoverFor(move));
}

}  // namespace axial::internal
