// How runs of adjacent bytes move, in a copy or in a gather.
#ifndef AXIAL_SCHEDULES_BYTE_RUNS_H_
#define AXIAL_SCHEDULES_BYTE_RUNS_H_

#include "axial/schedules/common.h"
#include "axial/schedules/lowering/copy_runs.h"
#include "axial/schedules/lowering/prefetch_runs.h"

namespace axial::schedules {

// The runs lie along k. A short one takes a fixed number of moves, so that the
// innermost loop is the one over the runs. The longest need the pass CopyRuns.
inline void ScheduleByteRuns(Func& result, const Dims& d) {
  const Expr bytes = ExtentOf(result, 0);
  const Var byte("byte"), move("move");
  const auto specialize = [&](const Expr& fits, int width, int moves) {
    result.specialize(fits)
        .split(d.k, d.k, byte, width, TailStrategy::ShiftInwards)
        .split(d.k, d.k, move, moves, TailStrategy::RoundUp)
        .reorder(byte, move, d.s, d.x, d.y, d.k)
        .vectorize(byte)
        .unroll(move)
        .never_partition_all();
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
