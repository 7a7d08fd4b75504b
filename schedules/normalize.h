// How the column and elementwise kernels of Softmax, the norms and Variance
// run.
#ifndef AXIAL_SCHEDULES_NORMALIZE_H_
#define AXIAL_SCHEDULES_NORMALIZE_H_

#include <algorithm>
#include <vector>

#include "axial/generators/normalize/maps.h"
#include "axial/generators/normalize/statistics.h"
#include "axial/schedules/common.h"
#include "axial/schedules/lowering/mask_lanes.h"
#include "axial/schedules/normalize_rows.h"
#include "axial/schedules/reduce.h"

namespace axial::schedules {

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
inline void ScheduleColumnStatistic(ChainFuncs& f, const StatisticSource& in,
                                    const IsaFacts& isa, Passes& passes) {
  const int width = isa.register_bytes / in.to.bytes();
  const Expr extent = ExtentOf(f.result, kColumnDim);
  const Var lane("lane");
  ChainsInRegisters(f, width, extent >= 4 * width);
  std::vector<int> strips = {4 * width, width};
  if (isa.Has(IsaFacts::kMasks)) {
    passes.emplace_back(new MaskLanes(extent));
    f.result.specialize(extent < width && extent > 1)
        .split(f.dims.x, f.dims.x, lane, width, TailStrategy::RoundUp)
        .vectorize(lane)
        .rename(f.dims.s, Var(kMasked))
        .never_partition_all();
  } else if (width > 4) {
    strips.push_back(4);
  }
  for (const int strip : strips) {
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
  const Expr extent = ExtentOf(result, 0);
  const Expr fills = extent >= (masks ? 2 : width);
  const auto in_vectors = [&](const Expr& fits) {
    return result.specialize(fills && fits)
        .vectorize(d.k, width,
                   masks ? TailStrategy::GuardWithIf
                         : TailStrategy::ShiftInwardsAndBlend)
        .never_partition({d.s, d.x, d.y});
  };
  // In a model, either the lines' values or the parameters lie along the lanes,
  // and are the same for each row.
  const int together = RowsTogether(isa);
  for (const bool columns : {false, true}) {
    if (together == 1 || inputs.of_line.empty()) break;
    Expr fits = ExtentOf(result, 1) % together == 0;
    const auto require = [&](const ImageParam& input, bool shared) {
      fits = fits && input.dim(0).stride() == (shared ? 1 : 0);
      if (shared) fits = fits && input.dim(1).stride() == 0;
    };
    require(inputs.of_line.front(), columns);
    for (const ImageParam& other : inputs.others) require(other, !columns);
    const Var row("row");
    in_vectors(fits)
        .split(d.s, d.s, row, together, TailStrategy::RoundUp)
        .reorder(row, d.k)
        .unroll(row);
  }
  std::vector<ImageParam> varying = inputs.others;
  if (!inputs.of_line.empty()) varying.push_back(inputs.of_line.front());
  for (int way = 0; way < 1 << varying.size(); ++way) {
    Expr fits = Internal::const_true();
    for (size_t i = 0; i < varying.size(); ++i)
      fits = fits && varying[i].dim(0).stride() == (way >> i & 1);
    in_vectors(fits);
  }
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_NORMALIZE_H_
