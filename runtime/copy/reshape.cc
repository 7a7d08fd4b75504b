#include "axial/runtime/copy/reshape.h"

#include <algorithm>

#include "axial/runtime/copy/execute_copy.h"

namespace axial::internal {
namespace {

// The rest of the innermost loop, from element `position` of `nest`.
Block RunAt(const void* data, DType dtype, const Nest<2>& nest, int operand,
            int64_t position) {
  const Loop<2> inner = nest[0];
  Block run(data, dtype, {inner.extent - position % inner.extent, 1, 1, 1},
            {inner.stride[operand], 0, 0, 0});
  run.data += nest.OffsetOf(position)[operand];
  return run;
}

}  // namespace

void ExecuteReshapeCopy(const CopyPlan& plan, const Addresses& at,
                        const Workers& workers) {
  if (plan.how != CopyStrategy::kRunByRun)
    return CopyEveryTile(plan, at, workers);
  const DType dtype = plan.input;
  workers.Share(plan.inner.Count(), [&](int64_t first, int64_t end,
                                        char* /*workspace*/) {
    while (first < end) {
      const Block from = RunAt(at.input(), dtype, plan.inner, kInput, first);
      const Block to =
          RunAt(at.output(), dtype, plan.tiles.nest, kOutput, first);
      const int64_t count = std::min(
          {from.extents[0], to.extents[0], end - first, kStagingBytes});
      Copy(from.Part(0, 0, count), to.Part(0, 0, count));
      first += count;
    }
  });
}

}  // namespace axial::internal
