// A tile of lines in segments, and the workspace that reducing them needs.
#ifndef AXIAL_RUNTIME_REDUCE_SEGMENTS_H_
#define AXIAL_RUNTIME_REDUCE_SEGMENTS_H_

#include <algorithm>
#include <cstdint>

#include "axial/ops/plan/reduce.h"
#include "axial/runtime/block.h"
#include "axial/runtime/copy/convert.h"
#include "axial/runtime/kernel.h"
#include "axial/runtime/lines.h"
#include "axial/runtime/reduce/fetch_in_order.h"

namespace axial::internal {

// Finds a kernel by the dtypes of its input and its accumulator.
using KernelFinder = Kernel (*)(DType, DType);

// The kernels of one algorithm.
struct Kernels {
  // For the problem's form, once staged and as it is, and for packed lines. The
  // last may be null.
  KernelFinder staged, dense, packed;
  // The accumulator, and that in the signedness of the kernels.
  DType accumulator, key;
};

class SegmentedLines {
 public:
  SegmentedLines(const Problem& problem, const Block& lines)
      : problem_(problem), lines_(lines) {}

  const Problem& problem() const { return problem_; }
  const Block& lines() const { return lines_; }
  int64_t count() const {
    return lines_.extents[kAcross] * lines_.extents[kAcross + 1];
  }

  // As many of the segments [first, end) as are equal and evenly spaced.
  Block Segments(int64_t first, int64_t end) const {
    const auto& fold = problem_.fold;
    const Loop run = problem_.along[0];
    Block block = lines_.With(kAlong, run.extent, run.stride.input);
    if (fold.segments == 1) return block;
    block.data += problem_.along.OffsetOf(PositionOf(first)).input;
    if (fold.per_run == 1) {
      const Loop outer = problem_.along[1];
      return block.With(
          kSegment, std::min(end - first, outer.extent - first % outer.extent),
          outer.stride.input);
    }
    const int64_t index = first % fold.per_run;
    const int64_t last = run.extent - (fold.per_run - 1) * fold.segment;
    const int64_t equal = fold.per_run - (last == fold.segment ? 0 : 1) - index;
    if (equal == 0) return block.Part(kAlong, 0, last);
    return block.Part(kAlong, 0, fold.segment)
        .With(kSegment, std::min(end - first, equal),
              fold.segment * run.stride.input);
  }

  // Where in its line a segment starts.
  int64_t PositionOf(int64_t segment) const {
    const auto& fold = problem_.fold;
    return segment / fold.per_run * problem_.along[0].extent +
           segment % fold.per_run * fold.segment;
  }

  // Calls `take(segments, first)` for the segments of `span` in order, and
  // after each `fold.merged` of them and at the end, `merge(more)`.
  template <typename Take, typename Merge>
  void WalkSpan(int64_t span, const Take& take, const Merge& merge) const {
    const auto& fold = problem_.fold;
    const int64_t end = ShareStart(fold.segments, fold.spans, span + 1);
    for (int64_t next = ShareStart(fold.segments, fold.spans, span);
         next < end;) {
      for (const int64_t stop = std::min(next + fold.merged, end);
           next < stop;) {
        const Block segments = Segments(next, stop);
        take(segments, next);
        next += segments.extents[kSegment];
      }
      merge(/*more=*/next < end);
    }
  }

  // Staging buffer 0 or 1 of a workspace.
  char* Staging(char* workspace, int i) const {
    return workspace + i * problem_.staging_bytes;
  }

  // `rows` of a workspace from `first` on, as segments with a value per line.
  Block Rows(char* workspace, DType dtype, int64_t first,
             int64_t rows = 1) const {
    return Block(Staging(workspace, 2) + first * problem_.row_bytes, dtype,
                 {1, 1, lines_.extents[kAcross], lines_.extents[kAcross + 1]})
        .With(kSegment, rows, problem_.row_bytes);
  }

  // Such rows as columns to reduce, with the lines in one dimension.
  Block AsColumns(const Block& rows) const {
    return {rows.data,
            rows.dtype,
            {rows.extents[kSegment], 1, count(), 1},
            {rows.strides[kSegment], 0, rows.size, 0}};
  }

  // Calls `visit(kernel, piece, first)` for pieces that cover `segments`: whole
  // if one of `kernels` takes them as they are, and otherwise staged.
  template <typename Visit>
  void Feed(const Block& segments, const Kernels& kernels, char* workspace,
            const Visit& visit) const {
    Kernel direct = nullptr;
    if (segments.IsDense(LaneDim(problem_))) {
      direct = DirectKernel(kernels.dense, kernels);
    } else if (kernels.packed != nullptr && IsPacked(problem_, segments)) {
      direct = DirectKernel(kernels.packed, kernels);
    }
    if (direct != nullptr && MisleadsPrefetchers(problem_, segments)) {
      return ForEachFetchedPiece(segments,
                                 [&](const Block& piece, const Quad& first) {
                                   visit(direct, piece, first);
                                 });
    }
    if (direct != nullptr && !RunsOver(segments))
      return visit(direct, WithReadAhead(problem_, segments), Quad{});
    // All but the last of rows without gaps run over only into the next.
    int64_t done = 0;
    if (direct != nullptr &&
        segments.strides[kAcross] == segments.extents[kAlong] * segments.size) {
      done = segments.extents[kAcross] - 1;
      if (done > 0) visit(direct, segments.Part(kAcross, 0, done), Quad{});
    }
    const Kernel staged = kernels.staged(kernels.key, kernels.key);
    Stage(segments.Part(kAcross, done, segments.extents[kAcross] - done),
          kernels.accumulator, workspace, [&](const Block& piece, Quad first) {
            first[kAcross] += done;
            visit(staged, piece, first);
          });
  }

  // Calls `visit(piece, first)` for pieces of `segments` that a staging buffer
  // holds, as dense accumulators. `first` is where the piece starts.
  template <typename Visit>
  void Stage(const Block& segments, DType accumulator, char* workspace,
             const Visit& visit) const {
    const int dim = LaneDim(problem_);
    const Quad least = {segments.extents[kAlong], 1,
                        dim == kAcross ? 2 * problem_.lanes() : 1, 1};
    const int64_t room =
        problem_.staging_bytes >> __builtin_ctz(SizeOf(accumulator));
    ForEachPiece(
        segments, room, least, [&](const Quad& first, const Quad& counts) {
          const Block piece = segments.Part(first, counts);
          if (KeepsBits(piece.dtype, accumulator) && piece.IsDense(dim) &&
              !RunsOver(piece))
            return visit(piece, first);
          const Block staged =
              StagingFor(piece, dim, accumulator, Staging(workspace, 0));
          Convert(piece, staged);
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
    if (problem_.fold.segments > 1 || problem_.fold.hands > 1)
      return IsRow(output);
    return problem_.form == Form::kRows ? output.IsReachable()
                                        : output.IsDense(kAcross);
  }

 private:
  // A row kernel reads at least a logical vector. The workspace goes on after
  // each staging buffer.
  bool RunsOver(const Block& segments) const {
    return problem_.form == Form::kRows &&
           segments.extents[kAlong] < problem_.lanes();
  }

  // The kernel of `find` that reads the input's dtype, or null.
  Kernel DirectKernel(KernelFinder find, const Kernels& kernels) const {
    const DType input = lines_.dtype;
    if (KeepsBits(input, kernels.accumulator))
      return find(kernels.key, kernels.key);
    if (lines_.size == SizeOf(kernels.accumulator)) return nullptr;
    return find(input == DType::kBool ? DType::kUInt8 : input, kernels.key);
  }

  const Problem& problem_;
  Block lines_;
};

// A row kernel takes its rows in any order, so this follows the memory.
inline void ReduceRows(Kernel kernel, Block rows, const Scalars& scalars,
                       Block* outputs, int count) {
  if (rows.extents[kSegment] == 1 ||
      (rows.extents[kAcross] > 1 &&
       std::abs(rows.strides[kAcross]) < std::abs(rows.strides[kSegment]))) {
    rows = rows.Swapped(kSegment, kAcross);
    for (int i = 0; i < count; ++i)
      outputs[i] = outputs[i].Swapped(kSegment, kAcross);
  }
  Call(kernel, rows, nullptr, scalars, outputs, count);
}

// The part of `results` that belongs to `piece`, which starts at `first`.
inline Block ResultsOf(const Block& piece, const Quad& first,
                       const Block& results) {
  Block part = results.Part(first, piece.extents);
  part.extents[kAlong] = 1;
  return part;
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_REDUCE_SEGMENTS_H_
