// Carries out a Move, and is the executor of the ops that are just one.
#ifndef AXIAL_RUNTIME_INDEX_MOVE_H_
#define AXIAL_RUNTIME_INDEX_MOVE_H_

#include "axial/ops/plan/move.h"
#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/rearrange.h"
#include "axial/runtime/block.h"
#include "axial/runtime/copy/execute_copy.h"

namespace axial::internal {

// What moves a tile of `move`, or any other block of its loops.
TileMover MoverFor(const Move& move);

// The block of `extents` that starts `offset` bytes into one tensor of `move`.
inline Block BlockOf(const Move& move, int operand, const void* data,
                     int64_t offset, const Quad& extents) {
  const Nest<2>& nest = move.tiles.nest;
  return {static_cast<const char*>(data) + move.tiles.origin[operand] + offset,
          move.item,
          extents,
          {nest[0].stride[operand], nest[1].stride[operand],
           nest[2].stride[operand], nest[3].stride[operand]}};
}

ExecutorOf<MovePlan> ExecuteMove;
inline constexpr Executor kMoveExecutor = ExecuteAs<MovePlan, ExecuteMove>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_INDEX_MOVE_H_
