#include "axial/runtime/scan/run_scan.h"

#include <algorithm>

#include "axial/ops/plan/copy.h"
#include "axial/runtime/copy/convert.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/lines.h"
#include "axial/runtime/scan/short_rows.h"

namespace axial::internal {
namespace {

// Casts a flattened input that no one stride walks into the output.
void Gather(const Problem& problem, const Addresses& at,
            const Workers& workers) {
  Nest nest = problem.across;
  for (const Loop& loop : problem.along) nest.Add(loop);
  Offsets origin = {};
  const Quad tile = ArrangeCopy(SizeOf(problem.input.dtype),
                                SizeOf(problem.output.dtype), nest, origin);
  ForEachCopyTile(problem, nest, origin, tile, at, workers, Convert);
}

// Moves each line's elements one place on, dropping the last.
void ShiftInPlace(const Problem& problem, const Block& lines, char* workspace) {
  const int64_t count = lines.extents[kAcross] * lines.extents[kAcross + 1];
  const int64_t chunk = problem.staging_bytes / (count * lines.size);
  for (int64_t end = lines.extents[kAlong] - 1; end > 0; end -= chunk) {
    const int64_t first = std::max<int64_t>(end - chunk, 0);
    const Block from = lines.Part(kAlong, first, end - first);
    const Block staged = StagingFor(from, LaneDim(problem), from.dtype,
                                    StagingOf(problem, workspace));
    Copy(from, staged);
    Copy(staged, lines.Part(kAlong, first + 1, end - first));
  }
}

// Whether the packed kernel takes every tile that has enough lines.
bool TakesPacked(const ScanMethod& method, const Problem& problem,
                 const Addresses& at) {
  const auto packed = [&](const TensorFacts& tensor, Operand operand) {
    const int64_t size = SizeOf(tensor.dtype);
    return problem.scan.line.stride.*operand == size &&
           problem.across[0].stride.*operand == problem.length * size;
  };
  return problem.length <= kLongestPacked && method.packed != nullptr &&
         problem.length >= 2 && !problem.scan.exclusive &&
         at.input != at.output && problem.along.rank() == 1 &&
         packed(problem.input, &Offsets::input) &&
         packed(problem.output, &Offsets::output) &&
         KeepsBits(problem.input.dtype, method.dtype) &&
         KeepsBits(method.dtype, problem.output.dtype);
}

void ScanInclusively(const ScanMethod& method, const Problem& problem,
                     const Block& input, const Block& output,
                     const Block& indices, const Workers& team) {
  if (problem.scan.short_rows)
    return ScanShortRows(method, problem, input, output, team.workspace());
  // Taken from the last, reversed rows that alternate are one reversed run.
  const bool mirrors =
      method.interleaved != nullptr && input.strides[kAlong] < 0;
  if (mirrors && input.strides[kAcross] > 0 && input.extents[kAcross] > 1) {
    return ScanInclusively(method, problem, input.Reversed(kAcross),
                           output.Reversed(kAcross), indices, team);
  }
  const Scanner scanner(method, problem, input, output, indices);
  if (team.count() > 1) return method.share(scanner, team);
  scanner.Scan(0, input.extents[kAlong], team.workspace());
}

}  // namespace

void RunScan(const ScanMethod& method, const Problem& problem,
             const Addresses& at, const Workers& workers) {
  const bool gathered = problem.along.rank() > 1;
  if (gathered) Gather(problem, at, workers);
  const int64_t length = problem.length;
  const bool packed = TakesPacked(method, problem, at);
  const bool stateless = packed || problem.scan.short_rows;
  // The staging that a shift goes through has room only for the plan's tile.
  const bool shifts =
      problem.scan.exclusive && (gathered || at.input == at.output);
  ForEachTileOfLines(
      problem, stateless && !shifts ? StatelessTile(problem) : problem.tile,
      workers, method.share != nullptr && !stateless,
      [&](const Tile& tile, const Workers& team) {
        const auto lines = [&](const void* data, const TensorFacts& facts,
                               Operand operand) {
          return LinesOf(problem, tile, data, facts.dtype, operand)
              .With(kAlong, length, problem.scan.line.stride.*operand);
        };
        const Block output = lines(at.output, problem.output, &Offsets::output);
        const Block input =
            gathered ? output : lines(at.input, problem.input, &Offsets::input);
        if (packed && IsPacked(problem, input) && output.IsReachable()) {
          return Call(method.packed, input.Swapped(kAlong, kSegment),
                      output.Swapped(kAlong, kSegment));
        }
        const Block indices =
            problem.has_indices
                ? lines(at.indices, problem.indices, &Offsets::indices)
                : output;
        if (!problem.scan.exclusive)
          return ScanInclusively(method, problem, input, output, indices, team);
        if (length > 1) {
          const bool in_place = input.data == output.data;
          if (in_place) ShiftInPlace(problem, input, team.workspace());
          ScanInclusively(method, problem,
                          input.Part(kAlong, in_place ? 1 : 0, length - 1),
                          output.Part(kAlong, 1, length - 1),
                          indices.Part(kAlong, 1, length - 1), team);
        }
        // Last, since short rows may run over into these.
        Fill(method.identity, output.Part(kAlong, 0, 1));
        if (problem.has_indices) Fill(-1, indices.Part(kAlong, 0, 1));
      });
}

}  // namespace axial::internal
