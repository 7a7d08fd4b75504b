// Plans the reductions and the arg-reductions.
#ifndef AXIAL_OPS_PLAN_REDUCE_H_
#define AXIAL_OPS_PLAN_REDUCE_H_

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "axial/ops/options.h"
#include "axial/ops/plan/problem.h"
#include "axial/ops/shape/arg.h"
#include "axial/ops/shape/reduce.h"

namespace axial::internal {

// A reduction's workspace holds two staging buffers, and then rows: these for
// finishing, some for the segments, and one for each span. An arg-reduction has
// the latter two kinds twice, for values and for indices.
inline constexpr int kResultRows = 9;

// Two more than a merge takes, for the running total.
inline int64_t SegmentRows(const Problem& problem) {
  const int64_t segments = problem.fold.segments;
  return segments == 1 ? 0 : std::min(segments, problem.fold.merged) + 2;
}

inline int64_t SpanRows(const Problem& problem) {
  return problem.fold.spans == 1 ? 0 : problem.fold.spans;
}

constexpr DType ReduceAccumulator(ReduceKind kind, DType output) {
  if (kind == ReduceKind::kMax || kind == ReduceKind::kMin || IsLogical(kind))
    return output;
  const bool divides = kind == ReduceKind::kMean || kind == ReduceKind::kL2;
  return divides && !IsFloat(output) ? DType::kFloat64 : Widened(output);
}

inline void BuildReduceLoops(const TensorSpec& input, AxisSet reduced,
                             const TensorSpec& output, Problem& problem) {
  SplitComplex(problem);
  const bool keeps_dims = output.rank() == input.rank();
  const bool empty = problem.length == 0;
  int next = output.rank() - 1;
  for (int axis = input.rank() - 1; axis >= 0; --axis) {
    Loop loop = {input.shape()[axis],
                 {empty ? 0 : ByteStride(input, axis), 0, 0}};
    if (!Contains(reduced, axis)) {
      loop.stride.output = ByteStride(output, next--);
      problem.across.Add(loop);
      continue;
    }
    if (!empty) problem.along.Add(loop);
    if (keeps_dims) --next;
  }
}

// A few long columns with no gaps, such as an image's channels, become many.
// They must be the `trailing` axes, since a batch may not change the order.
inline void DealNarrowColumns(int64_t trailing, Problem& problem) {
  const Loop line = problem.along[0];
  const int64_t size = SizeOf(problem.input.dtype);
  const int64_t hands = problem.lanes();
  if (problem.along.rank() > 1 || line.extent < kMinGatheredVectors * hands)
    return;
  const Loop columns = problem.across[0];
  if (trailing < 2 || trailing > kMostDealtColumns ||
      columns.stride.input != size || columns.extent % trailing != 0 ||
      line.stride.input != trailing * size) {
    return;
  }
  // Overlapping windows make a batch continue the columns.
  problem.across.SplitInnermost(trailing);
  problem.fold.hands = hands;

  problem.along = {};
  problem.along.Add({line.extent / hands, line.stride * hands});
}

// Whether a column kernel reads the input as it is, in passes.
inline bool ReadsInPasses(const Problem& problem) {
  const DType input = problem.input.dtype;
  const ReduceKind kind = problem.fold.kind;
  if (kind == ReduceKind::kProd || kind == ReduceKind::kLogSumExp) return false;
  const bool widens = IsFloat(input) && Widened(input) == problem.accumulator &&
                      (kind == ReduceKind::kSum || kind == ReduceKind::kMean);
  return input == problem.accumulator || widens;
}

inline int64_t ColumnSegment(bool is_arg, const Problem& problem) {
  if (!is_arg && ReadsInPasses(problem)) return kColumnSegment;
  const Loop run = problem.along[0];
  if (std::abs(run.stride.input) <= kNearStride) return kNearColumnSegment;
  return run.extent <= kShortColumn ? kShortColumn : kFarColumnSegment;
}

// An odd last segment is read after the others of a whole tile, which breaks
// the stream of memory. So a row of few segments leaves only a few vectors to
// it.
inline void ShortenLastSegment(Problem& problem) {
  auto& fold = problem.fold;
  const int64_t length = problem.along[0].extent;
  if (fold.per_run == 1 || fold.per_run > kMergeSegments ||
      fold.per_run * fold.segment == length)
    return;
  const int64_t lanes = problem.lanes();
  const int64_t equal = CeilDiv(length - lanes, fold.segment);
  fold.segment = RoundDown((length - lanes) / equal, lanes);
  fold.per_run = equal + 1;
}

// Cuts a line into segments and spans, by nothing but its own loops.
inline void CutLine(bool is_arg, Problem& problem) {
  const Loop run = problem.along[0];
  const int64_t lanes = problem.lanes();
  auto& fold = problem.fold;
  // A row must fill most of a vector, and all of it to repay two passes.
  const int64_t most = std::max<int64_t>(lanes / 2, kLongestPacked) + 1;
  if (fold.hands == 1)
    ChooseForm(run, is_arg ? lanes : std::min(lanes, most), kNarrowStride,
               problem);
  int64_t span_segments = kMergeSegments;
  if (problem.form == Form::kRows) {
    const bool dense =
        std::abs(run.stride.input) == SizeOf(problem.input.dtype);
    fold.segment = lanes * (!dense   ? kGatheredSegmentVectors
                            : is_arg ? kArgSegmentVectors
                                     : kRowSegmentVectors);
    // What is left over must fill a vector, or it joins the last segment.
    fold.per_run = CeilDiv(run.extent - lanes + 1, fold.segment);
    if (dense) ShortenLastSegment(problem);
    if (dense && !is_arg && fold.per_run >= kLongMergeSegments)
      fold.merged = kLongMergeSegments;
  } else {
    fold.segment = ColumnSegment(is_arg, problem);
    fold.per_run = CeilDiv(run.extent, fold.segment);
    // Far rows are long, so that few of them are worth a thread.
    if (std::abs(run.stride.input) > kNearStride && fold.per_run > 1)
      span_segments = kMergeSegments * kFarColumnSegment / fold.segment;
  }
  fold.segments = fold.per_run;
  for (int i = 1; i < problem.along.rank(); ++i) {
    fold.segments *= problem.along[i].extent;
  }
  // A power of two, so that the usual thread counts share the spans evenly.
  while (fold.spans < kMaxSpans &&
         fold.segments >= 2 * fold.spans * span_segments) {
    fold.spans *= 2;
  }
}

// `planes` is 2 if each value comes with an index.
inline void TileReduce(int planes, Problem& problem) {
  CutLine(/*is_arg=*/planes == 2, problem);
  if (problem.fold.hands == 1) OrderLines(problem);
  const int64_t size = planes == 2 ? 8 : SizeOf(problem.accumulator);
  const int64_t rows =
      kResultRows + planes * (SegmentRows(problem) + SpanRows(problem));
  const bool roomy =
      2 * kStagingBytes + rows * (kTileBytes + kVectorBytes) <= kMaxWorkspace;
  static_assert(kTileBytes <= kWidestColumnBytes);
  const int64_t row_limit = roomy ? kTileBytes : kTileBytes / 2;
  const int64_t line_bytes = size * problem.fold.hands;
  int64_t lines = row_limit >> __builtin_ctzll(line_bytes);
  // A row's last segment takes a call of its own, and should still be in cache.
  const auto& fold = problem.fold;
  const bool one_call = fold.per_run == 1 || (fold.per_run <= kMergeSegments &&
                                              fold.per_run * fold.segment ==
                                                  problem.along[0].extent);
  if (problem.form == Form::kRows && !one_call &&
      std::abs(problem.along[0].stride.input) == SizeOf(problem.input.dtype)) {
    constexpr int64_t kCachedBytes = 512 << 10;
    lines =
        HowManyFit(lines, problem.along[0].extent * SizeOf(problem.input.dtype),
                   kCachedBytes);
  }
  ChooseTile(lines, line_bytes, problem);
  const int64_t elements =
      Volume(problem.tile) * std::min(problem.length, kStagingBytes);
  problem.staging_bytes =
      std::min(kStagingBytes, RoundUp(elements * size, kVectorBytes));
  problem.workspace_bytes =
      2 * problem.staging_bytes + rows * problem.row_bytes;
}

inline Status PrepareReduce(ReduceKind kind, const TensorSpec& input,
                            const Axes& axes, const TensorSpec& output,
                            KeepDims keep_dims, Problem& problem) {
  const std::string_view op = OpName(kind);
  AXIAL_RETURN_IF_ERROR(DescribeInput(op, input, problem));
  AxisSet reduced = 0;
  AXIAL_RETURN_IF_ERROR(CollectReducedAxes(op, axes, input.shape(), reduced));
  AXIAL_RETURN_IF_ERROR(CheckReduceDTypes(kind, input.dtype(), output.dtype()));
  problem.length = LineLength(input.shape(), reduced);
  if (kind == ReduceKind::kMean && IsInteger(output.dtype())) {
    AXIAL_RETURN_IF_ERROR(CheckNotEmpty(op, input.shape(), reduced));
  }
  AXIAL_RETURN_IF_ERROR(DescribeOutput(
      op, "output", output, ReducedShape(input.shape(), reduced, keep_dims),
      problem.output));
  if (problem.output.footprint.empty()) return {};

  problem.fold.kind = kind;
  problem.minimum = kind == ReduceKind::kMin || kind == ReduceKind::kAll;
  BuildReduceLoops(input, reduced, output, problem);
  problem.accumulator = ReduceAccumulator(kind, problem.output.dtype);
  // A float product may be redone in a serial loop's order.
  if (kind != ReduceKind::kProd || !IsFloat(problem.accumulator)) {
    problem.along.FollowMemory(&Offsets::input, problem.origin);
    // LogSumExp has a maximum for each line, not for each part of one.
    if (kind != ReduceKind::kLogSumExp && reduced != 0) {
      const AxisSet trailing = ~EveryAxis(64 - __builtin_clzll(reduced));
      DealNarrowColumns(LineLength(input.shape(), trailing) *
                            (IsComplex(input.dtype()) ? 2 : 1),
                        problem);
    }
  }
  TileReduce(/*planes=*/1, problem);
  return {};
}

inline Status PrepareArg(ArgKind kind, const TensorSpec& input, Axis axis,
                         const TensorSpec& output, const ArgOptions& options,
                         Problem& problem) {
  const std::string_view op = OpName(kind);
  AXIAL_RETURN_IF_ERROR(DescribeInput(op, input, problem));
  AxisSet reduced = 0;
  AXIAL_RETURN_IF_ERROR(CollectAxis(op, axis, input.shape(), reduced));
  AXIAL_RETURN_IF_ERROR(CheckRealDType(op, "input", input.dtype()));
  AXIAL_RETURN_IF_ERROR(CheckNotEmpty(op, input.shape(), reduced));
  problem.length = LineLength(input.shape(), reduced);
  AXIAL_RETURN_IF_ERROR(
      CheckIndices(op, "output", output.dtype(), problem.length));
  AXIAL_RETURN_IF_ERROR(DescribeOutput(
      op, "output", output,
      ReducedShape(input.shape(), reduced, options.keep_dims), problem.output));
  if (problem.output.footprint.empty()) return {};

  problem.minimum = kind == ArgKind::kMin;
  problem.last_tie = options.ties == Ties::kLast;
  problem.accumulator =
      IsFloat(input.dtype()) ? Widened(input.dtype()) : input.dtype();
  BuildReduceLoops(input, reduced, output, problem);
  TileReduce(/*planes=*/2, problem);
  return {};
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_REDUCE_H_
