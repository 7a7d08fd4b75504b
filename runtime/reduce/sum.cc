#include "axial/generators/reduce/sum.h"

#include "axial/runtime/reduce/fold.h"
#include "axial/runtime/reduce/reduce.h"
#include "axial/runtime/reduce/reduce_tiles.h"

namespace axial::internal {

void ExecuteSum(const ReducePlan& plan, const Addresses& at,
                const Workers& workers) {
  ReduceTiles(plan, at, workers, SumKernel,
              [&](const SegmentedLines& lines, const Block& output,
                  const Workers& team) {
                FoldInto(lines, {SumKernel, ReduceKind::kSum, plan.reading},
                         output, team);
              });
}

}  // namespace axial::internal
