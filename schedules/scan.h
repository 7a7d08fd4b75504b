// How the scans run. Most compute no element twice, and so work in place.
#ifndef AXIAL_SCHEDULES_SCAN_H_
#define AXIAL_SCHEDULES_SCAN_H_

#include <algorithm>

#include "axial/generators/scan_algorithms.h"
#include "axial/schedules/load_first.h"
#include "axial/schedules/tuning.h"

namespace axial::schedules {

// In whole periods, unrolling settles which step is the special one.
inline void ScheduleRowScan(ScanFuncs& f, int lanes, const Target& target) {
  const Dims& d = f.dims;
  Stage update = f.result.update();
  update.reorder(d.k, f.step).vectorize(d.k, lanes, TailStrategy::RoundUp);
  // With indices, a step takes long enough to hide any wait.
  if (f.outputs > 1 || !TuningFor(target).UnrollsScans()) return;
  const RVar group(kLoadsFirst);
  update.specialize(f.phase == 0 && f.rest == 0)
      .split(f.step, group, f.step,
             std::max(f.period, TuningFor(target).scan_vectors))
      .unroll(f.step)
      .never_partition_all();
}

// Each step waits long for the last, so all the columns take it together. This
// is a small share of a threaded scan, and so has few cases.
inline void ScheduleChain(ScanFuncs& f, int lanes) {
  const Dims& d = f.dims;
  const Expr extent = ExtentOf(f.result, kColumnDim);
  Stage update = f.result.update();
  update.reorder(d.k, d.x, f.step, d.y);
  update.specialize(extent >= lanes)
      .vectorize(d.x, lanes, TailStrategy::GuardWithIf);
  update.specialize(extent == 1).reorder(f.step, d.x);
}

// The extent is a multiple of kNarrowestStrip or less than it, and the caller
// cuts others into such parts. Wide columns stream row by row with the state in
// memory, which the hardware prefetches best. Narrow ones go strip by strip
// with the state in registers.
inline void ScheduleColumnScan(ScanFuncs& f, Type accumulator,
                               const Target& target) {
  const Dims& d = f.dims;
  const Var lane("lane"), part("part");
  const int lanes = LanesOf(accumulator);
  const Expr extent = ExtentOf(f.result, kColumnDim);
  Stage update = f.result.update();
  update.reorder(d.k, f.step, d.x, d.y);
  // Unrolling into registers keeps masks whole, but would repeat a period's
  // branch.
  const int widest =
      f.period > 1 ? lanes
                   : TuningFor(target).register_bytes / accumulator.bytes();
  const auto strips = [&](const Expr& condition, int width, int vector) {
    return update.specialize(condition)
        .split(d.x, d.x, lane, width, TailStrategy::RoundUp)
        .split(lane, part, lane, vector)
        .vectorize(lane)
        .unroll(part);
  };
  Stage wide = strips(extent >= 4 * lanes && extent % lanes == 0, lanes, widest)
                   .reorder(lane, part, d.x, f.step);
  if (f.period > 1 && TuningFor(target).UnrollsScans())
    wide.specialize(f.phase == 0)
        .unroll(f.step, f.period)
        .never_partition_all();
  for (int width = lanes; width >= internal::kNarrowestStrip; width /= 2) {
    strips(extent % width == 0, width, std::min(width, widest))
        .reorder(lane, part, f.step, d.x);
  }
  for (int width = 2; width < internal::kNarrowestStrip; ++width) {
    strips(extent == width, width, width).reorder(lane, part, f.step, d.x);
  }
}

// For lines of a few elements with no gaps between them, and at least a logical
// vector of lines. The last vector overlaps, so this cannot work in place.
inline void SchedulePackedScan(Func& result, const Dims& d,
                               const OutputImageParam& input, Type accumulator,
                               const Target& target) {
  const Var lane("lane"), step("step");
  for (int length = 2; length <= internal::kLongestPacked; ++length) {
    result
        .specialize(ExtentOf(result, 1) == length &&
                    input.dim(kColumnDim).stride() == length &&
                    result.output_buffer().dim(kColumnDim).stride() == length)
        .split(d.x, d.x, lane, PackedLanes(length, accumulator, target),
               TailStrategy::ShiftInwards)
        .split(d.s, d.s, step, length, TailStrategy::RoundUp)
        .reorder(d.k, lane, step, d.x, d.s)
        .vectorize(lane)
        .unroll(step)
        .never_partition_all();
  }
  result.specialize_fail("not packed");
}

// One period at a time, level by level.
inline void ScheduleRowTotals(TotalFuncs& f, const Target& target) {
  const int width = TuningFor(target).register_bytes / f.result.type().bytes();
  for (size_t i = 1; i < f.levels.size(); ++i) {
    f.levels[i]
        .compute_at(f.result, f.dims.s)
        .vectorize(f.dims.k, width)
        .unroll(f.dims.k);
  }
}

// Periods do not wait for each other, so even single columns outrun their scan.
inline void ScheduleColumnTotals(TotalFuncs& f) {
  f.result.reorder(f.dims.k, f.dims.x, f.dims.s);
  for (const int bytes : {kCacheLineBytes, 16}) {
    const int width = bytes / f.result.type().bytes();
    f.result.specialize(ExtentOf(f.result, kColumnDim) >= width)
        .vectorize(f.dims.x, width, TailStrategy::ShiftInwards)
        .never_partition_all();
  }
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_SCAN_H_
