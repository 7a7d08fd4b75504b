// How the reductions run. Wide vectors are unrolled into registers here, since
// LLVM packs and unpacks the masks of those that it must split itself.
#ifndef AXIAL_SCHEDULES_REDUCE_H_
#define AXIAL_SCHEDULES_REDUCE_H_

#include <algorithm>
#include <vector>

#include "axial/generators/reduce_algorithms.h"
#include "axial/schedules/tuning.h"

namespace axial::schedules {

// One row at a time, in registers. The next row's loads overlap the folding.
inline void ScheduleRowReduction(RowFuncs& f, Type accumulator,
                                 const Target& target) {
  const Dims& d = f.dims;
  const int width = TuningFor(target).register_bytes / accumulator.bytes();
  for (Func& lanes : f.vectors) {
    lanes.compute_at(f.result, d.s).vectorize(d.k, width).unroll(d.k);
    for (int i = 0; i < lanes.num_update_definitions(); ++i) {
      lanes.update(i)
          .reorder(d.k, lanes.rvars(i).front())
          .vectorize(d.k, width)
          .unroll(d.k);
    }
  }
  for (Func& half : f.halves) half.compute_at(f.result, d.s).vectorize(d.k);
}

// Strips of columns, as wide as the extent allows, each in registers. The last
// strip overlaps the one before.
inline void ScheduleColumnReduction(ColumnFuncs& f, Type accumulator,
                                    const Target& target) {
  const Dims& d = f.dims;
  const Var lane("lane");
  const Tuning tuning = TuningFor(target);
  const int widest =
      f.running.outputs() > 1
          ? std::min(tuning.column_bytes, 4 * tuning.register_bytes)
          : tuning.column_bytes;
  const auto fills = [&](int bytes) {
    return ExtentOf(f.result, kColumnDim) >= bytes / accumulator.bytes();
  };
  f.result.reorder(d.k, d.x, d.s, d.y);
  std::vector<int> strips = {widest, 32, 16};
  // A register that holds a line would otherwise go half empty.
  if (tuning.RegisterHoldsLine())
    strips.insert(strips.begin() + 1, kCacheLineBytes);
  for (const int bytes : strips) {
    f.result.specialize(fills(bytes))
        .split(d.x, d.x, lane, bytes / accumulator.bytes(),
               TailStrategy::ShiftInwards)
        .vectorize(lane)
        .never_partition_all();
  }
  f.running.compute_at(f.result, d.x);
  std::vector<Stage> stages = {Stage(f.running)};
  for (int i = 0; i < f.running.num_update_definitions(); ++i) {
    stages.push_back(
        f.running.update(i).reorder(d.x, f.running.rvars(i).front()));
  }
  for (Stage& stage : stages) {
    stage.specialize(fills(widest))
        .vectorize(d.x, tuning.register_bytes / accumulator.bytes())
        .unroll(d.x);
    stage.vectorize(d.x);
  }
}

// For lines of a few elements with no gaps between them, and at least a logical
// vector of lines. Halide makes the loads dense ones and shuffles.
inline void SchedulePackedReduction(ColumnFuncs& f, Type accumulator,
                                    const OutputImageParam& input,
                                    const Target& target) {
  const Dims& d = f.dims;
  f.result.reorder(d.k, d.x, d.s, d.y);
  f.running.compute_at(f.result, d.x).vectorize(d.x);
  for (int i = 0; i < f.running.num_update_definitions(); ++i) {
    const RVar along = f.running.rvars(i).front();
    f.running.update(i).reorder(d.x, along).vectorize(d.x).unroll(along);
  }
  // A line that fills a logical vector is a row.
  const int longest =
      std::min(internal::kLongestPacked, generators::LanesOf(accumulator) - 1);
  for (int length = 2; length <= longest; ++length) {
    f.result
        .specialize(input.dim(0).extent() == length &&
                    input.dim(kColumnDim).stride() == length)
        .vectorize(d.x, PackedLanes(length, accumulator, target),
                   TailStrategy::ShiftInwards)
        .never_partition_all();
  }
  f.result.specialize_fail("not packed");
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_REDUCE_H_
