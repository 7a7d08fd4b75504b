// How the passes of TopK and Sample run.
#ifndef AXIAL_SCHEDULES_SELECT_H_
#define AXIAL_SCHEDULES_SELECT_H_

#include "axial/generators/select/algorithms.h"
#include "axial/schedules/common.h"
#include "axial/schedules/lowering/pack_bits.h"
#include "axial/schedules/lowering/prefetch.h"

namespace axial::schedules {

// The maxima stay in memory, so that the row is read in order.
inline void ScheduleMaxima(MaximaFuncs& f, const RowPassSource& in,
                           const IsaFacts& isa) {
  const Var &k = f.dims.k, lane("lane");
  const auto in_vectors = [&](Stage stage) {
    stage.split(k, k, lane, KeyLanes(in.from), TailStrategy::RoundUp)
        .vectorize(lane, isa.register_bytes / f.result.type().bytes())
        .unroll(lane);
  };
  in_vectors(f.result);
  in_vectors(f.result.update().reorder(k, f.row));
}

// One register of lanes at a time reads the whole row, which is in the nearest
// cache, so that there are registers for all its totals.
inline void ScheduleTotals(TotalsFuncs& f, const IsaFacts& isa) {
  const Var &k = f.dims.k, lane("lane");
  const int width = isa.register_bytes / f.lanes.types()[0].bytes();
  f.lanes.compute_root().vectorize(k, width).unroll(k);
  f.lanes.update()
      .split(k, k, lane, width)
      .reorder(lane, f.vector, k)
      .vectorize(lane)
      .unroll(k);
  for (Func& total : f.totals)
    total.compute_root().update().atomic().vectorize(f.lane);
  f.result.unroll(k);
}

inline void ScheduleMasses(Func& masses, const Dims& d, const IsaFacts& isa) {
  masses.vectorize(d.k, isa.register_bytes / masses.type().bytes(),
                   TailStrategy::RoundUp);
}

inline void ScheduleMarks(MarkFuncs& f, Passes& passes) {
  f.word.compute_at(f.result, f.dims.k).update().atomic().vectorize(f.lane);
  passes.emplace_back(new PackBits);
}

// A register of lines at a time, whose podiums stay in registers. The last
// overlaps the one before.
inline void SchedulePodiums(PodiumFuncs& f, const PodiumSource& in,
                            const IsaFacts& isa, Passes& passes) {
  const Dims& d = f.dims;
  const Var lane("lane");
  const int width = isa.register_bytes / f.result.type().bytes();
  f.result.split(d.x, d.x, lane, width, TailStrategy::ShiftInwards)
      .reorder(lane, d.k, d.s, d.x)
      .vectorize(lane)
      .unroll(d.k)
      .unroll(d.s)
      .never_partition_all();
  f.podium.compute_at(f.result, d.x).vectorize(d.x).specialize(in.fresh);
  f.podium.update().reorder(d.x, f.step).vectorize(d.x).specialize(in.follows);
  if (width * in.input.type().bytes() >= Prefetch::kLeastBytes)
    passes.emplace_back(new Prefetch(in.input.name(), in.read_ahead));
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_SELECT_H_
