// How the gathers run. A last vector or strip overlaps the one before.
#ifndef AXIAL_SCHEDULES_GATHER_H_
#define AXIAL_SCHEDULES_GATHER_H_

#include <algorithm>
#include <cstdint>

#include "axial/generators/index/algorithms.h"
#include "axial/ops/plan/index_kernels.h"
#include "axial/schedules/byte_runs.h"
#include "axial/schedules/common.h"
#include "axial/schedules/lowering/copy_runs.h"
#include "axial/schedules/lowering/gather_words.h"
#include "axial/schedules/lowering/prefetch.h"
#include "axial/schedules/lowering/prefetch_rows.h"
#include "axial/schedules/lowering/prefetch_runs.h"
#include "axial/schedules/lowering/stack_rows.h"
#include "axial/schedules/lowering/zip_channels.h"

namespace axial::schedules {

inline void ScheduleCheck(CheckFuncs& f, const Dims& d) {
  f.result.bound(d.k, 0, internal::kCheckedLanes).vectorize(d.k);
  f.signs.compute_at(f.result, d.s).vectorize(d.k);
  f.signs.update().vectorize(d.k);
}

inline void SchedulePositions(Func& result, const Dims& d,
                              const OutputImageParam& input) {
  constexpr int kLanes = kCacheLineBytes / sizeof(int32_t);
  result.specialize(input.dim(0).stride() == 1 && ExtentOf(result, 0) >= kLanes)
      .vectorize(d.k, kLanes, TailStrategy::ShiftInwards)
      .never_partition_all();
}

// A word at a time, which no gather instruction beats. The special cases are
// for dense positions and outputs: from one dense line, from adjacent columns,
// from anywhere, and of a few words from each line.
inline void ScheduleGatheredWords(Func& result, const Dims& d,
                                  const OutputImageParam& input,
                                  const OutputImageParam& positions,
                                  const Expr& row_step, Passes& passes) {
  const Expr adjacent = positions.dim(1).stride() == 1 &&
                        result.output_buffer().dim(1).stride() == 1;
  const Expr dense = adjacent && ExtentOf(result, 1) >= internal::kWordsPerStep;
  const Expr one_line =
      input.dim(1).stride() == 0 && input.dim(3).stride() == 1;
  const auto specialize = [&](const Expr& fits) {
    return result.specialize(fits)
        .rename(d.s, Var(kGatheredWord))
        .never_partition_all();
  };
  specialize(dense && one_line).rename(d.x, Var(kPrefetchedRow));
  specialize(dense && input.dim(1).stride() == 1);
  specialize(dense);
  for (int count = 2; count < internal::kWordsPerStep; ++count) {
    result.specialize(adjacent && one_line && ExtentOf(result, 1) == count)
        .unroll(d.s, count, TailStrategy::RoundUp)
        .never_partition_all();
  }
  const Expr pitch = ByteOf(result.type(), input.dim(2).stride());
  passes.emplace_back(
      new GatherWords(internal::kWordsPerStep, positions.name()));
  passes.emplace_back(new PrefetchRows(input.name(), pitch, row_step));
}

// The rows of a stack are interleaved in the L1 cache first.
inline void ScheduleStacks(StackFuncs& f, const Dims& d,
                           const OutputImageParam& positions,
                           const IsaFacts& isa, Passes& passes) {
  const int bytes =
      std::min<int>(isa.register_bytes, internal::kShortestStackedRow);
  const int size = f.result.type().bytes();
  f.result.bound(d.k, 0, internal::kStackedRows)
      .rename(d.s, Var(kGatheredColumn))
      .never_partition_all();
  f.stack.compute_at(f.result, d.x)
      .store_in(MemoryType::Stack)
      .bound_storage(d.s, static_cast<int>(internal::kLongestStackedRow) / size)
      .rename(d.s, Var(kStagedColumn))
      .never_partition_all();
  passes.emplace_back(new StackRows(bytes, positions.name()));
  if (ZipChannels::Pays(internal::kStackedRows, bytes))
    passes.emplace_back(new ZipChannels);
}

inline void ScheduleGatheredRuns(Func& result, const Dims& d,
                                 const GatherSource& in, Passes& passes) {
  ScheduleByteRuns(result, d);
  passes.emplace_back(new PrefetchRuns);
  passes.emplace_back(new CopyRuns(DistanceToNextRun(), in.write_ahead));
}

// Leaves `s` as the loop within a strip.
inline void ScheduleStrips(Func& result, Func& positions, const Dims& d,
                           const OutputImageParam& indices) {
  constexpr int kLanes = kCacheLineBytes / sizeof(int32_t);
  const Var strip("strip");
  result
      .split(d.s, strip, d.s, internal::kStripOfIndices,
             TailStrategy::ShiftInwards)
      .never_partition_all();
  positions.compute_at(result, strip).store_in(MemoryType::Stack);
  for (const int stride : {1, 2}) {
    positions.specialize(indices.dim(1).stride() == stride)
        .vectorize(d.s, kLanes, TailStrategy::RoundUp)
        .never_partition_all();
  }
  positions.specialize_fail("The indices are dense");
}

inline void ScheduleLineOfWords(Func& result, const Func& positions,
                                const Dims& d, Passes& passes) {
  result.rename(d.s, Var(kGatheredWord));
  passes.emplace_back(
      new GatherWords(internal::kWordsPerStep, positions.name()));
}

// The fewer instructions a run takes, the more misses of the cache the CPU has
// under way.
inline void ScheduleLineOfRuns(Func& result, const Dims& d) {
  constexpr int kUnrolled = 4;
  const Expr bytes = ExtentOf(result, 0);
  const auto unrolled = [&](const Expr& fits, int width, int moves) {
    ScheduleMoves(result, d, fits, width, moves, d.s)
        .unroll(d.s, kUnrolled)
        .never_partition_all();
  };
  for (int width = internal::kLongestRunInLine; width > 1; width /= 2) {
    if (width < internal::kLongestRunInLine) unrolled(bytes > width, width, 2);
    unrolled(bytes == width, width, 1);
  }
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_GATHER_H_
