#include "axial/runtime/reduce/arg.h"

#include <cstring>

#include "axial/generators/reduce/search.h"
#include "axial/runtime/reduce/segmented_lines.h"

namespace axial::internal {
namespace {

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
  TileSearcher(const ArgPlan& plan, const SegmentedLines& lines)
      : plan_(plan), lines_(lines) {}

  void Run(const Block& output, const Workers& workers) const {
    char* const workspace = workers.workspace();
    Candidates best = CandidatesIn(plan_.result_rows, workspace, 1);
    if (plan_.cut.segments == 1) {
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
  // The result row that follows the best candidates.
  static constexpr int64_t kWinners = 2;

  Candidates CandidatesIn(const RowSlot& slot, char* workspace,
                          int64_t count) const {
    return {lines_.Rows(slot, workspace, plan_.accumulator, 0, count),
            lines_.Rows(slot, workspace, DType::kInt64, count, count)};
  }

  void SearchSpans(const Candidates& best, const Workers& workers) const {
    const int64_t count = plan_.cut.spans;
    if (count == 1) return SearchSpan(0, best, workers.workspace());
    const Candidates spans =
        CandidatesIn(plan_.span_rows, workers.workspace(), count);
    workers.Share(count, [&](int64_t first, int64_t end, char* workspace) {
      for (; first < end; ++first)
        SearchSpan(first, spans.Part(first, 1), workspace);
    });
    const int64_t starts[kMaxSpans] = {};
    Merge(spans, starts, best, workers.workspace());
  }

  void SearchSpan(int64_t span, const Candidates& best, char* workspace) const {
    const Candidates all =
        CandidatesIn(plan_.segment_rows, workspace, SegmentRows(plan_.cut));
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
        best.values,
        lines_.Rows(plan_.result_rows, workspace, DType::kInt64, kWinners)};
    const DType key = plan_.reading.key;
    SearchColumns(
        SearchKernel(ReduceForm::kColumns, key, key),
        lines_.AsColumns(rows.values),
        {lines_.AsColumns(winners.values), lines_.AsColumns(winners.places)});
    for (int64_t i = 0, count = lines_.count(); i < count; ++i) {
      const int64_t row = winners.Places()[i];
      if (starts[row] == kCarried) continue;
      best.Places()[i] = starts[row] + rows.Places(row)[i];
    }
  }

  void Search(const Block& segments, const Candidates& found,
              char* workspace) const {
    const auto search = [&](ReduceForm form, DType from, const Block& piece,
                            const Quad& first) {
      const auto kernel = SearchKernel(form, from, plan_.reading.key);
      const Candidates part = {ResultsOf(piece, first, found.values),
                               ResultsOf(piece, first, found.places)};
      if (plan_.form == Form::kColumns)
        return SearchColumns(kernel, piece, part);
      Block outputs[] = {part.places, part.values};
      ReduceRows(kernel, piece, outputs, 2,
                 {plan_.flip, plan_.read_ahead, plan_.last_tie});
    };
    lines_.Feed(segments, plan_.reading, workspace, search);
  }

  // The last tie is the first from the other end.
  void SearchColumns(Kernel<SearchArguments> kernel, const Block& columns,
                     const Candidates& found) const {
    SearchArguments arguments = {plan_.flip};
    arguments.reversed = plan_.last_tie;
    arguments.origin = plan_.last_tie ? columns.extents[kAlong] : 0;
    const Block outputs[] = {found.places, found.values};
    Call(kernel, plan_.last_tie ? columns.Reversed(kAlong) : columns, outputs,
         arguments);
  }

  const ArgPlan& plan_;
  const SegmentedLines& lines_;
};

}  // namespace

void ExecuteArg(const ArgPlan& plan, const Addresses& at,
                const Workers& workers) {
  ForEachTileOfLines(
      plan, plan.tile, workers, {/*writes_lines=*/false, plan.cut.spans > 1},
      [&](const Tile<2>& tile, const Workers& team) {
        const SegmentedLines lines(
            plan, LinesOf(plan, tile, at.input(), plan.input, kInput));
        TileSearcher(plan, lines)
            .Run(LinesOf(plan, tile, at.output(), plan.output, kOutput), team);
      });
}

}  // namespace axial::internal
