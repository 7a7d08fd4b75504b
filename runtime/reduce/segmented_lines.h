// A tile of lines in segments, and the workspace that reducing them needs.
#ifndef AXIAL_RUNTIME_REDUCE_SEGMENTED_LINES_H_
#define AXIAL_RUNTIME_REDUCE_SEGMENTED_LINES_H_

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "axial/ops/builtins.h"
#include "axial/ops/plan/kernel_dtypes.h"
#include "axial/ops/plan/segments.h"
#include "axial/runtime/block.h"
#include "axial/runtime/copy/convert.h"
#include "axial/runtime/copy/pick.h"
#include "axial/runtime/kernel.h"
#include "axial/runtime/lines.h"

namespace axial::internal {

static_assert(kColumnSegment <= kLongestFarLine);

class SegmentedLines {
 public:
  SegmentedLines(const SegmentsPlan& plan, const Block& lines)
      : plan_(plan), lines_(lines) {}

  const SegmentsPlan& plan() const { return plan_; }
  const Block& lines() const { return lines_; }
  int64_t count() const {
    return lines_.extents[kAcross] * lines_.extents[kAcross + 1];
  }

  // As many of the segments [first, end) as are equal and evenly spaced.
  Block Segments(int64_t first, int64_t end) const {
    const Segmentation& cut = plan_.cut;
    const Loop<2> run = plan_.along[0];
    Block block = lines_.With(kAlong, run.extent, run.stride[kInput]);
    if (cut.segments == 1) return block;
    block.data += plan_.along.OffsetOf(PositionOf(first))[kInput];
    if (cut.per_run == 1) {
      const Loop<2> outer = plan_.along[1];
      return block.With(
          kSegment, std::min(end - first, outer.extent - first % outer.extent),
          outer.stride[kInput]);
    }
    const int64_t index = first % cut.per_run;
    const int64_t last = run.extent - (cut.per_run - 1) * cut.segment;
    const int64_t equal = cut.per_run - (last == cut.segment ? 0 : 1) - index;
    if (equal == 0) return block.Part(kAlong, 0, last);
    return block.Part(kAlong, 0, cut.segment)
        .With(kSegment, std::min(end - first, equal),
              cut.segment * run.stride[kInput]);
  }

  // Where in its line a segment starts.
  int64_t PositionOf(int64_t segment) const {
    const Segmentation& cut = plan_.cut;
    return segment / cut.per_run * plan_.along[0].extent +
           segment % cut.per_run * cut.segment;
  }

  // Calls `take(segments, first)` for the segments of `span` in order, and
  // after each `cut.merged` of them and at the end, `merge(more)`. That updates
  // the row of `results`, and the walk ends early if those are settled.
  template <typename Take, typename Merge>
  void WalkSpan(int64_t span, const Block& results, const Take& take,
                const Merge& merge) const {
    const Segmentation& cut = plan_.cut;
    const int64_t end = ShareStart(cut.segments, cut.spans, span + 1);
    for (int64_t next = ShareStart(cut.segments, cut.spans, span);
         next < end;) {
      for (const int64_t stop = std::min(next + cut.merged, end);
           next < stop;) {
        const Block segments = Segments(next, stop);
        take(segments, next);
        next += segments.extents[kSegment];
      }
      merge(/*more=*/next < end);
      if (AreSettled(results)) return;
    }
  }

  // Calls `reduce(span, workspace)` for each span, to fill its row of
  // `results`. Those after one that is settled repeat its row.
  template <typename Reduce>
  void ShareSpans(const Block& results, const Workers& workers,
                  const Reduce& reduce) const {
    const auto row = [&](int64_t span) {
      return results.Part(kSegment, span, 1);
    };
    workers.Share(
        plan_.cut.spans, [&](int64_t first, int64_t end, char* workspace) {
          for (int64_t span = first; span < end; ++span) {
            if (span > first && AreSettled(row(span - 1))) {
              std::memcpy(row(span).data, row(span - 1).data, count());
            } else {
              reduce(span, workspace);
            }
          }
        });
  }

  // Whether each line's value in the row `results` is the plan's answer.
  bool AreSettled(const Block& results) const {
    return plan_.answer &&
           std::all_of(results.data, results.data + count(), [&](char value) {
             return (value != 0) == *plan_.answer;
           });
  }

  // `rows` of a slot from `first` on, as segments with a value per line.
  Block Rows(const RowSlot& slot, char* workspace, DType dtype, int64_t first,
             int64_t rows = 1) const {
    return Block(slot.In(workspace, first), dtype,
                 {1, 1, lines_.extents[kAcross], lines_.extents[kAcross + 1]})
        .With(kSegment, rows, slot.pitch);
  }

  // Such rows as columns to reduce, with the lines in one dimension.
  Block AsColumns(const Block& rows) const {
    return {rows.data,
            rows.dtype,
            {rows.extents[kSegment], 1, count(), 1},
            {rows.strides[kSegment], 0, rows.size, 0}};
  }

  // Calls `visit(form, from, piece, first)` for pieces that cover `segments`,
  // as `reading` says. `form` and `from` name the kernel for the piece.
  template <typename Visit>
  void Feed(const Block& segments, const Reading& reading, char* workspace,
            const Visit& visit) const {
    const ReduceForm form = FormAtEdge(reading, segments);
    const bool direct = reading.direct && (form == ReduceForm::kPacked ||
                                           reading.form != ReduceForm::kPacked);
    if (direct && !RunsOver(segments))
      return visit(form, reading.from, segments, Quad{});
    // All but the last of rows without gaps run over only into the next.
    int64_t done = 0;
    if (direct &&
        segments.strides[kAcross] == segments.extents[kAlong] * segments.size) {
      done = segments.extents[kAcross] - 1;
      if (done > 0)
        visit(form, reading.from, segments.Part(kAcross, 0, done), Quad{});
    }
    Stage(segments.Part(kAcross, done, segments.extents[kAcross] - done),
          reading.staged, workspace, [&](const Block& piece, Quad first) {
            first[kAcross] += done;
            visit(form, plan_.sums_bytes ? reading.from : reading.key, piece,
                  first);
          });
  }

  // Calls `visit(piece, first)` for pieces of `segments` that a staging buffer
  // holds, dense and of `dtype`. `first` is where the piece starts.
  template <typename Visit>
  void Stage(const Block& segments, DType dtype, char* workspace,
             const Visit& visit) const {
    const int dim = LaneDim(plan_);
    const Quad least = {segments.extents[kAlong], 1,
                        dim == kAcross ? 2 * plan_.row_lanes() : 1, 1};
    const int64_t room = plan_.staging[0].count >> TrailingZeros(SizeOf(dtype));
    const bool as_is =
        segments.dtype == dtype || KeepsBits(segments.dtype, dtype);
    ForEachPiece(
        segments, room, least, [&](const Quad& first, const Quad& counts) {
          const Block piece = segments.Part(first, counts);
          if (as_is && piece.IsDense(dim) && !RunsOver(piece))
            return visit(piece, first);
          const Block staged =
              StagingFor(piece, dim, dtype, plan_.staging[0].In(workspace));
          (as_is ? PickOrCopy : Convert)(piece, staged);
          visit(staged, first);
        });
  }

  // Whether `output` can stand in for one of the Rows.
  static bool IsRow(const Block& output) {
    return output.IsDense(kAcross) &&
           (output.extents[kAcross + 1] == 1 ||
            output.strides[kAcross + 1] ==
                output.extents[kAcross] * output.size);
  }

  // Whether the last kernel of a pass can write straight into `output`.
  bool CanWrite(const Block& output) const {
    if (plan_.cut.segments > 1 || plan_.cut.spread > 1) return IsRow(output);
    return plan_.form == Form::kRows || output.IsDense(kAcross);
  }

 private:
  // A row kernel reads at least a logical vector. The workspace goes on after
  // each staging buffer.
  bool RunsOver(const Block& segments) const {
    return plan_.form == Form::kRows &&
           segments.extents[kAlong] < plan_.row_lanes();
  }

  // The planned form, unless `segments` are what is left at the end of the
  // lines or of the tiles, and too small for it.
  ReduceForm FormAtEdge(const Reading& reading, const Block& segments) const {
    const int64_t length = segments.extents[kAlong];
    const int64_t width = segments.extents[kAcross];
    switch (reading.form) {
      case ReduceForm::kLongRows:
        if (length < kLongRowVectors * plan_.lanes()) return ReduceForm::kRows;
        break;
      case ReduceForm::kWideColumns:
        if (!AreWide(plan_, length, width, reading.key))
          return ReduceForm::kColumns;
        break;
      case ReduceForm::kPacked:
        if (width < plan_.lanes()) return ReduceForm::kColumns;
        break;
      default:
        break;
    }
    return reading.form;
  }

  const SegmentsPlan& plan_;
  Block lines_;
};

// A row kernel takes its rows in any order, so this follows the memory.
template <typename Arguments>
void ReduceRows(Kernel<Arguments> kernel, Block rows, Block* outputs, int count,
                const Arguments& arguments) {
  if (rows.extents[kSegment] == 1 ||
      (rows.extents[kAcross] > 1 &&
       std::abs(rows.strides[kAcross]) < std::abs(rows.strides[kSegment]))) {
    rows = rows.Swapped(kSegment, kAcross);
    for (int i = 0; i < count; ++i)
      outputs[i] = outputs[i].Swapped(kSegment, kAcross);
  }
  Call(kernel, rows, {outputs, count}, arguments);
}

// For a plan that is one call: `length` elements of each line, as its kernel
// takes them. The lines lie `pitch` apart.
inline Block AllLines(const SegmentsPlan& plan, const void* data, DType dtype,
                      int64_t length, int64_t pitch) {
  const int64_t lines = plan.across[0].extent;
  const int64_t stride = plan.along[0].stride[kInput];
  if (plan.form == Form::kRows)
    return {data, dtype, {length, lines, 1, 1}, {stride, pitch, 0, 0}};
  return {data, dtype, {length, 1, lines, 1}, {stride, 0, pitch, 0}};
}
inline Block WholeInput(const SegmentsPlan& plan, const Addresses& at) {
  return AllLines(plan,
                  static_cast<const char*>(at.input()) + plan.origin[kInput],
                  plan.input, plan.length, plan.across[0].stride[kInput]);
}
inline Block WholeOutput(const SegmentsPlan& plan, const Addresses& at) {
  return AllLines(plan, static_cast<char*>(at.output()) + plan.origin[kOutput],
                  plan.output, 1, plan.across[0].stride[kOutput]);
}

// The part of `results` that belongs to `piece`, which starts at `first`.
inline Block ResultsOf(const Block& piece, const Quad& first,
                       const Block& results) {
  Block part = results.Part(first, piece.extents);
  part.extents[kAlong] = 1;
  return part;
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_REDUCE_SEGMENTED_LINES_H_
