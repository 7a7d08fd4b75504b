// Plans the scans.
#ifndef AXIAL_OPS_PLAN_SCAN_H_
#define AXIAL_OPS_PLAN_SCAN_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "axial/ops/options.h"
#include "axial/ops/plan/problem.h"
#include "axial/ops/shape/scan.h"

namespace axial::internal {

// A scan's workspace holds this many rows of state, and then staging for the
// values. Staging for the indices, or a threaded sum's totals, comes last.
inline constexpr int kScanStateRows = 3;
inline constexpr int64_t kScanTotalsBytes = 32 << 10;

inline void BuildScanLoops(const TensorSpec& input, Axis axis,
                           const TensorSpec& output, const TensorSpec* indices,
                           Problem& problem) {
  const auto strides = [&](int i) {
    return Offsets{0, ByteStride(output, i),
                   indices != nullptr ? ByteStride(*indices, i) : 0};
  };
  SplitComplex(problem);
  const int rank = input.rank();
  for (int i = rank - 1; i >= 0; --i) {
    Loop loop = {input.shape()[i],
                 axis ? strides(i) : strides(0) * problem.along.Count()};
    loop.stride.input = ByteStride(input, i);
    const bool scanned = !axis || i == WrapAxis(*axis, rank);
    (scanned ? problem.along : problem.across).Add(loop);
  }
  const auto same_steps = [](const Nest& nest) {
    return std::all_of(nest.begin(), nest.end(), [](const Loop& loop) {
      return loop.stride.input == loop.stride.output;
    });
  };
  problem.may_run_in_place = SizeOf(input.dtype()) == SizeOf(output.dtype()) &&
                             same_steps(problem.along) &&
                             same_steps(problem.across);

  Loop& line = problem.scan.line;
  line = {problem.length, problem.along[0].stride};
  // Such an input is first gathered into the output, and scanned there.
  if (problem.along.rank() > 1) line.stride.input = line.stride.output;
  if (problem.scan.reverse) line.Reverse(problem.origin);
}

inline void TileScan(Problem& problem) {
  const int64_t size = problem.has_indices ? 8 : SizeOf(problem.accumulator);
  const int64_t length = problem.length;
  const int64_t width = problem.across[0].extent;
  const int64_t stride = std::abs(problem.scan.line.stride.input);
  // Short lines are taken whole, as many as stay in the L1 cache.
  int64_t lines = std::max<int64_t>(
      HowManyFit(kTileBytes / 4, RoundUp(length, 2), kStagingBytes / size), 1);
  if (problem.form == Form::kRows) {
    const bool interleaved = problem.across[0].stride.input < stride;
    if (interleaved)
      lines = std::max(lines, std::min(width, kNarrowScanStride));
    // Adjacent rows stage only their ends, and share the calls for those.
    constexpr int64_t kCachedBytes = 128 << 10;
    if (problem.scan.line.stride.input == size &&
        problem.input.dtype == problem.output.dtype && !problem.has_indices)
      lines =
          std::max(lines, HowManyFit(kTileBytes, length, kCachedBytes / size));
    const int64_t state_bytes = size * problem.lanes();
    ChooseTile(std::min(lines, kTileBytes / state_bytes), state_bytes, problem);
  } else {
    const bool adjacent =
        problem.across[0].stride.input == SizeOf(problem.input.dtype);
    lines = std::max(lines, adjacent ? width : 2 * problem.lanes());
    // A wider tile's state spills from L1, which only pays against main memory.
    const int64_t most = problem.IsLarge() ? kStagingBytes : kTileBytes;
    ChooseTile(std::min(lines, most / size), size, problem);
  }
  const int64_t line_bytes =
      RoundUp(std::min(length, kStagingBytes), problem.lanes()) * size;
  // Short rows are staged twice, before and after the scan.
  const int64_t copies = problem.scan.short_rows ? 2 : 1;
  problem.staging_bytes =
      std::min(kStagingBytes, copies * Volume(problem.tile) * line_bytes);
  const int64_t extra = problem.has_indices          ? problem.staging_bytes
                        : problem.useful_workers > 1 ? kScanTotalsBytes
                                                     : 0;
  problem.workspace_bytes =
      kScanStateRows * problem.row_bytes + problem.staging_bytes + extra;
}

inline Status PrepareScan(ScanKind kind, const TensorSpec& input, Axis axis,
                          const TensorSpec& output, const TensorSpec* indices,
                          const ScanOptions& options, Problem& problem) {
  const std::string_view op = OpName(kind);
  AXIAL_RETURN_IF_ERROR(DescribeInput(op, input, problem));
  AxisSet scanned = 0;
  AXIAL_RETURN_IF_ERROR(CollectAxis(op, axis, input.shape(), scanned));
  AXIAL_RETURN_IF_ERROR(CheckScanDTypes(kind, input.dtype(), output.dtype()));
  problem.length = LineLength(input.shape(), scanned);
  const Shape& shape = axis ? input.shape() : Shape{problem.length};
  AXIAL_RETURN_IF_ERROR(
      DescribeOutput(op, "output", output, shape, problem.output));
  const bool extremum = kind == ScanKind::kMax || kind == ScanKind::kMin;
  if (indices != nullptr) {
    if (!extremum) {
      return Invalid(op, "indices is given, but must be null: only CumMax ",
                     "and CumMin have indices");
    }
    AXIAL_RETURN_IF_ERROR(
        CheckIndices(op, "indices", indices->dtype(), problem.length));
    AXIAL_RETURN_IF_ERROR(
        DescribeOutput(op, "indices", *indices, shape, problem.indices));
  }
  problem.has_indices = indices != nullptr;
  if (problem.output.footprint.empty()) return {};

  problem.minimum = kind == ScanKind::kMin;
  problem.last_tie = options.ties == Ties::kLast;
  problem.scan.exclusive = options.exclusive;
  problem.scan.reverse = options.reverse;
  BuildScanLoops(input, axis, output, indices, problem);
  problem.accumulator = kind == ScanKind::kLogSumExp
                            ? DType::kFloat64
                            : Widened(problem.output.dtype);
  // The other scans keep a serial loop's order.
  if (kind == ScanKind::kSum || extremum) {
    ChooseForm(problem.scan.line,
               problem.has_indices ? 2 * problem.lanes() : kLongestPacked + 1,
               kind == ScanKind::kSum && problem.accumulator == DType::kFloat32
                   ? kNarrowSumStride
                   : kNarrowScanStride,
               problem);
    problem.scan.short_rows = problem.form == Form::kRows &&
                              indices == nullptr &&
                              problem.length <= kScanPeriod * problem.lanes();
  }
  OrderLines(problem);
  TileScan(problem);
  return {};
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_SCAN_H_
