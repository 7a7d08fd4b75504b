#include "axial/runtime/reduce/fold.h"

#include <cstring>
#include <utility>

#include "axial/generators/reduce/compensated_sum.h"

namespace axial::internal {
namespace {

class Folder {
 public:
  Folder(const SegmentedLines& lines, const Pass& pass)
      : lines_(lines),
        plan_(lines.plan()),
        pass_(pass),
        key_(pass.reading.key),
        merge_(pass.fold == ReduceKind::kProd || pass.fold == ReduceKind::kMin
                   ? pass.fold
                   : ReduceKind::kSum) {}

  void Run(const Block& result, const Workers& workers) const {
    const Segmentation& cut = plan_.cut;
    if (cut.segments == 1)
      return ReduceSegments(lines_.Segments(0, 1), result, workers.workspace());
    if (cut.spans == 1) return ReduceSpan(0, result, workers.workspace());
    const Block spans =
        Rows(plan_.span_rows, workers.workspace(), 0, cut.spans);
    lines_.ShareSpans(spans, workers, [&](int64_t span, char* workspace) {
      ReduceSpan(span, spans.Part(kSegment, span, 1), workspace);
    });
    Merge(spans, result, workers.workspace());
  }

  // Reduces the spread-out columns as wide ones, then merges those of each
  // line, then adds what was left over.
  void RunSpread(const Block& result, const Workers& workers) const {
    const Block& narrow = lines_.lines();
    const int64_t spread = plan_.cut.spread;
    const int64_t width = narrow.extents[kAcross];
    char* const workspace = workers.workspace();
    const SegmentedLines wide(
        plan_, narrow.With(kAcross, spread * width, narrow.size));
    const Folder wide_folder(wide, pass_);
    const Block totals =
        wide_folder.Rows(plan_.result_rows, workspace, kSpreadRow);
    wide_folder.Run(totals, workers);

    const int64_t left = plan_.length % spread;
    const Block parts = Rows(plan_.result_rows, workspace, kPartsRow, 2);
    MergeColumns(totals.With(kAlong, spread, width * totals.size)
                     .Part(kAcross, 0, width),
                 left > 0 ? parts.Part(kSegment, 0, 1) : result,
                 Rows(plan_.result_rows, workspace, kResidueRow));
    if (left == 0) return;
    ReduceSegments(narrow.With(kAlong, left, width * narrow.size)
                       .Part(kAlong, plan_.length - left, left),
                   parts.Part(kSegment, 1, 1), workspace);
    Merge(parts, result, workspace);
  }

  void ReduceSegments(const Block& segments, const Block& results,
                      char* workspace) const {
    const bool rows = plan_.form == Form::kRows;
    const auto reduce = [&](ReduceForm form, DType from, const Block& piece,
                            const Quad& first) {
      const auto kernel = pass_.find(pass_.fold, form, from, key_);
      Block output = ResultsOf(piece, first, results);
      const FoldArguments arguments = {plan_.flip, pass_.reading.read_ahead};
      if (!rows) return Call(kernel, piece, output, arguments);
      ReduceRows(kernel, piece, &output, 1, arguments);
    };
    if (!pass_.map)
      return lines_.Feed(segments, pass_.reading, workspace, reduce);
    lines_.Stage(segments, pass_.reading.accumulator, workspace,
                 [&](const Block& piece, const Quad& first) {
                   reduce(rows ? ReduceForm::kRows : ReduceForm::kColumns, key_,
                          Map(piece, first, workspace), first);
                 });
  }

 private:
  static constexpr int kResidueRow = 0;
  static constexpr int kSpreadRow = 1;
  static constexpr int kPartsRow = 2;
  static_assert(kPartsRow + 2 == kFirstFreeRow);

  bool compensates() const {
    return merge_ == ReduceKind::kSum && IsFloat(key_);
  }

  Block Rows(const RowSlot& slot, char* workspace, int64_t first,
             int64_t rows = 1) const {
    return lines_.Rows(slot, workspace, pass_.reading.accumulator, first, rows);
  }

  void ReduceSpan(int64_t span, const Block& total, char* workspace) const {
    const Block rows = Rows(plan_.segment_rows, workspace, 0);
    int64_t filled = 0;
    const auto carry = [&](const Block& row) {
      std::memcpy(rows.Part(kSegment, filled++, 1).data, row.data,
                  lines_.count() * row.size);
    };
    lines_.WalkSpan(
        span, total,
        [&](const Block& segments, int64_t /*first*/) {
          const int64_t count = segments.extents[kSegment];
          ReduceSegments(segments, rows.Part(kSegment, filled, count),
                         workspace);
          filled += count;
        },
        [&](bool more) {
          const Block residue =
              Merge(rows.Part(kSegment, 0, std::exchange(filled, 0)), total,
                    workspace);
          if (more) carry(total);
          if (more && compensates()) carry(residue);
        });
  }

  // Returns the row that holds what rounding took from a float sum.
  Block Merge(const Block& rows, const Block& total, char* workspace) const {
    const Block residue = Rows(plan_.result_rows, workspace, kResidueRow);
    MergeColumns(lines_.AsColumns(rows), lines_.AsColumns(total),
                 lines_.AsColumns(residue));
    return residue;
  }

  void MergeColumns(const Block& columns, const Block& total,
                    const Block& residue) const {
    if (compensates()) {
      const Block outputs[] = {total, residue};
      return Call(CompensatedSumKernel(key_, key_), columns, outputs);
    }
    Call(pass_.find(merge_, ReduceForm::kColumns, key_, key_), columns, total,
         {plan_.flip});
  }

  Block Map(const Block& piece, const Quad& first, char* workspace) const {
    const int dim = LaneDim(plan_);
    const Block mapped = StagingFor(piece, dim, pass_.reading.accumulator,
                                    plan_.staging[1].In(workspace));
    const Block bases = pass_.bases == nullptr
                            ? piece
                            : pass_.bases->With(kAlong, 1, 0)
                                  .With(kSegment, 1, 0)
                                  .Part(first, piece.extents);
    const Block inputs[] = {piece.Swapped(0, dim), bases.Swapped(0, dim)};
    Call(pass_.map, inputs, mapped.Swapped(0, dim), {pass_.constant});
    return mapped;
  }

  const SegmentedLines& lines_;
  const SegmentsPlan& plan_;
  const Pass& pass_;
  DType key_;
  // The kind whose kernels combine the results of segments.
  ReduceKind merge_;
};

}  // namespace

void Fold(const SegmentedLines& lines, const Pass& pass, const Block& result,
          const Workers& workers) {
  const Folder folder(lines, pass);
  if (lines.plan().cut.spread > 1) return folder.RunSpread(result, workers);
  folder.Run(result, workers);
}

void FoldInto(const SegmentedLines& lines, const Pass& pass,
              const Block& output, const Workers& workers) {
  const DType dtype = pass.reading.accumulator;
  if (KeepsBits(dtype, output.dtype) && lines.CanWrite(output))
    return Fold(lines, pass, output, workers);
  const Block row = lines.Rows(lines.plan().result_rows, workers.workspace(),
                               dtype, kFirstFreeRow);
  Fold(lines, pass, row, workers);
  Convert(row, output);
}

void FoldSegments(const SegmentedLines& lines, const Pass& pass,
                  const Block& segments, const Block& results,
                  char* workspace) {
  Folder(lines, pass).ReduceSegments(segments, results, workspace);
}

}  // namespace axial::internal
