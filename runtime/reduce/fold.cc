#include "axial/runtime/reduce/fold.h"

#include <cstring>
#include <utility>

#include "axial/generators/kernels/abs_sum_columns.h"
#include "axial/generators/kernels/abs_sum_rows.h"
#include "axial/generators/kernels/abs_sum_wide_columns.h"
#include "axial/generators/kernels/compensated_sum_columns.h"
#include "axial/generators/kernels/extremum_columns.h"
#include "axial/generators/kernels/extremum_packed.h"
#include "axial/generators/kernels/extremum_rows.h"
#include "axial/generators/kernels/extremum_wide_columns.h"
#include "axial/generators/kernels/product_columns.h"
#include "axial/generators/kernels/product_rows.h"
#include "axial/generators/kernels/square_sum_columns.h"
#include "axial/generators/kernels/square_sum_packed.h"
#include "axial/generators/kernels/square_sum_rows.h"
#include "axial/generators/kernels/square_sum_wide_columns.h"
#include "axial/generators/kernels/sum_columns.h"
#include "axial/generators/kernels/sum_packed.h"
#include "axial/generators/kernels/sum_rows.h"
#include "axial/generators/kernels/sum_wide_columns.h"

namespace axial::internal {
namespace {

struct Finders {
  KernelFinder rows, columns, wide_columns;
  // Merges the results of segments. A float sum has its own.
  KernelFinder merge;
  KernelFinder packed = nullptr;
};

// In the order of Algorithm.
constexpr Finders kFinders[] = {
    {SumRows, SumColumns, SumWideColumns, SumColumns, SumPacked},
    {AbsSumRows, AbsSumColumns, AbsSumWideColumns, SumColumns},
    {SquareSumRows, SquareSumColumns, SquareSumWideColumns, SumColumns,
     SquareSumPacked},
    {ProductRows, ProductColumns, ProductColumns, ProductColumns},
    {ExtremumRows, ExtremumColumns, ExtremumWideColumns, ExtremumColumns,
     ExtremumPacked},
};

class Folder {
 public:
  Folder(const SegmentedLines& lines, const Pass& pass)
      : lines_(lines),
        pass_(pass),
        finders_(kFinders[static_cast<int>(pass.algorithm)]),
        find_(lines.problem().form == Form::kRows ? finders_.rows
                                                  : finders_.columns),
        key_(AsUnsigned(pass.accumulator)) {
    scalars_.constant = pass.constant;
    if (pass.algorithm == Algorithm::kExtremum) {
      key_ = AsSigned(pass.accumulator);
      scalars_.flip = FlipFor(pass.accumulator, lines.problem().minimum);
    }
  }

  void Run(const Block& result, const Workers& workers) const {
    const auto& fold = lines_.problem().fold;
    if (fold.segments == 1)
      return ReduceSegments(lines_.Segments(0, 1), result, workers.workspace());
    if (fold.spans == 1) return ReduceSpan(0, result, workers.workspace());
    const Block spans =
        lines_.Rows(workers.workspace(), pass_.accumulator,
                    kResultRows + SegmentRows(lines_.problem()), fold.spans);
    workers.Share(fold.spans, [&](int64_t first, int64_t end, char* workspace) {
      for (; first < end; ++first)
        ReduceSpan(first, spans.Part(kSegment, first, 1), workspace);
    });
    Merge(spans, result, workers.workspace());
  }

  // Reduces the hands as wide columns, then merges each line's, then adds what
  // was left over.
  void RunDealt(const Block& result, const Workers& workers) const {
    const Problem& problem = lines_.problem();
    const Block& narrow = lines_.lines();
    const int64_t hands = problem.fold.hands;
    const int64_t width = narrow.extents[kAcross];
    char* const workspace = workers.workspace();
    const SegmentedLines wide(problem,
                              narrow.With(kAcross, hands * width, narrow.size));
    const Block totals = wide.Rows(workspace, pass_.accumulator, kHandsRow);
    Folder(wide, pass_).Run(totals, workers);

    const int64_t left = problem.length % hands;
    const Block parts = lines_.Rows(workspace, pass_.accumulator, kPartsRow, 2);
    MergeColumns(
        totals.With(kAlong, hands, width * totals.size).Part(kAcross, 0, width),
        left > 0 ? parts.Part(kSegment, 0, 1) : result,
        lines_.Rows(workspace, pass_.accumulator, kResidueRow));
    if (left == 0) return;
    ReduceSegments(narrow.With(kAlong, left, width * narrow.size)
                       .Part(kAlong, problem.length - left, left),
                   parts.Part(kSegment, 1, 1), workspace);
    Merge(parts, result, workspace);
  }

 private:
  static constexpr int kResidueRow = 0;
  static constexpr int kHandsRow = 1;
  static constexpr int kPartsRow = 2;
  static_assert(kPartsRow + 2 == kFirstFreeRow);

  bool compensates() const {
    return finders_.merge == SumColumns && IsFloat(key_);
  }

  void ReduceSpan(int64_t span, const Block& total, char* workspace) const {
    const Block rows = lines_.Rows(workspace, pass_.accumulator, kResultRows);
    int64_t filled = 0;
    const auto carry = [&](const Block& row) {
      std::memcpy(rows.Part(kSegment, filled++, 1).data, row.data,
                  lines_.count() * row.size);
    };
    lines_.WalkSpan(
        span,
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
    const Block residue =
        lines_.Rows(workspace, pass_.accumulator, kResidueRow);
    MergeColumns(lines_.AsColumns(rows), lines_.AsColumns(total),
                 lines_.AsColumns(residue));
    return residue;
  }

  void MergeColumns(const Block& columns, const Block& total,
                    const Block& residue) const {
    const Block outputs[] = {total, residue};
    const KernelFinder find =
        compensates() ? CompensatedSumColumns : finders_.merge;
    Call(find(key_, key_), columns, nullptr, scalars_, outputs,
         compensates() ? 2 : 1);
  }

  // Whether strips would read too many rows side by side.
  bool AreWide(const Block& segments) const {
    return lines_.problem().form == Form::kColumns &&
           segments.extents[kAlong] > kColumnPass &&
           segments.IsDense(kAcross) &&
           segments.extents[kAcross] * SizeOf(key_) > kWidestStripBytes;
  }

  void ReduceSegments(const Block& segments, const Block& results,
                      char* workspace) const {
    const auto reduce = [&](Kernel kernel, const Block& piece,
                            const Quad& first) {
      Reduce(kernel, piece, ResultsOf(piece, first, results));
    };
    if (pass_.map == nullptr)
      return lines_.Feed(
          segments,
          {find_, AreWide(segments) ? finders_.wide_columns : find_,
           finders_.packed, pass_.accumulator, key_},
          workspace, reduce);
    lines_.Stage(segments, pass_.accumulator, workspace,
                 [&](const Block& piece, const Quad& first) {
                   reduce(find_(key_, key_), Map(piece, first, workspace),
                          first);
                 });
  }

  void Reduce(Kernel kernel, const Block& segments, Block results) const {
    if (lines_.problem().form == Form::kRows)
      return ReduceRows(kernel, segments, scalars_, &results, 1);
    Call(kernel, segments, results, scalars_);
  }

  Block Map(const Block& piece, const Quad& first, char* workspace) const {
    const int dim = LaneDim(lines_.problem());
    const Block mapped =
        StagingFor(piece, dim, pass_.accumulator, lines_.Staging(workspace, 1));
    Block side = piece;
    if (pass_.side != nullptr) {
      side = pass_.side->With(kAlong, 1, 0)
                 .With(kSegment, 1, 0)
                 .Part(first, piece.extents);
    }
    side = side.Swapped(0, dim);
    Call(pass_.map, piece.Swapped(0, dim), mapped.Swapped(0, dim), scalars_,
         &side);
    return mapped;
  }

  const SegmentedLines& lines_;
  const Pass& pass_;
  const Finders& finders_;
  KernelFinder find_;
  // The accumulator, as the kernels name it.
  DType key_;

  Scalars scalars_;
};

}  // namespace

void Fold(const SegmentedLines& lines, const Pass& pass, const Block& result,
          const Workers& workers) {
  const Folder folder(lines, pass);
  if (lines.problem().fold.hands > 1) return folder.RunDealt(result, workers);
  folder.Run(result, workers);
}

}  // namespace axial::internal
