// ArgMax and ArgMin.

#include <cstring>

#include "axial/generators/kernels/arg_columns.h"
#include "axial/generators/kernels/arg_long_rows.h"
#include "axial/generators/kernels/arg_packed.h"
#include "axial/generators/kernels/arg_rows.h"
#include "axial/runtime/executors.h"
#include "axial/runtime/reduce/segments.h"

namespace axial::internal {
namespace {

// From here on, one pass with a costlier end beats two passes.
constexpr int64_t kLongRowVectors = 12;
static_assert(kLongRowVectors >= kTreeVectors);

// Rows of the workspace: the extremes of segments or spans, and where each is.
struct Candidates {
  Block values, places;

  Candidates Part(int64_t first, int64_t count) const {
    return {values.Part(kSegment, first, count),
            places.Part(kSegment, first, count)};
  }
  int64_t* Places(int64_t row = 0) const {
    return reinterpret_cast<int64_t*>(places.data +
                                      row * places.strides[kSegment]);
  }
};

class TileSearcher {
 public:
  explicit TileSearcher(const SegmentedLines& lines)
      : lines_(lines),
        problem_(lines.problem()),
        dtype_(problem_.accumulator),
        key_(AsSigned(dtype_)),
        rows_(problem_.form == Form::kRows) {}

  void Run(const Block& output, const Workers& workers) const {
    char* const workspace = workers.workspace();
    Candidates best = CandidatesAt(workspace, kBest, 1);
    if (problem_.fold.segments == 1) {
      const bool direct =
          output.dtype == DType::kInt64 && lines_.CanWrite(output);
      if (direct) best.places = output;
      Search(lines_.Segments(0, 1), best, workspace);
      if (direct) return;
    } else {
      SearchSpans(best, workers);
    }
    Convert(best.places, output);
  }

 private:
  // The first row of each use.
  static constexpr int64_t kBest = 0;
  static constexpr int64_t kWinners = 2;
  static constexpr int64_t kSegments = kResultRows;

  Candidates CandidatesAt(char* workspace, int64_t first, int64_t count) const {
    return {lines_.Rows(workspace, dtype_, first, count),
            lines_.Rows(workspace, DType::kInt64, first + count, count)};
  }

  void SearchSpans(const Candidates& best, const Workers& workers) const {
    const int64_t count = problem_.fold.spans;
    if (count == 1) return SearchSpan(0, best, workers.workspace());
    const Candidates spans = CandidatesAt(
        workers.workspace(), kSegments + 2 * SegmentRows(problem_), count);
    workers.Share(count, [&](int64_t first, int64_t end, char* workspace) {
      for (; first < end; ++first)
        SearchSpan(first, spans.Part(first, 1), workspace);
    });
    const int64_t starts[kMaxSpans] = {};
    Merge(spans, starts, best, workers.workspace());
  }

  void SearchSpan(int64_t span, const Candidates& best, char* workspace) const {
    const Candidates all =
        CandidatesAt(workspace, kSegments, SegmentRows(problem_));
    int64_t starts[kMergeSegments + 1];
    int64_t filled = 0;
    lines_.WalkSpan(
        span,
        [&](const Block& segments, int64_t first) {
          const int64_t count = segments.extents[kSegment];
          Search(segments, all.Part(filled, count), workspace);
          const int64_t start = lines_.PositionOf(first);
          for (int64_t i = 0; i < count; ++i)
            starts[filled++] = start + i * segments.extents[kAlong];
        },
        [&](bool more) {
          Merge(all.Part(0, filled), starts, best, workspace);
          if (!more) return;
          std::memcpy(all.values.data, best.values.data,
                      lines_.count() * best.values.size);
          starts[0] = kCarried;
          filled = 1;
        });
  }

  // A start that marks the row carried over from the last merge.
  static constexpr int64_t kCarried = -1;

  void Merge(const Candidates& rows, const int64_t* starts,
             const Candidates& best, char* workspace) const {
    const Candidates winners = {
        best.values, lines_.Rows(workspace, DType::kInt64, kWinners)};
    SearchColumns(
        ArgColumns(key_, key_), lines_.AsColumns(rows.values),
        {lines_.AsColumns(winners.values), lines_.AsColumns(winners.places)});
    for (int64_t i = 0, count = lines_.count(); i < count; ++i) {
      const int64_t row = winners.Places()[i];
      if (starts[row] == kCarried) continue;
      best.Places()[i] = starts[row] + rows.Places(row)[i];
    }
  }

  void Search(const Block& segments, const Candidates& found,
              char* workspace) const {
    const bool is_long =
        segments.extents[kAlong] >= kLongRowVectors * problem_.lanes();
    const KernelFinder find = !rows_    ? ArgColumns
                              : is_long ? ArgLongRows
                                        : ArgRows;
    const auto search = [&](Kernel kernel, const Block& piece,
                            const Quad& first) {
      const Candidates part = {ResultsOf(piece, first, found.values),
                               ResultsOf(piece, first, found.places)};
      if (!rows_) return SearchColumns(kernel, piece, part);
      Scalars scalars;
      scalars.flip = FlipFor(dtype_, problem_.minimum);
      scalars.last = problem_.last_tie;
      Block outputs[] = {part.places, part.values};
      ReduceRows(kernel, piece, scalars, outputs, 2);
    };
    // The packed kernel reads forwards only.
    lines_.Feed(
        segments,
        {find, find, problem_.last_tie ? nullptr : ArgPacked, dtype_, key_},
        workspace, search);
  }

  // The last tie is the first from the other end.
  void SearchColumns(Kernel kernel, const Block& columns,
                     const Candidates& found) const {
    Scalars scalars;
    scalars.flip = FlipFor(dtype_, problem_.minimum);
    scalars.reversed = problem_.last_tie;
    scalars.origin = scalars.reversed ? columns.extents[kAlong] : 0;
    const Block outputs[] = {found.places, found.values};
    Call(kernel, scalars.reversed ? columns.Reversed(kAlong) : columns, nullptr,
         scalars, outputs, 2);
  }

  const SegmentedLines& lines_;
  const Problem& problem_;
  DType dtype_;
  // The accumulator, as the kernels name it.
  DType key_;
  bool rows_;
};

}  // namespace

void ExecuteArg(const Problem& problem, const Addresses& at,
                const Workers& workers) {
  ForEachTileOfLines(
      problem, problem.tile, workers, problem.fold.spans > 1,
      [&](const Tile& tile, const Workers& team) {
        const SegmentedLines lines(
            problem, LinesOf(problem, tile, at.input, problem.input.dtype,
                             &Offsets::input));
        TileSearcher(lines).Run(LinesOf(problem, tile, at.output,
                                        problem.output.dtype, &Offsets::output),
                                team);
      });
}

}  // namespace axial::internal
