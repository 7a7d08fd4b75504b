// What the plans of the reductions and the arg-reductions share: how a line is
// cut into segments, and how those reach a kernel.
#ifndef AXIAL_OPS_PLAN_SEGMENTS_H_
#define AXIAL_OPS_PLAN_SEGMENTS_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "axial/ops/builtins.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/ops/plan/kernel_dtypes.h"
#include "axial/ops/plan/lines.h"
#include "axial/ops/plan/reduce_kernels.h"
#include "axial/ops/plan/workspace.h"
#include "axial/runtime/platform/cpu.h"

namespace axial::internal {

// The most that any column kernel holds in registers.
inline constexpr int64_t kWidestStripBytes = FactsOf(Isa::kAvx512).column_bytes;

// From here on, a search in one pass with a costlier end beats two passes.
inline constexpr int64_t kLongRowVectors = 12;
static_assert(kLongRowVectors >= kTreeVectors);

// A kernel reduces each segment of a line. Their results are merged, some at a
// time, into that of a span, and those of the spans into the line's.
struct Segmentation {
  // Each run of along[0] is cut into `per_run` segments of `segment` elements,
  // the last of which takes what is left.
  int64_t segment = 1;
  int64_t per_run = 1;
  int64_t segments = 1;
  int64_t spans = 1;
  // The segments whose results are merged at a time.
  int64_t merged = kMergeSegments;
  // If above 1, each line is spread over that many columns, which lie side by
  // side in memory. `along` then describes those, and the last few elements are
  // left over.
  int64_t spread = 1;
};

// How one pass over the lines reads them.
struct Reading {
  DType accumulator = DType::kFloat32;
  // The kernel's dtypes: the accumulator in its signedness, and what it reads.
  DType key = DType::kFloat32;
  DType from = DType::kFloat32;
  // For a full tile. A smaller piece may fall back on plain rows or columns.
  ReduceForm form = ReduceForm::kColumns;
  // Whether the kernel reads the tensor itself, and not a staged copy.
  bool direct = false;
  // Whether it does so in pieces that are first read in order.
  bool fetched = false;
};

struct SegmentsPlan : LinesPlan<2> {
  Segmentation cut;
  // Of the extremum kernels.
  uint64_t flip = 0;
  int64_t read_ahead = 0;

  // A row kernel may read a little past a staging buffer, so these come first.
  Slot<char> staging[2];
  // Each row has a value for each line of a tile. With indices, as many rows
  // for those follow the values' rows.
  RowSlot result_rows, segment_rows, span_rows;
};

// The rows for finishing a tile.
inline constexpr int kResultRows = 9;

// Two more than a merge takes, for the running total.
inline int64_t SegmentRows(const Segmentation& cut) {
  return cut.segments == 1 ? 0 : std::min(cut.segments, cut.merged) + 2;
}

inline void BuildReduceLoops(const TensorSpec& input, AxisSet reduced,
                             const TensorSpec& output, SegmentsPlan& plan) {
  SetDTypes(input.dtype(), output.dtype(), plan);
  const bool keeps_dims = output.rank() == input.rank();
  const bool empty = plan.length == 0;
  int next = output.rank() - 1;
  for (int axis = input.rank() - 1; axis >= 0; --axis) {
    Loop<2> loop = {input.shape()[axis], {empty ? 0 : ByteStride(input, axis)}};
    if (!Contains(reduced, axis)) {
      loop.stride[kOutput] = ByteStride(output, next--);
      plan.across.Add(loop);
      continue;
    }
    if (!empty) plan.along.Add(loop);
    if (keeps_dims) --next;
  }
}

// What a line's cuts depend on, besides its loops.
enum class Combining : uint8_t {
  kInPasses,  // A column kernel reads the input as it is, in passes.
  kSideBySide,
  kWithIndices
};

inline int64_t ColumnSegment(Combining combining, const Loop<2>& run) {
  if (combining == Combining::kInPasses) return kColumnSegment;
  if (std::abs(run.stride[kInput]) <= kNearStride) return kNearColumnSegment;
  return run.extent <= kShortColumn ? kShortColumn : kFarColumnSegment;
}

// An odd last segment is read after the others of a whole tile, which breaks
// the stream of memory. So a row of few segments leaves only a few vectors to
// it.
inline void ShortenLastSegment(int64_t length, int64_t lanes,
                               Segmentation& cut) {
  if (cut.per_run == 1 || cut.per_run > kMergeSegments ||
      cut.per_run * cut.segment == length)
    return;
  const int64_t equal = CeilDiv(length - lanes, cut.segment);
  cut.segment = RoundDown((length - lanes) / equal, lanes);
  cut.per_run = equal + 1;
}

// Cuts a line into segments and spans, by nothing but its own loops.
inline void CutLine(Combining combining, SegmentsPlan& plan) {
  const bool is_arg = combining == Combining::kWithIndices;
  const Loop<2> run = plan.along[0];
  const int64_t stride = std::abs(run.stride[kInput]);
  const int64_t lanes = plan.lanes();
  Segmentation& cut = plan.cut;
  // A row must fill most of a vector, and all of it to repay two passes.
  const int64_t most = std::max<int64_t>(lanes / 2, kLongestPacked) + 1;
  if (cut.spread == 1)
    ChooseForm(run, is_arg ? lanes : std::min(lanes, most), kNarrowStride,
               plan);
  int64_t span_segments = kMergeSegments;
  if (plan.form == Form::kRows) {
    const bool dense = stride == SizeOf(plan.input);
    cut.segment = lanes * (!dense   ? kGatheredSegmentVectors
                           : is_arg ? kArgSegmentVectors
                                    : kRowSegmentVectors);
    // What is left over must fill a vector, or it joins the last segment.
    cut.per_run = CeilDiv(run.extent - lanes + 1, cut.segment);
    if (dense) ShortenLastSegment(run.extent, lanes, cut);
    if (dense && !is_arg && cut.per_run >= kLongMergeSegments)
      cut.merged = kLongMergeSegments;
  } else {
    cut.segment = ColumnSegment(combining, run);
    cut.per_run = CeilDiv(run.extent, cut.segment);
    // Far rows are long, so that few of them are worth a thread.
    if (stride > kNearStride && cut.per_run > 1)
      span_segments = kMergeSegments * kFarColumnSegment / cut.segment;
  }
  cut.segments = cut.per_run;
  for (int i = 1; i < plan.along.rank(); ++i)
    cut.segments *= plan.along[i].extent;
  // A power of two, so that the usual thread counts share the spans evenly.
  while (cut.spans < kMaxSpans && cut.segments >= 2 * cut.spans * span_segments)
    cut.spans *= 2;
}

// Cuts the lines, tiles them and lays out the workspace.
inline void TileSegments(Combining combining, SegmentsPlan& plan) {
  CutLine(combining, plan);
  const Segmentation& cut = plan.cut;
  if (cut.spread == 1) OrderLines(plan);
  const int copies = combining == Combining::kWithIndices ? 2 : 1;
  const int64_t size = copies == 2 ? 8 : SizeOf(plan.accumulator);
  const int64_t segment_rows = copies * SegmentRows(cut);
  const int64_t span_rows = cut.spans == 1 ? 0 : copies * cut.spans;
  const int64_t rows = kResultRows + segment_rows + span_rows;
  const bool roomy =
      2 * kStagingBytes + rows * (kTileBytes + kVectorBytes) <= kMaxWorkspace;
  static_assert(kTileBytes <= kWidestColumnBytes);
  const int64_t line_bytes = size * cut.spread;
  int64_t lines =
      (roomy ? kTileBytes : kTileBytes / 2) >> TrailingZeros(line_bytes);
  // A row's last segment takes a call of its own, and should still be in cache.
  const Loop<2> run = plan.along[0];
  const bool one_call =
      cut.per_run == 1 || (cut.per_run <= kMergeSegments &&
                           cut.per_run * cut.segment == run.extent);
  if (plan.form == Form::kRows && !one_call &&
      std::abs(run.stride[kInput]) == SizeOf(plan.input)) {
    constexpr int64_t kCachedBytes = 512 << 10;
    lines = HowManyFit(lines, run.extent * SizeOf(plan.input), kCachedBytes);
  }
  const int64_t pitch = ChooseTile(lines, line_bytes, plan);
  const int64_t elements =
      Volume(plan.tile) * std::min(plan.length, kStagingBytes);
  for (Slot<char>& staging : plan.staging) {
    staging = plan.workspace.Reserve<char>(
        std::min(kStagingBytes, RoundUp(elements * size, kVectorBytes)));
  }
  plan.result_rows = plan.workspace.ReserveRows(kResultRows, pitch);
  plan.segment_rows = plan.workspace.ReserveRows(segment_rows, pitch);
  plan.span_rows = plan.workspace.ReserveRows(span_rows, pitch);
  // Rows are in order already, but some CPUs read them faster with hints.
  const MemoryFacts& memory = ActiveMemory();
  if (plan.operands.bytes_moved() >= memory.uncached_bytes)
    plan.read_ahead = memory.row_read_ahead;
}

// Which kernels an algorithm has, besides rows and columns of its accumulator.
struct KernelChoice {
  // Those read the plan's input as it is, though it must be converted.
  bool converts;
  bool wide_columns;
  bool packed;
};

// A strip of columns takes the rows of a page in turn, which hardware that
// follows one stream to a page cannot foresee.
inline bool MisleadsPrefetchers(const SegmentsPlan& plan, int64_t width) {
  const int64_t bytes = width * SizeOf(plan.input);
  const bool one_strip = bytes <= kVectorBytes || bytes == kWidestStripBytes;
  return !one_strip &&
         2 * std::abs(plan.along[0].stride[kInput]) <= kPageBytes &&
         plan.operands.bytes_moved() >= ActiveMemory().uncached_bytes;
}

// Whether strips would read too many rows side by side.
constexpr bool AreWide(int64_t length, int64_t width, DType key) {
  return length > kColumnPass && width * SizeOf(key) > kWidestStripBytes;
}

inline Reading ChooseReading(const SegmentsPlan& plan, DType accumulator,
                             DType key, const KernelChoice& has) {
  const bool rows = plan.form == Form::kRows;
  Reading reading = {accumulator, key, key,
                     rows ? ReduceForm::kRows : ReduceForm::kColumns};
  // The extremes of bytes are those of the bools that they stand for.
  const bool as_is =
      plan.input == accumulator || KeepsBits(plan.input, accumulator);
  const Loop<2> run = plan.along[0];
  const bool dense = rows ? run.stride[kInput] == SizeOf(plan.input)
                          : plan.HasDenseColumns(kInput, plan.input);
  if (!dense) {
    reading.direct = !rows && as_is && has.packed &&
                     ArePacked(plan, run, kInput, plan.input);
    if (reading.direct) reading.form = ReduceForm::kPacked;
    return reading;
  }
  reading.direct = as_is || has.converts;
  if (!as_is && has.converts) reading.from = plan.input;
  if (rows || !reading.direct) return reading;
  const int64_t width = plan.tile_width() * plan.cut.spread;
  if (has.wide_columns && AreWide(run.extent, width, key))
    reading.form = ReduceForm::kWideColumns;
  reading.fetched = MisleadsPrefetchers(plan, width);
  return reading;
}

// The strategies that both families have, in the order of their names' lists.
enum class SegmentStrategy : uint8_t {
  kRows,
  kStagedRows,
  kColumns,
  kStagedColumns,
  kFetchedColumns,
  kPacked,
  // Long rows of a search, or wide columns of a fold.
  kLarge
};

constexpr SegmentStrategy StrategyOf(const Reading& reading) {
  const ReduceForm form = reading.form;
  const bool rows = form == ReduceForm::kRows || form == ReduceForm::kLongRows;
  if (!reading.direct)
    return rows ? SegmentStrategy::kStagedRows
                : SegmentStrategy::kStagedColumns;
  if (reading.fetched) return SegmentStrategy::kFetchedColumns;
  if (form == ReduceForm::kRows) return SegmentStrategy::kRows;
  if (form == ReduceForm::kColumns) return SegmentStrategy::kColumns;
  return form == ReduceForm::kPacked ? SegmentStrategy::kPacked
                                     : SegmentStrategy::kLarge;
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_SEGMENTS_H_
