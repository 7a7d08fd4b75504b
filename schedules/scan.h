// How the scans run. None computes an element twice, so they work in place.
#ifndef AXIAL_SCHEDULES_SCAN_H_
#define AXIAL_SCHEDULES_SCAN_H_

#include "axial/generators/scan_algorithms.h"
#include "axial/schedules/tuning.h"

namespace axial::schedules {

inline void ScheduleRowScan(ScanFuncs& f, int lanes) {
  const Dims& d = f.dims;
  f.result.update()
      .reorder(d.k, f.step)
      .vectorize(d.k, lanes, TailStrategy::RoundUp);
}

// Strips of columns, of the greatest width that divides the extent. The caller
// cuts other extents into such parts.
inline void ScheduleColumnScan(ScanFuncs& f, Type accumulator) {
  const Dims& d = f.dims;
  const Var lane("lane");
  Stage update = f.result.update();
  update.reorder(d.k, f.step, d.x, d.y);
  for (int width = LanesOf(accumulator); width > 1; width /= 2) {
    update.specialize(ExtentOf(f.result, kColumnDim) % width == 0)
        .split(d.x, d.x, lane, width, TailStrategy::RoundUp)
        .reorder(d.k, lane, f.step, d.x)
        .vectorize(lane);
  }
}

// One period at a time, level by level.
inline void SchedulePeriodTotals(TotalFuncs& f, const Target& target) {
  const int width = TuningFor(target).register_bytes / f.result.type().bytes();
  for (size_t i = 1; i < f.levels.size(); ++i) {
    f.levels[i]
        .compute_at(f.result, f.dims.s)
        .vectorize(f.dims.k, width)
        .unroll(f.dims.k);
  }
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_SCAN_H_
