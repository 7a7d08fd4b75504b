// How the indexing ops that take no indices run. A last vector overlaps the one
// before.
#ifndef AXIAL_SCHEDULES_INDEX_H_
#define AXIAL_SCHEDULES_INDEX_H_

#include <cstddef>
#include <vector>

#include "axial/generators/index/algorithms.h"
#include "axial/ops/plan/index_kernels.h"
#include "axial/schedules/byte_runs.h"
#include "axial/schedules/common.h"
#include "axial/schedules/lowering/blend_channels.h"
#include "axial/schedules/lowering/copy_runs.h"
#include "axial/schedules/lowering/gather_words.h"
#include "axial/schedules/lowering/prefetch.h"
#include "axial/schedules/lowering/zip_channels.h"

namespace axial::schedules {

// For pieces that make up the rows of one tensor, which is then walked just
// once.
inline void ScheduleRows(std::vector<Func>& results, const Dims& d,
                         const RowSource& in, Passes& passes) {
  passes.emplace_back(new CopyRuns(in.read_ahead, in.write_ahead));
  for (size_t i = 0; i < results.size(); ++i) {
    results[i].never_partition_all();
    if (i > 0) results[i].compute_with(results[i - 1], d.s);
  }
}

inline void ScheduleJoin(std::vector<Func>& results, const Dims& d,
                         const RowSource& in, Passes& passes) {
  ScheduleRows(results, d, in, passes);
  for (Func& run : results) run.rename(d.k, Var(kCopiedRun));
}

// The commonest borders have one word, and need no loops.
inline void ScheduleFrame(std::vector<Func>& results, const Dims& d,
                          const RowSource& in, Passes& passes) {
  ScheduleRows(results, d, in, passes);
  results[1].rename(d.k, Var(kCopiedRun));
  results[0].specialize(ExtentOf(results[0], 0) == 1 &&
                        ExtentOf(results[2], 0) == 1);
}

// The hardware's prefetcher has to start anew with each row, in both
// directions.
inline void ScheduleReversal(Func& result, const Dims& d, const RowSource& in,
                             Passes& passes) {
  const int size = result.type().bytes();
  result.specialize(ExtentOf(result, 0) >= kCacheLineBytes / size)
      .vectorize(d.k, kCacheLineBytes / size, TailStrategy::ShiftInwards)
      .never_partition_all();
  // A shorter row is a vector from each end.
  for (int lanes = kCacheLineBytes / size / 2; lanes > 1; lanes /= 2)
    ScheduleMoves(result, d, ExtentOf(result, 0) >= lanes, lanes, 2, d.s, d.x,
                  d.y);
  result.specialize_fail("A row has two words");
  passes.emplace_back(new Prefetch(in.input.name(), in.read_ahead));
  passes.emplace_back(new Prefetch(result.name(), in.write_ahead));
}

inline void ScheduleSpacedWords(Func& result, const Dims& d, Passes& passes) {
  result.specialize(ExtentOf(result, 0) >= internal::kWordsPerStep)
      .rename(d.k, Var(kGatheredWord))
      .never_partition_all();
  for (int count = 2; count < internal::kWordsPerStep; ++count) {
    const Var word("word");
    result.specialize(ExtentOf(result, 0) == count)
        .split(d.k, d.k, word, count, TailStrategy::RoundUp)
        .reorder(word, d.s, d.x, d.y, d.k)
        .unroll(word)
        .never_partition_all();
  }
  passes.emplace_back(new GatherWords(internal::kWordsPerStep));
}

inline void ScheduleInterleave(Func& result, const Dims& d, int channels,
                               const IsaFacts& isa, Passes& passes) {
  if (BlendChannels::Pays(result.type(), channels, isa))
    passes.emplace_back(new BlendChannels);
  const int lanes = ShuffledLanes(result.type(), isa);
  if (ZipChannels::Pays(channels, lanes * result.type().bytes()))
    passes.emplace_back(new ZipChannels);
  result.bound(d.k, 0, channels).unroll(d.k);
  result.specialize(ExtentOf(result, 1) >= lanes)
      .vectorize(d.s, lanes, TailStrategy::ShiftInwards)
      .never_partition_all();
}

// The pixels are taken apart into registers, reversed, and put together again.
inline void ScheduleMirror(MirrorFuncs& f, const Dims& d, const IsaFacts& isa,
                           Passes& passes) {
  if (BlendChannels::Pays(f.result.type(), internal::kMirroredChannels, isa))
    passes.emplace_back(new BlendChannels);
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

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_INDEX_H_
