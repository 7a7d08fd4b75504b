// The passes that Softmax and the norms make over a tile of lines.
#ifndef AXIAL_RUNTIME_NORMALIZE_TILE_H_
#define AXIAL_RUNTIME_NORMALIZE_TILE_H_

#include <cstdint>
#include <initializer_list>

#include "axial/ops/plan/normalize.h"
#include "axial/ops/plan/normalize_kernels.h"
#include "axial/runtime/block.h"
#include "axial/runtime/lines.h"
#include "axial/runtime/normalize/walk.h"
#include "axial/runtime/workers.h"

namespace axial::internal {

// A piece's blocks have the dimensions of runtime/lines.h. The tile's state and
// any resident lines are in the first worker's workspace, where all can see
// them. Whatever else a piece needs is in that of the worker that takes it.
class NormalizeTile {
 public:
  // `fold` is FoldLoops(plan).
  NormalizeTile(const NormalizePlan& plan, const NormalizeNest& fold,
                const Addresses& at, const Tile<kNormalizeOperands>& tile,
                const Workers& team);

  char* workspace() const { return team_.workspace(); }
  int64_t lines() const { return width_ * depth_; }
  // A row of the state, with a value for each line.
  Block Row(StateRow row) const;

  // Leaves in the state, from `first` on, a statistic of the accumulators that
  // `elements(piece, workspace)` gives.
  template <typename Elements>
  void Take(Statistic statistic, StateRow first,
            const Elements& elements) const {
    const LineWalk walk(fold_, plan_.fold);
    char* const state = plan_.state.In(team_.workspace(), first);
    ForEachSpan(walk, /*backwards=*/false, [&](int64_t span, char* workspace) {
      char* const total = walk.cut().spans == 1 ? state : SpanState(span);
      int64_t done = 0;
      walk.ForEachPiece(span, [&](const LinePiece& piece) {
        Fold(statistic, elements(piece, workspace), piece, done, total,
             workspace);
        done += piece.within.extent * piece.between.extent;
      });
    });
    if (walk.cut().spans > 1) MergeSpans(statistic, walk, state);
    if (plan_.group.extent > 1) MergeGroups(statistic, state);
    if (first != kCentreRow) return;
    Repeat(kCentreRow);
    if (statistic == Statistic::kMoments) Repeat(kOffsetRow);
  }

  // Calls `visit(piece, workspace)` for pieces that cover the tile. The last
  // spans come first, since they are the likeliest to be in cache.
  template <typename Visit>
  void ForEachPiece(const Visit& visit) const {
    const LineWalk walk(plan_.along, plan_.map);
    ForEachSpan(walk, /*backwards=*/true, [&](int64_t span, char* workspace) {
      walk.ForEachPiece(
          span, [&](const LinePiece& piece) { visit(piece, workspace); });
    });
  }

  void Compute(LineValue value, StateRow into,
               const LineValueArguments& arguments = {}) const;

  // The one piece of lines that are one segment, and a block of it as a
  // WholeRows kernel takes that.
  LinePiece Whole() const;
  static Block RowsOf(const Block& whole);
  bool InPlace() const { return data_[kInput] == data_[kOutput]; }

  // A piece of one of the plan's tensors.
  Block In(int operand, const LinePiece& piece) const;
  // The tile's part of an output with a value for each line, and of a state's
  // row.
  Block LineValuesIn(int operand) const;
  Block LineValuesOf(StateRow row) const;

  // Room for a piece's accumulators: the plan's own, and beside that.
  Block Staging(const LinePiece& piece, char* workspace) const;
  Block Spare(const LinePiece& piece, char* workspace) const;

  // The piece's accumulators: the input itself if kernels can take that, and
  // otherwise its Staging, after any scale, mask or residual.
  Block Load(const LinePiece& piece, char* workspace) const;
  // The same in a later pass, which may find them where the first left them.
  Block LoadAgain(const LinePiece& piece, char* workspace) const;
  // A tensor that a kernel only reads, by way of a spare buffer if need be.
  // One that the plan lacks is a constant that changes nothing.
  Block Parameter(int operand, const LinePiece& piece, char* spare) const;
  Block Neutral(int operand, DType dtype, const LinePiece& piece) const;

  // Where a kernel should put the piece's output, and then what moves it on.
  Block Target(const LinePiece& piece, char* workspace) const;
  void Store(const Block& target, const LinePiece& piece) const;

  void Map(LineMap map, const Block& from, std::initializer_list<StateRow> rows,
           std::initializer_list<Block> others, const Block& to) const;
  // Completes a row of the state that has been written.
  void Repeat(StateRow row) const;

 private:
  template <typename Visit>
  void ForEachSpan(const LineWalk& walk, bool backwards,
                   const Visit& visit) const {
    team_.Share(walk.cut().spans,
                [&](int64_t first, int64_t end, char* workspace) {
                  for (int64_t i = first; i < end; ++i)
                    visit(backwards ? first + end - 1 - i : i, workspace);
                });
  }

  char* SpanState(int64_t span) const {
    return plan_.span_states.In(team_.workspace(), 4 * span);
  }
  Block StagingAt(char* data, const LinePiece& piece,
                  int64_t line_length) const;
  void ClearPadding(char* rows, int64_t count) const;
  StatisticArguments Ahead(Statistic statistic, const Block& segments,
                           const LinePiece& piece) const;
  void Fold(Statistic statistic, const Block& segments, const LinePiece& piece,
            int64_t done, char* state, char* workspace) const;
  void MergeSpans(Statistic statistic, const LineWalk& walk, char* state) const;
  void MergeGroups(Statistic statistic, char* state) const;

  const NormalizePlan& plan_;
  const NormalizeNest& fold_;
  const Workers& team_;
  // Of an accumulator.
  int64_t size_;
  // The lines' two dimensions, and each tensor's first element.
  int64_t width_, depth_;
  Offsets<kNormalizeOperands> width_stride_, depth_stride_;
  char* data_[kNormalizeOperands];
};

// Calls `work(tile)` for each of the plan's tiles.
template <typename Work>
void ForEachNormalizeTile(const NormalizePlan& plan, const Addresses& at,
                          const Workers& workers, const Work& work) {
  const auto run = [&](const NormalizeNest& fold) {
    ForEachTileOfLines(
        plan, plan.tile, workers, {/*writes_lines=*/false, plan.fold.spans > 1},
        [&](const Tile<kNormalizeOperands>& tile, const Workers& team) {
          work(NormalizeTile(plan, fold, at, tile, team));
        });
  };
  plan.one_walk ? run(plan.along) : run(FoldLoops(plan));
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_NORMALIZE_TILE_H_
