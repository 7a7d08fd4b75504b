// How the casts and the other elementwise kernels run.
#ifndef AXIAL_SCHEDULES_MAP_H_
#define AXIAL_SCHEDULES_MAP_H_

#include <algorithm>

#include "axial/schedules/tuning.h"

namespace axial::schedules {

// A register of the narrower type at a time; the last overlaps the one before.
// `side_stride`, if defined, is 0 or 1.
inline void ScheduleMap(Func& result, const Dims& d, Type input,
                        const Expr& side_stride, const Target& target) {
  const int narrower = std::min(input.bytes(), result.type().bytes());
  const int wider = std::max(input.bytes(), result.type().bytes());
  const int register_bytes = TuningFor(target).register_bytes;
  const int lanes = std::min(std::max(register_bytes, 32) / narrower,
                             4 * register_bytes / wider);
  const Expr fills_vector = ExtentOf(result, 0) >= lanes;
  const auto vectorize = [&](const Expr& condition) {
    result.specialize(condition)
        .vectorize(d.k, lanes, TailStrategy::ShiftInwards)
        .never_partition_all();
  };
  if (!side_stride.defined()) return vectorize(fills_vector);
  vectorize(fills_vector && side_stride == 0);
  vectorize(fills_vector && side_stride == 1);
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_MAP_H_
