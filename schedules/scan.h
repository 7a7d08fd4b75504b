// How the scans run. Most compute no element twice, and so work in place.
#ifndef AXIAL_SCHEDULES_SCAN_H_
#define AXIAL_SCHEDULES_SCAN_H_

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "axial/generators/scan/algorithms.h"
#include "axial/ops/plan/order.h"
#include "axial/ops/plan/scan_kernels.h"
#include "axial/schedules/common.h"
#include "axial/schedules/lowering/add_on_multipliers.h"
#include "axial/schedules/lowering/keep_in_registers.h"
#include "axial/schedules/lowering/load_first.h"
#include "axial/schedules/lowering/mask_lanes.h"
#include "axial/schedules/lowering/unmask.h"

namespace axial::schedules {

inline bool Unrolls(const IsaFacts& isa) { return isa.unrolled_vectors > 1; }

// Whether the steps come in groups of `size`, of which only the last can end a
// period.
inline Expr ComesIn(int size, const ScanFuncs& f) {
  const bool periods = size == internal::kScanPeriod;
  return f.group_steps == size && (periods ? f.phase : f.phase % size) == 0;
}

// A few steps take each level together, and so hide its latency. In whole
// periods, unrolling also settles which step is the special one.
inline void ScheduleRowScan(ScanFuncs& f, int lanes, int width,
                            const IsaFacts& isa) {
  const Dims& d = f.dims;
  Stage update = f.result.update();
  update.reorder(d.k, f.step, f.group)
      .vectorize(d.k, lanes, TailStrategy::RoundUp)
      .never_partition({f.group});
  if (width > 1) update.never_partition({f.step});
  // With indices, a step takes long enough to hide any wait.
  if (f.outputs > 1 || !Unrolls(isa)) return;
  const RVar inner("inner");
  update.specialize(ComesIn(internal::kScanPeriod, f))
      .split(f.step, f.step, inner,
             width == 1 ? isa.unrolled_vectors
                        : std::max(isa.unrolled_vectors / 4, 1))
      .unroll(inner)
      .unroll(f.step)
      .never_partition_all();
  if (width > 1) update.specialize_fail("not whole periods");
  for (Func& level : f.levels)
    level.compute_at(f.result, f.step).vectorize(d.k).unroll(d.s);
}

// The shortest rows need no loop of their own.
inline void ScheduleShortRowScan(ScanFuncs& f, int lanes, const IsaFacts& isa) {
  Stage update = f.result.update();
  update.reorder(f.dims.k, f.step, f.group)
      .vectorize(f.dims.k, lanes, TailStrategy::RoundUp)
      .never_partition_all();
  if (!Unrolls(isa)) return;
  // Other dtypes would not repay the code of a third step.
  const int most = f.result.types().front() == Float(32) ? 3 : 2;
  for (int steps = 1; steps <= most; ++steps)
    update.specialize(f.group_steps == steps).unroll(f.step);
}

// Each step waits long for the last, so all the columns take it together. This
// is a small share of a threaded scan, and so has few cases.
inline void ScheduleChain(ScanFuncs& f, int lanes) {
  const Dims& d = f.dims;
  const Expr extent = ExtentOf(f.result, kColumnDim);
  Stage update = f.result.update();
  update.reorder(d.k, d.x, f.step, f.group, d.y)
      .never_partition({f.step, f.group});
  update.specialize(extent >= lanes)
      .vectorize(d.x, lanes, TailStrategy::GuardWithIf);
  update.specialize(extent == 1).reorder(f.step, f.group, d.x);
}

// Wide columns keep their state in memory, and so take a few rows for each
// visit to it, unless they must go `in_order`.
inline void SchedulePasses(const ScanFuncs& f, Stage& wide,
                           const Expr& in_order) {
  constexpr int kRows = internal::kRowsPerPass;
  const Var x = f.dims.x;
  const RVar pass("pass");
  wide.specialize(ComesIn(kRows, f) && !in_order)
      .reorder(f.step, x)
      .rename(x, Var(kLoadsFirst))
      .unroll(f.step);
  Stage periods =
      wide.specialize(ComesIn(internal::kScanPeriod, f) && !in_order)
          .split(f.step, pass, f.step, kRows)
          .reorder(f.step, x, pass)
          .rename(x, Var(kLoadsFirst))
          .unroll(f.step)
          .never_partition({pass});
  if (f.period == 1) return;
  periods.unroll(pass);
  wide.specialize(ComesIn(f.period, f)).unroll(f.step);
}

// The extent is a multiple of the lanes, or at most kNarrowestStrip, and the
// caller cuts others into such parts. With masks it may be anything, and the
// state is padded. Narrow columns keep their state in registers.
inline void ScheduleColumnScan(ScanFuncs& f, Type accumulator,
                               const Expr& in_order, const IsaFacts& isa,
                               Passes& passes) {
  const Dims& d = f.dims;
  const Var lane("lane"), part("part");
  const int lanes = LanesOf(accumulator);
  const Expr extent = ExtentOf(f.result, kColumnDim);
  Stage update = f.result.update();
  update.reorder(d.k, f.step, f.group, d.x, d.y)
      .never_partition({f.step, f.group});
  // Unrolling into registers keeps masks whole, but would repeat a period's
  // branch.
  const int widest =
      f.period > 1 ? lanes : isa.register_bytes / accumulator.bytes();
  const auto strips = [&](const Expr& condition, int width, TailStrategy tail) {
    return update.specialize(condition)
        .split(d.x, d.x, lane, width, tail)
        .split(lane, part, lane, std::min(width, widest))
        .vectorize(lane)
        .unroll(part)
        .reorder(lane, part, f.step, f.group, d.x);
  };

  Stage wide = strips(extent > lanes, lanes,
                      isa.Has(IsaFacts::kMasks) ? TailStrategy::GuardWithIf
                                                : TailStrategy::RoundUp)
                   .reorder(d.x, f.step, f.group);
  if (f.outputs == 1 && Unrolls(isa)) {
    SchedulePasses(f, wide, in_order);
    passes.emplace_back(new LoadFirst("input", isa.unrolled_vectors));
  }
  const auto in_periods = [&](Stage narrow) {
    narrow.specialize(ComesIn(f.period, f))
        .rename(f.group, RVar(kLoadsFirst))
        .unroll(f.step)
        .never_partition_all();
  };
  const bool masks = isa.Has(IsaFacts::kMasks);
  for (int width = lanes; width >= 2;
       width = masks ? width / 2
                     : std::min(width - 1, internal::kNarrowestStrip)) {
    Stage narrow = strips(extent == width, width, TailStrategy::RoundUp);
    if (!Unrolls(isa)) narrow.partition(f.step, Partition::Auto);
    // Long columns that are narrower are rows, and wider ones wait for memory.
    // Of float64, only whole registers repay the code.
    const int bytes = width * accumulator.bytes();
    if (f.period > 1 && Unrolls(isa) && bytes >= internal::kNarrowSumStride &&
        (width == lanes || (bytes <= 32 && accumulator == Float(32)) ||
         bytes == 32))
      in_periods(narrow);
  }
  if (!masks) return;
  // A narrow store crosses fewer cache lines.
  for (const int width : {lanes / 2, lanes}) {
    Stage masked =
        strips(extent > 1 && extent < width, width, TailStrategy::RoundUp)
            .rename(d.y, Var(kMasked));
    if (f.period > 1 && accumulator == Float(32)) in_periods(masked);
  }
  std::set<std::string> states;
  const std::vector<OutputImageParam> buffers = f.result.output_buffers();
  for (size_t i = f.outputs; i < buffers.size(); ++i)
    states.insert(buffers[i].name());
  passes.emplace_back(new MaskLanes(extent));
  passes.emplace_back(new Unmask(states));
}

// For lines of a few elements with no gaps between them, and at least a logical
// vector of lines. The last vector overlaps, so this cannot work in place.
inline void SchedulePackedScan(Func& result, const Dims& d,
                               const OutputImageParam& input, Type accumulator,
                               const IsaFacts& isa) {
  const Var lane("lane"), step("step");
  for (int length = 2; length <= internal::kLongestPacked; ++length) {
    result
        .specialize(ExtentOf(result, 1) == length &&
                    input.dim(1).extent() == length &&
                    input.dim(kColumnDim).stride() == length &&
                    result.output_buffer().dim(kColumnDim).stride() == length)
        .split(d.x, d.x, lane, PackedLanes(length, accumulator, isa),
               TailStrategy::ShiftInwards)
        .split(d.s, d.s, step, length, TailStrategy::RoundUp)
        .reorder(d.k, lane, step, d.x, d.s)
        .vectorize(lane)
        .unroll(step)
        .never_partition_all();
  }
  result.specialize_fail("not packed");
}

// For lines that are not packed. A step has `lanes` in all, of `width` rows.
inline void ScheduleScan(ScanFuncs& f, const ScanSource& in, int lanes,
                         int width, const IsaFacts& isa, Passes& passes) {
  const Type accumulator = AccumulatorOf(in.from);
  if (in.algorithm == "chain")
    return ScheduleChain(f, isa.register_bytes / accumulator.bytes());
  if (in.form == "columns")
    return ScheduleColumnScan(f, accumulator, in.in_order, isa, passes);
  if (in.form == "short_rows") {
    ScheduleShortRowScan(f, lanes, isa);
  } else {
    ScheduleRowScan(f, lanes, width, isa);
  }
  if (in.algorithm == "cum_sum" && accumulator.is_float() && width == 1 &&
      isa.Has(IsaFacts::kBusyAdders))
    passes.emplace_back(new AddOnMultipliers);
}

// The least that a scan of rows needs: the lanes of a step are one vector.
inline void SchedulePlainScan(ScanFuncs& f, int lanes) {
  f.result.update()
      .reorder(f.dims.k, f.step, f.group)
      .vectorize(f.dims.k, lanes, TailStrategy::RoundUp);
}

// One period at a time, level by level.
inline void ScheduleRowTotals(TotalFuncs& f, const IsaFacts& isa,
                              Passes& passes) {
  passes.emplace_back(new KeepInRegisters(isa));
  const int width = isa.register_bytes / f.result.type().bytes();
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
