// What the plans of the reductions and the arg-reductions share: how a line is
// cut into segments, and how those reach a kernel.
#ifndef AXIAL_OPS_PLAN_SEGMENTS_H_
#define AXIAL_OPS_PLAN_SEGMENTS_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>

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

// The bools that the first look for a line's answer reads. Each later look, and
// at last the whole line, is at least kProbeGrowth times as long.
inline constexpr int64_t kFirstProbe = kVectorBytes;
inline constexpr int64_t kProbeGrowth = 16;
inline constexpr int64_t kLongestProbe = kFirstProbe * kProbeGrowth;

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
  // What staging makes of the elements.
  DType staged = DType::kFloat32;
  // For a full tile. A smaller piece may fall back on plain rows or columns.
  ReduceForm form = ReduceForm::kColumns;
  // Whether the kernel reads the tensor itself, and not a staged copy.
  bool direct = false;
  // As in FoldArguments.
  int64_t read_ahead = 0;
};

struct SegmentsPlan : LinesPlan<2> {
  // The least that a row kernel reads.
  int64_t row_lanes() const {
    return sums_bytes ? kVectorBytes / ByteSumLaneSize(input == DType::kBool)
                      : lanes();
  }

  Segmentation cut;
  // Whether the kernels add bytes in narrow lanes, and widen only their sums.
  bool sums_bytes = false;
  // As in FoldArguments.
  uint64_t flip = 0;
  // The bool that settles a line's result, so that the rest need not be read.
  std::optional<bool> answer;
  // Whether to look for that at the start of each line first.
  bool probes = false;
  // Whether one call of a kernel is the whole op, which spares a small one most
  // of its time.
  bool is_one_call = false;

  // A row kernel may read a little past a staging buffer, so these come first.
  Slot<char> staging[2];
  // Each row has a value for each line of a tile. With indices, as many rows
  // for those follow the values' rows.
  RowSlot result_rows, segment_rows, span_rows;
};

// The rows for finishing a tile.
inline constexpr int kResultRows = 9;

// See Segmentation::spread.
inline void SpreadLines(int64_t spread, SegmentsPlan& plan) {
  const Loop<2> line = plan.along[0];
  plan.cut.spread = spread;
  plan.along = {};
  plan.along.Add({line.extent / spread, line.stride * spread});
}

// Two more than a merge takes, for the running total.
inline int64_t SegmentRows(const Segmentation& cut) {
  if (cut.segments == 1) return 0;
  return std::min(CeilDiv(cut.segments, cut.spans), cut.merged) + 2;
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
  // Like kInPasses, but nothing rounds.
  kInAnyOrder,
  kWithIndices
};

inline int64_t ColumnSegment(Combining combining, const SegmentsPlan& plan) {
  const auto adjacent = [&](const Loop<2>& loop) {
    return std::abs(loop.stride[kInput]) == SizeOf(plan.input);
  };
  // Where the order changes nothing, the cuts may follow the layout.
  const bool follows_layout = combining == Combining::kInAnyOrder ||
                              combining == Combining::kWithIndices;
  if (combining == Combining::kInPasses ||
      (follows_layout &&
       std::any_of(plan.across.begin(), plan.across.end(), adjacent))) {
    return kColumnSegment;
  }
  const Loop<2> run = plan.along[0];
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
  const int64_t lanes = plan.row_lanes();
  Segmentation& cut = plan.cut;
  // A row must fill most of a vector, and all of it to repay two passes.
  const int64_t most = std::max<int64_t>(lanes / 2, kLongestPacked) + 1;
  if (cut.spread == 1)
    ChooseForm(run, is_arg ? lanes : std::min(lanes, most), kNarrowStride,
               plan);
  int64_t span_segments = kMergeSegments;
  if (plan.form == Form::kRows) {
    const bool dense = stride == SizeOf(plan.input);
    const bool exact = is_arg || plan.sums_bytes;
    cut.segment = lanes * (!dense  ? kGatheredSegmentVectors
                           : exact ? kExactSegmentVectors
                                   : kRowSegmentVectors);
    // What is left over must fill a vector, or it joins the last segment.
    cut.per_run = CeilDiv(run.extent - lanes + 1, cut.segment);
    if (dense) ShortenLastSegment(run.extent, lanes, cut);
    if (dense && !is_arg && !plan.answer && cut.per_run >= kLongMergeSegments)
      cut.merged = kLongMergeSegments;
    plan.probes =
        plan.answer && dense && run.extent >= kProbeGrowth * kFirstProbe;
  } else {
    cut.segment = ColumnSegment(combining, plan);
    cut.per_run = CeilDiv(run.extent, cut.segment);
    // Far rows are long, so that few of them are worth a thread.
    if (stride > kNearStride && cut.per_run > 1) {
      // A search's merges take long.
      span_segments =
          (is_arg ? 4 : 1) * kMergeSegments * kFarColumnSegment / cut.segment;
    }
  }
  cut.segments = cut.per_run;
  for (int i = 1; i < plan.along.rank(); ++i)
    cut.segments *= plan.along[i].extent;
  if (!is_arg && stride == SizeOf(plan.input) && run.extent <= kShortRun &&
      cut.segments >= kLongMergeSegments) {
    cut.merged = span_segments = kLongMergeSegments;
  }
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
  static_assert(kTileBytes <= kWidestColumnBytes);
  int64_t row_bytes = kTileBytes;
  while (2 * kStagingBytes + rows * (row_bytes + kVectorBytes) > kMaxWorkspace)
    row_bytes /= 2;
  const int64_t line_bytes = size * cut.spread;
  int64_t lines = row_bytes >> TrailingZeros(line_bytes);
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
}

// Which kernels an algorithm has, besides rows and columns of its accumulator.
struct KernelChoice {
  // Those read the plan's input as it is, though it must be converted.
  bool converts;
  bool wide_columns;
  bool packed;
};

// For a kernel that reads the tensor itself. Rows are in order already, but
// some CPUs read them faster with hints. A strip of columns takes the rows of a
// page in turn, which hardware that follows one stream to a page cannot
// foresee.
inline int64_t ReadAhead(const SegmentsPlan& plan) {
  const MemoryFacts& memory = ActiveMemory();
  if (plan.operands.bytes_moved() < memory.uncached_bytes) return 0;
  if (plan.form == Form::kRows) return memory.row_read_ahead;
  const int64_t stride = plan.along[0].stride[kInput];
  if (stride <= 0 || 2 * stride > kPageBytes) return 0;
  return std::max<int64_t>(CeilDiv(kPageBytes, stride), kColumnPass) * stride;
}

// Whether strips would read too many rows side by side.
inline bool AreWide(const SegmentsPlan& plan, int64_t length, int64_t width,
                    DType key) {
  const int64_t size =
      plan.sums_bytes ? kVectorBytes / plan.row_lanes() : SizeOf(key);
  return length > kColumnPass && width * size > kWidestStripBytes;
}

inline Reading ChooseReading(const SegmentsPlan& plan, DType accumulator,
                             DType key, const KernelChoice& has) {
  const bool rows = plan.form == Form::kRows;
  Reading reading = {accumulator, key, key, accumulator,
                     rows ? ReduceForm::kRows : ReduceForm::kColumns};
  if (plan.sums_bytes) {
    reading.staged = plan.input;
    reading.from = plan.input == DType::kBool ? plan.input : DType::kUInt8;
  }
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
  reading.direct = as_is || has.converts || plan.sums_bytes;
  if (!as_is && has.converts) reading.from = plan.input;
  if (reading.direct) reading.read_ahead = ReadAhead(plan);
  if (rows || !reading.direct) return reading;
  const int64_t width = plan.tile_width() * plan.cut.spread;
  if (has.wide_columns && AreWide(plan, run.extent, width, key))
    reading.form = ReduceForm::kWideColumns;
  return reading;
}

// Whether a kernel can take a small input whole, and write `results` as they
// lie in the output.
inline bool FitsOneCall(const SegmentsPlan& plan, const Reading& reading,
                        DType results) {
  return plan.cut.segments == 1 && plan.cut.spread == 1 && reading.direct &&
         !plan.probes && plan.across.rank() <= 1 &&
         plan.tile[0] == plan.across[0].extent && plan.UsefulWorkers() == 1 &&
         KeepsBits(results, plan.output) &&
         (plan.form == Form::kRows
              ? plan.length >= plan.row_lanes()
              : !plan.line_by_line && plan.HasDenseColumns(kOutput, results));
}

// The strategies that both families have, in the order of their names' lists.
enum class SegmentStrategy : uint8_t {
  kRows,
  kStagedRows,
  kColumns,
  kStagedColumns,
  kFetchedColumns,
  kPacked,
  kWideColumns,
  kLongRows
};

constexpr SegmentStrategy StrategyOf(const Reading& reading) {
  const ReduceForm form = reading.form;
  const bool rows = form == ReduceForm::kRows || form == ReduceForm::kLongRows;
  if (!reading.direct)
    return rows ? SegmentStrategy::kStagedRows
                : SegmentStrategy::kStagedColumns;
  if (!rows && reading.read_ahead != 0) return SegmentStrategy::kFetchedColumns;
  if (form == ReduceForm::kRows) return SegmentStrategy::kRows;
  if (form == ReduceForm::kColumns) return SegmentStrategy::kColumns;
  if (form == ReduceForm::kPacked) return SegmentStrategy::kPacked;
  return rows ? SegmentStrategy::kLongRows : SegmentStrategy::kWideColumns;
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_SEGMENTS_H_
