#include "axial/runtime/reduce/arg.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "axial/generators/reduce/search.h"
#include "axial/ops/plan/kernel_dtypes.h"
#include "axial/runtime/load.h"
#include "axial/runtime/reduce/probe.h"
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

uint64_t BitsAt(const char* value, int64_t size) {
  if (size >= 4)
    return size == 4 ? Load<uint32_t>(value) : Load<uint64_t>(value);
  return size == 1 ? Load<uint8_t>(value) : Load<uint16_t>(value);
}

class TileSearcher {
 public:
  TileSearcher(const ArgPlan& plan, const SegmentedLines& lines)
      : plan_(plan), lines_(lines) {}

  void Run(const Block& output, const Workers& workers) const {
    char* const workspace = workers.workspace();
    const bool spread = plan_.cut.spread > 1;
    if (plan_.cut.segments == 1 && !spread) {
      SearchOneSegment(lines_.Segments(0, 1), output, workspace);
      return;
    }
    const Candidates best = CandidatesIn(plan_.result_rows, workspace, 1);
    if (spread) {
      SearchSpread(best, workers);
    } else {
      SearchSpans(best, workers);
    }
    Convert(best.places, output);
  }

  // For the first of each line. Returns the row of the extremes.
  Block SearchOneSegment(const Block& segment, const Block& output,
                         char* workspace) const {
    Candidates best = CandidatesIn(plan_.result_rows, workspace, 1);
    const bool direct =
        output.dtype == DType::kInt64 && lines_.CanWrite(output);
    if (direct) best.places = output;
    Search(segment, best, workspace);
    if (!direct) Convert(best.places, output);
    return best.values;
  }

 private:
  // The result rows that follow the best candidates.
  static constexpr int64_t kWinners = 2;
  static constexpr int64_t kParts = 3;
  static_assert(kParts + 4 <= kResultRows);

  Candidates CandidatesIn(const RowSlot& slot, char* workspace, int64_t count,
                          int64_t first = 0) const {
    return {lines_.Rows(slot, workspace, plan_.accumulator, first, count),
            lines_.Rows(slot, workspace, DType::kInt64, first + count, count)};
  }

  // Searches the spread-out columns as wide ones, then picks among those of
  // each line, and then tries what was left over.
  void SearchSpread(const Candidates& best, const Workers& workers) const {
    const Block& narrow = lines_.lines();
    const int64_t width = narrow.extents[kAcross];
    char* const workspace = workers.workspace();
    const SegmentedLines wide(
        plan_, narrow.With(kAcross, plan_.cut.spread * width, narrow.size));
    const TileSearcher wide_searcher(plan_, wide);
    const Candidates spread =
        wide_searcher.CandidatesIn(plan_.result_rows, workspace, 1);
    wide_searcher.SearchSpans(spread, workers);

    const int64_t left = plan_.length % plan_.cut.spread;
    const Candidates parts =
        CandidatesIn(plan_.result_rows, workspace, 2, kParts);
    Gather(spread, parts.Part(0, 1));
    const int64_t starts[] = {0, plan_.length - left};
    if (left > 0) {
      Search(narrow.With(kAlong, left, width * narrow.size)
                 .Part(kAlong, starts[1], left),
             parts.Part(1, 1), workspace);
    }
    Merge(parts.Part(0, left > 0 ? 2 : 1), starts, best, workspace);
  }

  // A line's columns take turns along it, so a tie is settled by their places.
  void Gather(const Candidates& spread, const Candidates& best) const {
    const int64_t turns = plan_.cut.spread;
    const int64_t width = lines_.lines().extents[kAcross];
    const int64_t size = spread.values.size;
    const DType key = plan_.reading.key;
    SearchColumns(
        SearchKernel(ReduceForm::kColumns, key, key),
        spread.values.With(kAlong, turns, width * size).Part(kAcross, 0, width),
        best);
    // The kernels give one NaN for all, but either zero.
    const uint64_t sign = IsFloat(key) ? SignBit(key) : 0;
    const auto bits_at = [&](int64_t i) {
      const uint64_t bits = BitsAt(spread.values.data + i * size, size);
      return bits == sign ? 0 : bits;
    };
    for (int64_t line = 0; line < lines_.count(); ++line) {
      const int64_t first = line / width * width * turns + line % width;
      const uint64_t extreme = bits_at(first + best.Places()[line] * width);
      int64_t chosen = plan_.last_tie ? 0 : INT64_MAX;
      for (int64_t turn = 0, i = first; turn < turns; ++turn, i += width) {
        if (bits_at(i) != extreme) continue;
        const int64_t place = spread.Places()[i] * turns + turn;
        chosen =
            plan_.last_tie ? std::max(chosen, place) : std::min(chosen, place);
      }
      best.Places()[line] = chosen;
    }
  }

  void SearchSpans(const Candidates& best, const Workers& workers) const {
    if (plan_.cut.segments == 1)
      return Search(lines_.Segments(0, 1), best, workers.workspace());
    const int64_t count = plan_.cut.spans;
    if (count == 1) return SearchSpan(0, best, workers.workspace());
    const Candidates spans =
        CandidatesIn(plan_.span_rows, workers.workspace(), count);
    lines_.ShareSpans(spans.values, workers,
                      [&](int64_t span, char* workspace) {
                        SearchSpan(span, spans.Part(span, 1), workspace);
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
        span, best.values,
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
        return SearchColumns(kernel, piece, part, plan_.reading.read_ahead);
      Block outputs[] = {part.places, part.values};
      ReduceRows(kernel, piece, outputs, 2,
                 {plan_.flip, plan_.reading.read_ahead, plan_.last_tie});
    };
    lines_.Feed(segments, plan_.reading, workspace, search);
  }

  // The last tie is the first from the other end.
  void SearchColumns(Kernel<SearchArguments> kernel, const Block& columns,
                     const Candidates& found, int64_t read_ahead = 0) const {
    SearchArguments arguments = {plan_.flip, read_ahead};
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
  if (const Reading& reading = plan.reading; plan.is_one_call) {
    const Block outputs[] = {
        WholeOutput(plan, at),
        AllLines(plan, plan.result_rows.In(workers.workspace()), reading.key, 1,
                 SizeOf(reading.key))};
    return Call(SearchKernel(reading.form, reading.from, reading.key),
                WholeInput(plan, at), outputs, {plan.flip});
  }
  ForEachTileOfLines(
      plan, plan.tile, workers, {/*writes_lines=*/false, plan.cut.spans > 1},
      [&](const Tile<2>& tile, const Workers& team) {
        ProbeThenFinish(
            {plan, LinesOf(plan, tile, at.input(), plan.input, kInput)},
            LinesOf(plan, tile, at.output(), plan.output, kOutput),
            [&](const SegmentedLines& lines, const Block& starts,
                const Block& output) {
              return TileSearcher(plan, lines)
                  .SearchOneSegment(starts, output, team.workspace());
            },
            [&](const SegmentedLines& lines, const Block& output) {
              TileSearcher(plan, lines).Run(output, team);
            });
      });
}

}  // namespace axial::internal
