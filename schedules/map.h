// How the casts and the other elementwise kernels run.
#ifndef AXIAL_SCHEDULES_MAP_H_
#define AXIAL_SCHEDULES_MAP_H_

#include <algorithm>

#include "axial/schedules/common.h"

namespace axial::schedules {

// A register of the narrower type, where a few hold the wider one.
inline int MapLanes(Type input, Type output, const IsaFacts& isa) {
  const int narrower = std::min(input.bytes(), output.bytes());
  const int wider = std::max(input.bytes(), output.bytes());
  return std::min(std::max(isa.register_bytes, 32) / narrower,
                  4 * isa.register_bytes / wider);
}

// The last vector overlaps the one before.
// `side_stride`, if defined, is that of a second input, and is 0 or 1.
inline void ScheduleMap(Func& result, const Dims& d, Type input,
                        const Expr& side_stride, const IsaFacts& isa) {
  const int lanes = MapLanes(input, result.type(), isa);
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
