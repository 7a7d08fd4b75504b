// How the kernels of Softmax, the norms and Variance run.
#ifndef AXIAL_SCHEDULES_NORMALIZE_H_
#define AXIAL_SCHEDULES_NORMALIZE_H_

#include <algorithm>
#include <vector>

#include "axial/generators/normalize/maps.h"
#include "axial/generators/normalize/statistics.h"
#include "axial/schedules/common.h"
#include "axial/schedules/lowering/keep_in_registers.h"
#include "axial/schedules/reduce.h"

namespace axial::schedules {

inline void ScheduleRowStatistic(RowFuncs& f, const Source& in,
                                 const IsaFacts& isa, Passes& passes) {
  // Up to here, folding the lanes is a large share of a row's time.
  constexpr int kGroupedVectors = 16;
  ScheduleRowReduction(f, in.to, in.extent(0), kGroupedVectors, isa);
  passes.emplace_back(new KeepInRegisters(isa));
}

// Keeps each chain of a strip in registers: several of `width` if it `is_wide`.
inline void ChainsInRegisters(ChainFuncs& f, int width, const Expr& is_wide) {
  const Dims& d = f.dims;
  f.result.reorder(d.k, d.x, d.s, d.y);
  for (Func& chain : f.chains) {
    for (Stage& stage : AcrossColumns(chain.compute_at(f.result, d.x), d)) {
      if (is_wide.defined())
        stage.specialize(is_wide).vectorize(d.x, width).unroll(d.x);
      stage.vectorize(d.x);
    }
  }
}

// Strips of columns, as wide as the extent allows. Four registers hide the
// latency of a chain. The last strip overlaps the one before.
inline void ScheduleColumnStatistic(ChainFuncs& f, Type type,
                                    const IsaFacts& isa) {
  const int width = isa.register_bytes / type.bytes();
  const Expr extent = ExtentOf(f.result, kColumnDim);
  ChainsInRegisters(f, width, extent >= 4 * width);
  std::vector<int> strips = {4 * width, width};
  if (width > 4) strips.push_back(4);
  for (const int strip : strips) {
    const Var lane("lane");
    f.result.specialize(extent >= strip)
        .split(f.dims.x, f.dims.x, lane, strip, TailStrategy::ShiftInwards)
        .vectorize(lane)
        .never_partition_all();
  }
}

inline void ScheduleMerge(ChainFuncs& f, Type type, const IsaFacts& isa) {
  const int width = isa.register_bytes / type.bytes();
  ChainsInRegisters(f, width, Expr());
  f.result.vectorize(f.dims.x, width, TailStrategy::RoundUp);
}

inline void ScheduleLineValues(Func& result, const Dims& d,
                               const IsaFacts& isa) {
  result.vectorize(d.k, isa.register_bytes / result.type().bytes(),
                   TailStrategy::RoundUp);
}

// A loop for each way in which the inputs' lanes may lie. No element is stored
// twice with a new value, so the output may be the input.
inline void ScheduleLineMap(Func& result, const Dims& d,
                            const MapInputs& inputs, const IsaFacts& isa) {
  const int width = isa.register_bytes / result.type().bytes();
  const bool masks = isa.Has(IsaFacts::kMasks);
  std::vector<ImageParam> varying = inputs.others;
  if (!inputs.of_line.empty()) varying.push_back(inputs.of_line.front());
  for (int way = 0; way < 1 << varying.size(); ++way) {
    Expr fits = ExtentOf(result, 0) >= (masks ? 2 : width);
    for (size_t i = 0; i < varying.size(); ++i)
      fits = fits && varying[i].dim(0).stride() == (way >> i & 1);
    result.specialize(fits)
        .vectorize(d.k, width,
                   masks ? TailStrategy::GuardWithIf
                         : TailStrategy::ShiftInwardsAndBlend)
        .never_partition({d.s, d.x, d.y});
  }
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_NORMALIZE_H_
