// How the indexing ops run. A last vector overlaps the one before.
#ifndef AXIAL_SCHEDULES_INDEX_H_
#define AXIAL_SCHEDULES_INDEX_H_

#include <algorithm>
#include <cstddef>
#include <vector>

#include "axial/generators/index/algorithms.h"
#include "axial/ops/plan/index_kernels.h"
#include "axial/schedules/byte_runs.h"
#include "axial/schedules/common.h"
#include "axial/schedules/lowering/copy_runs.h"
#include "axial/schedules/lowering/prefetch.h"
#include "axial/schedules/lowering/prefetch_rows.h"
#include "axial/schedules/lowering/prefetch_runs.h"

namespace axial::schedules {

inline void ScheduleGatheredRuns(Func& result, const Dims& d, Passes& passes) {
  passes.emplace_back(new PrefetchRuns);
  ScheduleByteRuns(result, d, passes);
}

// For runs that make up the rows of one tensor, which is then walked just once.
inline void ScheduleRows(std::vector<Func>& results, const Dims& d,
                         Passes& passes) {
  passes.emplace_back(new CopyRuns);
  for (size_t i = 0; i < results.size(); ++i) {
    results[i].rename(d.k, Var(kCopiedRun)).never_partition_all();
    if (i > 0) results[i].compute_with(results[i - 1], d.s);
  }
}

inline void ScheduleInterleave(Func& result, const Dims& d, int channels,
                               const IsaFacts& isa) {
  const int lanes = ShuffledLanes(result.type(), isa);
  result.bound(d.k, 0, channels).unroll(d.k);
  result.specialize(ExtentOf(result, 1) >= lanes)
      .vectorize(d.s, lanes, TailStrategy::ShiftInwards)
      .never_partition_all();
}

// The pixels are taken apart into registers, reversed, and put together again.
inline void ScheduleMirror(MirrorFuncs& f, const Dims& d, const IsaFacts& isa) {
  const int lanes = ShuffledLanes(f.result.type(), isa);
  f.result.bound(d.k, 0, internal::kMirroredChannels)
      .unroll(d.k)
      .vectorize(d.s, lanes, TailStrategy::ShiftInwards)
      .never_partition_all();
  f.pixels.compute_at(f.result, d.s)
      .reorder_storage(d.s, d.k, d.x, d.y)
      .store_in(MemoryType::Register)
      .unroll(d.k)
      .vectorize(d.s);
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
// and from anywhere.
inline void ScheduleGatheredWords(Func& result, const Dims& d,
                                  const OutputImageParam& input,
                                  const OutputImageParam& positions,
                                  const Expr& row_bytes, Passes& passes) {
  constexpr int kUnrolled = 8;
  const Expr dense = positions.dim(1).stride() == 1 &&
                     result.output_buffer().dim(1).stride() == 1 &&
                     ExtentOf(result, 1) >= kUnrolled;
  const Expr one_line =
      input.dim(1).stride() == 0 && input.dim(3).stride() == 1;
  const Expr pitch = ByteOf(result.type(), input.dim(2).stride());
  passes.emplace_back(new PrefetchRows(input.name(), pitch, row_bytes));
  result.specialize(dense && one_line)
      .rename(d.x, Var(kPrefetchedRow))
      .unroll(d.s, kUnrolled, TailStrategy::ShiftInwards)
      .never_partition_all();
  result.specialize(dense && input.dim(1).stride() == 1)
      .unroll(d.s, kUnrolled, TailStrategy::ShiftInwards)
      .never_partition_all();
  result.specialize(dense)
      .unroll(d.s, kUnrolled / 2, TailStrategy::ShiftInwards)
      .never_partition_all();
}

inline void ScheduleCheck(CheckFuncs& f, const Dims& d) {
  f.result.bound(d.k, 0, internal::kCheckedLanes).vectorize(d.k);
  f.signs.compute_at(f.result, d.s).vectorize(d.k);
  f.signs.update().vectorize(d.k);
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_INDEX_H_
