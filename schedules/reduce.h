// How the reductions run. Wide vectors are unrolled into registers here, since
// LLVM packs and unpacks the masks of those that it must split itself.
#ifndef AXIAL_SCHEDULES_REDUCE_H_
#define AXIAL_SCHEDULES_REDUCE_H_

#include <algorithm>
#include <string>
#include <vector>

#include "axial/generators/reduce/algorithms.h"
#include "axial/ops/plan/order.h"
#include "axial/ops/plan/reduce_kernels.h"
#include "axial/schedules/common.h"
#include "axial/schedules/lowering/add_on_multipliers.h"
#include "axial/schedules/lowering/keep_in_registers.h"
#include "axial/schedules/lowering/mask_lanes.h"
#include "axial/schedules/lowering/prefetch.h"

namespace axial::schedules {

inline void InRegisters(Func& lanes, const Dims& d, int width) {
  lanes.vectorize(d.k, width).unroll(d.k);
  for (int i = 0; i < lanes.num_update_definitions(); ++i) {
    lanes.update(i)
        .reorder(d.k, lanes.rvars(i).front())
        .vectorize(d.k, width)
        .unroll(d.k);
  }
}

// Each row becomes one logical vector. Rows of at most `grouped_vectors` whose
// results are adjacent then fold theirs together, so that every shuffle fills a
// register. Others fold alone, while the next row loads.
inline void ScheduleRowReduction(RowFuncs& f, Type accumulator,
                                 const Expr& length, int grouped_vectors,
                                 const IsaFacts& isa) {
  const Dims& d = f.dims;
  const int lanes = LanesOf(accumulator);
  const int width = isa.register_bytes / accumulator.bytes();
  for (Func& vector : f.vectors)
    InRegisters(vector.compute_at(f.result, d.s), d, width);
  for (auto& [running, all] : f.passes) {
    InRegisters(running.compute_at(all, d.s), d, width);
    InRegisters(all.compute_at(f.result, d.s), d, width);
    all.specialize(length <= lanes);
    all.specialize(length <= 2 * lanes);
  }
  const int group = std::min(width, 16);
  Expr in_groups =
      ExtentOf(f.result, 1) >= group && length <= grouped_vectors * lanes;
  for (const OutputImageParam& buffer : f.result.output_buffers())
    in_groups = in_groups && buffer.dim(1).stride() == 1;
  for (auto& [half, count] : f.halves) {
    half.compute_at(f.result, d.s)
        .vectorize(d.k, std::min(count, width))
        .unroll(d.k);
    if (f.passes.empty()) continue;
    Stage grouped = half.specialize(in_groups);
    const int rows = std::min(width / count, group);
    if (rows > 1) {
      const Var row("row");
      grouped.split(d.s, d.s, row, rows).reorder(row, d.k).vectorize(row);
    }
    grouped.unroll(d.s);
  }
  if (f.passes.empty()) return;
  f.result.specialize(in_groups)
      .vectorize(d.s, group, TailStrategy::ShiftInwards)
      .never_partition_all();
}

// Gives minima and maxima a loop over the trees each, which flips no element.
inline void SeparateMinima(RowFuncs& f, const Expr& flip) {
  Func running =
      f.passes.empty() ? f.vectors.front() : f.passes.front().running;
  running.update().specialize(flip == 0);
}

// For a fold or a search, of either length.
template <typename SourceT>
void ScheduleRows(RowFuncs& f, const SourceT& in, const IsaFacts& isa,
                  Passes& passes) {
  const bool compares = in.algorithm == "arg" || in.algorithm == "min";
  const bool long_rows = in.form == "long_rows";
  // A comparison takes several instructions, and a sum only one.
  ScheduleRowReduction(f, in.to, in.extent(0), compares ? 32 : 1, isa);
  if ((long_rows || in.algorithm == "min") && FlipsLast(in))
    SeparateMinima(f, in.flip);
  // Only a tree of whole cache lines has enough of them to pick one from.
  if (isa.register_bytes >= Prefetch::kLeastBytes &&
      in.input.type().bytes() == in.to.bytes()) {
    passes.emplace_back(
        new Prefetch(in.input.name(), in.read_ahead,
                     {kTreeLoop + std::string("$"), /*into_l1=*/false,
                      /*sparse=*/true}));
    // A group of short rows is loaded in a burst, and then folded.
    if (compares && !long_rows) {
      passes.emplace_back(
          new Prefetch(in.input.name(), in.read_ahead,
                       {f.passes.front().all.name() + ".", /*into_l1=*/false}));
    }
  }
  if (long_rows) return;
  passes.emplace_back(new KeepInRegisters(isa));
  if (in.from == Float(16) && !compares && isa.Has(IsaFacts::kBusyAdders))
    passes.emplace_back(new AddOnMultipliers);
}

// Returns the definitions of `f`, with the columns innermost.
inline std::vector<Stage> AcrossColumns(Func& f, const Dims& d) {
  std::vector<Stage> stages = {Stage(f)};
  for (int i = 0; i < f.num_update_definitions(); ++i)
    stages.push_back(f.update(i).reorder(d.x, f.rvars(i).front()));
  return stages;
}

// Strips of columns, as wide as the extent allows, each in registers. The last
// strip overlaps the one before.
inline void ScheduleColumnReduction(ColumnFuncs& f, Type accumulator,
                                    const IsaFacts& isa, Passes& passes) {
  const Dims& d = f.dims;
  const Var lane("lane");
  const int widest = f.running.outputs() > 1
                         ? std::min(isa.column_bytes, 4 * isa.register_bytes)
                         : isa.column_bytes;
  const auto fills = [&](int bytes) {
    return ExtentOf(f.result, kColumnDim) >= bytes / accumulator.bytes();
  };
  f.result.reorder(d.k, d.x, d.s, d.y);
  std::vector<int> strips = {widest, 32, 16};
  // A register that holds a line would otherwise go half empty.
  if (isa.RegisterHoldsLine())
    strips.insert(strips.begin() + 1, kCacheLineBytes);
  // One strip reads its rows in order, where two narrower ones would not.
  if (isa.Has(IsaFacts::kMasks)) {
    const Expr extent = ExtentOf(f.result, kColumnDim);
    const int size = accumulator.bytes();
    passes.emplace_back(new MaskLanes(extent));
    f.result
        .specialize(!fills(kCacheLineBytes) && extent > 1 &&
                    extent != 32 / size && extent != 16 / size)
        .split(d.x, d.x, lane, kCacheLineBytes / size, TailStrategy::RoundUp)
        .vectorize(lane)
        .rename(d.s, Var(kMasked))
        .never_partition_all();
  }
  for (const int bytes : strips) {
    f.result.specialize(fills(bytes))
        .split(d.x, d.x, lane, bytes / accumulator.bytes(),
               TailStrategy::ShiftInwards)
        .vectorize(lane)
        .never_partition_all();
  }
  std::vector<Func> funcs = {f.running.compute_at(f.result, d.x)};
  if (f.total.defined()) {
    funcs.push_back(f.total.compute_at(f.result, d.x));
    funcs.push_back(f.pass.compute_at(f.total, f.total.rvars(0).front()));
    f.pass.update().unroll(f.pass.rvars().front());
  }
  for (Func& func : funcs) {
    for (Stage& stage : AcrossColumns(func, d)) {
      stage.specialize(fills(widest))
          .vectorize(d.x, isa.register_bytes / accumulator.bytes())
          .unroll(d.x);
      stage.vectorize(d.x);
    }
  }
}

// For a tile's columns, if they fill a logical vector. Their totals stay in
// memory, so that only the rows of one pass are read side by side.
inline void ScheduleWideColumnReduction(ColumnFuncs& f, Type accumulator,
                                        const IsaFacts& isa) {
  const Dims& d = f.dims;
  const int lanes = LanesOf(accumulator);
  const int width = isa.register_bytes / accumulator.bytes();
  const auto in_vectors = [&](Stage stage, TailStrategy tail) {
    const Var lane("lane");
    stage.split(d.x, d.x, lane, lanes, tail)
        .vectorize(lane, width)
        .unroll(lane);
  };
  in_vectors(f.result.reorder(d.k, d.x, d.s, d.y), TailStrategy::ShiftInwards);
  // LLVM would turn the plain part of that loop into a call of memcpy.
  f.result.never_partition_all();
  f.total.compute_at(f.result, d.s)
      .bound_storage(d.x, internal::kWidestColumnBytes / accumulator.bytes());
  const std::vector<Stage> totals = AcrossColumns(f.total, d);
  in_vectors(totals[0], TailStrategy::ShiftInwards);
  in_vectors(totals[1], TailStrategy::ShiftInwardsAndBlend);
  for (Func func : {f.running, f.pass}) {
    for (Stage& stage : AcrossColumns(func.compute_at(f.total, d.x), d))
      stage.vectorize(d.x, width).unroll(d.x);
  }
  f.pass.update().unroll(f.pass.rvars().front());
}

// For lines of a few elements with no gaps between them, and at least a logical
// vector of lines. Halide makes the loads dense ones and shuffles.
inline void SchedulePackedReduction(ColumnFuncs& f, Type accumulator,
                                    const OutputImageParam& input,
                                    const IsaFacts& isa) {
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
        .vectorize(d.x, PackedLanes(length, accumulator, isa),
                   TailStrategy::ShiftInwards)
        .never_partition_all();
  }
  f.result.specialize_fail("not packed");
}

template <typename SourceT>
void ScheduleColumns(ColumnFuncs& f, const SourceT& in, const IsaFacts& isa,
                     Passes& passes) {
  if (in.form == "packed")
    return SchedulePackedReduction(f, in.to, in.input, isa);
  if (in.algorithm != "compensated_sum") {
    Prefetch::Options options = {"", /*into_l1=*/false};
    options.test = Prefetch::Test::kBeforeLoop;
    // Wide columns are read in whole vectors, however narrow their parts.
    options.least_bytes = in.form == "wide_columns" ? 0 : 16;
    passes.emplace_back(new Prefetch(in.input.name(), in.read_ahead, options));
  }
  if (in.form == "wide_columns")
    return ScheduleWideColumnReduction(f, in.to, isa);
  ScheduleColumnReduction(f, in.to, isa, passes);
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_REDUCE_H_
