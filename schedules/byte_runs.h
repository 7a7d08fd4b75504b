// How runs of adjacent bytes move, in a copy or in a gather.
#ifndef AXIAL_SCHEDULES_BYTE_RUNS_H_
#define AXIAL_SCHEDULES_BYTE_RUNS_H_

#include "axial/schedules/common.h"
#include "axial/schedules/lowering/copy_runs.h"
#include "axial/schedules/lowering/prefetch_runs.h"

namespace axial::schedules {

// Where `fits`, a run takes `moves` of `width` bytes. Those go inside the loops
// over the `runs`, so that the innermost loop is the first of these.
template <typename... Vars>
Stage ScheduleMoves(Func& result, const Dims& d, const Expr& fits, int width,
                    int moves, const Vars&... runs) {
  const Var byte("byte"), move("move");
  return result.specialize(fits)
      .split(d.k, d.k, byte, width, TailStrategy::ShiftInwards)
      .split(d.k, d.k, move, moves, TailStrategy::RoundUp)
      .reorder(byte, move, runs..., d.k)
      .vectorize(byte)
      .unroll(move)
      .never_partition_all();
}

// The runs lie along k. The longest need the pass CopyRuns.
inline void ScheduleByteRuns(Func& result, const Dims& d) {
  const Expr bytes = ExtentOf(result, 0);
  const Var byte("byte");
  const auto specialize = [&](const Expr& fits, int width, int moves) {
    ScheduleMoves(result, d, fits, width, moves, d.s, d.x, d.y);
  };
  // A few lines are too few to repay aligning the stores.
  result
      .specialize(bytes > kMostMoves * kWidestMove &&
                  bytes <= 8 * kCacheLineBytes)
      .split(d.k, Var(kLinesOfRun), byte, kCacheLineBytes,
             TailStrategy::ShiftInwards)
      .vectorize(byte)
      .never_partition_all();
  result.specialize(bytes > kMostMoves * kWidestMove)
      .rename(d.k, Var(kCopiedRun))
      .never_partition_all();
  for (int moves = kMostMoves; moves > 2; --moves)
    specialize(bytes > (moves - 1) * kWidestMove, kWidestMove, moves);
  for (int width = kWidestMove; width > 1; width /= 2) {
    specialize(bytes > width, width, 2);
    specialize(bytes == width, width, 1);
  }
  result.reorder(d.s, d.x, d.y, d.k);
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_BYTE_RUNS_H_
