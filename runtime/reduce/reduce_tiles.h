// What every executor of a reduction does around the work on one tile.
#ifndef AXIAL_RUNTIME_REDUCE_REDUCE_TILES_H_
#define AXIAL_RUNTIME_REDUCE_REDUCE_TILES_H_

#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/reduce.h"
#include "axial/runtime/block.h"
#include "axial/runtime/copy/cast.h"
#include "axial/runtime/lines.h"
#include "axial/runtime/reduce/fold.h"
#include "axial/runtime/reduce/segmented_lines.h"

namespace axial::internal {

// Calls `reduce(lines, output, team)` for each tile, unless the op is one call
// of a kernel or has nothing to reduce.
template <typename Reduce>
void ReduceTiles(const ReducePlan& plan, const Addresses& at,
                 const Workers& workers, FindFold* find, const Reduce& reduce) {
  if (const Reading& reading = plan.reading; plan.is_one_call) {
    return Call(find(plan.recipe.fold, reading.form, reading.from, reading.key),
                WholeInput(plan, at), WholeOutput(plan, at), {plan.flip});
  }
  ForEachTileOfLines(
      plan, plan.tile, workers, {/*writes_lines=*/false, plan.cut.spans > 1},
      [&](const Tile<2>& tile, const Workers& team) {
        const Block output =
            LinesOf(plan, tile, at.output(), plan.output, kOutput);
        if (plan.length == 0) return Fill(plan.recipe.of_nothing, output);
        reduce(SegmentedLines(
                   plan, LinesOf(plan, tile, at.input(), plan.input, kInput)),
               output, team);
      });
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_REDUCE_REDUCE_TILES_H_
