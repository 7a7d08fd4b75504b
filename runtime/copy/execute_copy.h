// Copies whole tensors, with care for those that are too large for the caches.
#ifndef AXIAL_RUNTIME_COPY_EXECUTE_COPY_H_
#define AXIAL_RUNTIME_COPY_EXECUTE_COPY_H_

#include "axial/ops/plan/copy.h"
#include "axial/ops/plan/copy_tiles.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/workers.h"

namespace axial::internal {

template <typename Move>
void ForEachCopyTile(const CopyPlan& plan, const Addresses& at,
                     const Workers& workers, const Move& move) {
  ForEachCopyTile(plan.tiles, {at.input(), plan.input},
                  {at.output(), plan.output}, workers, move);
}

// What moves a tile, for any strategy that ChooseCopy gives.
using TileMover = void (*)(const Block& from, const Block& to);
TileMover MoverFor(CopyStrategy strategy);

// For any strategy that ChooseWholeCopy gives.
void CopyEveryTile(const CopyPlan& plan, const Addresses& at,
                   const Workers& workers);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_COPY_EXECUTE_COPY_H_
