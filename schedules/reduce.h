// How the reductions run.
#ifndef AXIAL_SCHEDULES_REDUCE_H_
#define AXIAL_SCHEDULES_REDUCE_H_

#include "axial/generators/reduce_algorithms.h"
#include "axial/schedules/tuning.h"

namespace axial::schedules {

// One row at a time, in registers. The next row's loads overlap the folding.
inline void ScheduleRowReduction(RowFuncs& f) {
  const Dims& d = f.dims;
  for (RowPass& pass : f.passes) {
    pass.lanes.compute_at(f.result, d.s)
        .store_in(MemoryType::Stack)
        .vectorize(d.k);
    for (int i = 0; i < pass.lanes.num_update_definitions(); ++i) {
      Stage update = pass.lanes.update(i);
      update.reorder(d.k, pass.lanes.rvars(i).front()).vectorize(d.k);
    }
    for (Func& half : pass.halves)
      half.compute_at(f.result, d.s).vectorize(d.k);
  }
}

// Strips of columns, as wide as the extent allows, each in registers. The last
// strip overlaps the one before.
inline void ScheduleColumnReduction(ColumnFuncs& f, Type accumulator,
                                    const Target& target) {
  const Dims& d = f.dims;
  const Var lane("lane");
  const Tuning tuning = TuningFor(target);
  f.result.reorder(d.k, d.x, d.s, d.y);
  for (const int bytes : {tuning.column_bytes, 32, 16}) {
    const int width = bytes / accumulator.bytes();
    f.result.specialize(ExtentOf(f.result, kColumnDim) >= width)
        .split(d.x, d.x, lane, width, TailStrategy::ShiftInwards)
        .vectorize(lane);
  }
  f.running.compute_at(f.result, d.x)
      .store_in(MemoryType::Stack)
      .vectorize(d.x);
  f.running.update().reorder(d.x, f.running.rvars().front()).vectorize(d.x);
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_REDUCE_H_
