#include "axial/runtime/scan/run_scan.h"

#include <algorithm>

#include "axial/runtime/copy/convert.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/lines.h"
#include "axial/runtime/scan/short_rows.h"

namespace axial::internal {
namespace {

// Moves each line's elements one place on, dropping the last.
void ShiftInPlace(const ScanPlan& plan, const Block& lines, char* workspace) {
  const int64_t count = lines.extents[kAcross] * lines.extents[kAcross + 1];
  const int64_t chunk = plan.staging.count / (count * lines.size);
  for (int64_t end = lines.extents[kAlong] - 1; end > 0; end -= chunk) {
    const int64_t first = std::max<int64_t>(end - chunk, 0);
    const Block from = lines.Part(kAlong, first, end - first);
    const Block staged =
        StagingFor(from, LaneDim(plan), from.dtype, plan.staging.In(workspace));
    Copy(from, staged);
    Copy(staged, lines.Part(kAlong, first + 1, end - first));
  }
}

void ScanInclusively(const ScanMethod& method, const ScanPlan& plan,
                     ScanStrategy strategy, const Block& input,
                     const Block& output, const Block& indices,
                     const Workers& team) {
  if (strategy == ScanStrategy::kShortRows)
    return ScanShortRows(method, plan, input, output, team.workspace());
  // Taken from the last, reversed rows that alternate are one reversed run.
  if (strategy == ScanStrategy::kInterleavedRows && input.strides[kAlong] < 0 &&
      input.strides[kAcross] > 0 && input.extents[kAcross] > 1) {
    return ScanInclusively(method, plan, strategy, input.Reversed(kAcross),
                           output.Reversed(kAcross), indices, team);
  }
  const Scanner scanner(method, plan, strategy, input, output, indices);
  if (team.count() > 1) return method.share(scanner, team);
  scanner.Scan(0, input.extents[kAlong], team.workspace());
}

}  // namespace

void RunScan(const ScanMethod& method, const ScanPlan& plan,
             const Addresses& at, const Workers& workers) {
  if (plan.gathers) {
    ForEachCopyTile(plan.gather, {at.input(), plan.input},
                    {at.output(), plan.output}, workers, Convert);
  }
  const bool in_place = plan.gathers || at.input() == at.output();
  const ScanRoute& route = in_place ? plan.in_place : plan.apart;
  const int64_t length = plan.length;
  ForEachTileOfLines(
      plan, route.tile, workers,
      {/*writes_lines=*/length > 1, route.shares_lines},
      [&](const Tile<3>& tile, const Workers& team) {
        const auto lines = [&](const void* data, DType dtype, int operand) {
          return LinesOf(plan, tile, data, dtype, operand)
              .With(kAlong, length, plan.line.stride[operand]);
        };
        const Block output = lines(at.output(), plan.output, kOutput);
        const Block input =
            plan.gathers ? output : lines(at.input(), plan.input, kInput);
        // The last tile may have too few lines.
        if (route.strategy == ScanStrategy::kPacked &&
            input.extents[kAcross] >= plan.lanes()) {
          return Call(method.For(ScanForm::kPacked, plan),
                      input.Swapped(kAlong, kSegment),
                      output.Swapped(kAlong, kSegment));
        }
        const Block indices = plan.has_indices
                                  ? lines(at.output(1), plan.indices, kIndices)
                                  : output;
        if (!plan.exclusive) {
          return ScanInclusively(method, plan, route.strategy, input, output,
                                 indices, team);
        }
        if (length > 1) {
          if (in_place) ShiftInPlace(plan, input, team.workspace());
          ScanInclusively(method, plan, route.strategy,
                          input.Part(kAlong, in_place ? 1 : 0, length - 1),
                          output.Part(kAlong, 1, length - 1),
                          indices.Part(kAlong, 1, length - 1), team);
        }
        // Last, since short rows may run over into these.
        Fill(plan.identity, output.Part(kAlong, 0, 1));
        if (plan.has_indices) Fill(-1, indices.Part(kAlong, 0, 1));
      });
}

}  // namespace axial::internal
