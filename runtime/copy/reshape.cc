// ReshapeCopy.
#include <algorithm>

#include "axial/runtime/copy/copy.h"

namespace axial::internal {
namespace {

// The rest of the innermost loop, from element `position` of `nest`.
Block RunAt(const void* data, DType dtype, const Nest& nest, Operand operand,
            int64_t position) {
  const Loop inner = nest[0];
  Block run(data, dtype, {inner.extent - position % inner.extent, 1, 1, 1},
            {inner.stride.*operand, 0, 0, 0});
  run.data += nest.OffsetOf(position).*operand;
  return run;
}

}  // namespace

void ExecuteReshapeCopy(const Problem& problem, const Addresses& at,
                        const Workers& workers) {
  if (problem.along.rank() == 0) return ExecuteCopy(problem, at, workers);
  const DType dtype = problem.input.dtype;
  workers.Share(
      problem.length, [&](int64_t first, int64_t end, char* /*workspace*/) {
        while (first < end) {
          const Block from =
              RunAt(at.input, dtype, problem.along, &Offsets::input, first);
          const Block to =
              RunAt(at.output, dtype, problem.across, &Offsets::output, first);
          const int64_t count = std::min(
              {from.extents[0], to.extents[0], end - first, kStagingBytes});
          Copy(from.Part(0, 0, count), to.Part(0, 0, count));
          first += count;
        }
      });
}

}  // namespace axial::internal
