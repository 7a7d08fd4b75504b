// Spares reading the rest of a row of bools whose start holds its answer.
#ifndef AXIAL_RUNTIME_REDUCE_PROBE_H_
#define AXIAL_RUNTIME_REDUCE_PROBE_H_

#include <algorithm>
#include <bitset>
#include <cstdint>

#include "axial/ops/plan/segments.h"
#include "axial/runtime/block.h"
#include "axial/runtime/lines.h"
#include "axial/runtime/reduce/segmented_lines.h"

namespace axial::internal {

// `look(lines, starts, output)` writes the results of the lines' `starts`, and
// returns a row of their extremes. `finish(lines, output)` takes whole lines.
// Either may be given a line whose answer is known, and must find it again.
template <typename Look, typename Finish>
void ProbeThenFinish(const SegmentedLines& lines, const Block& output,
                     const Look& look, const Finish& finish,
                     int64_t probe = kFirstProbe) {
  const SegmentsPlan& plan = lines.plan();
  const Loop<2> run = plan.along[0];
  if (!plan.probes || probe > kLongestProbe ||
      probe * kProbeGrowth > run.extent) {
    return finish(lines, output);
  }
  const Block& all = lines.lines();
  const Block extremes =
      look(lines, all.With(kAlong, probe, run.stride[kInput]), output);
  if (lines.AreSettled(extremes)) return;

  // The tile is cut along its outer dimension.
  const int dim = all.extents[kAcross + 1] > 1 ? kAcross + 1 : kAcross;
  const int64_t extent = all.extents[dim];
  const int64_t each = lines.count() / extent;
  std::bitset<kTileBytes> open;
  for (int64_t i = 0, line = 0; i < extent; ++i) {
    for (const int64_t end = line + each; line < end; ++line) {
      if ((extremes.data[line] != 0) != *plan.answer) open[i] = true;
    }
  }
  // Reading this many bytes in vain is quicker than starting again.
  constexpr int64_t kBridgedBytes = 32 << 10;
  const int64_t gap = kBridgedBytes / (each * plan.length);
  for (int64_t first = 0, last = 0; first < extent; first = ++last) {
    if (!open[first]) continue;
    for (int64_t i = first; i < std::min(last + gap + 2, extent); ++i) {
      if (open[i]) last = i;
    }
    const int64_t count = last + 1 - first;
    ProbeThenFinish({plan, all.Part(dim, first, count)},
                    output.Part(dim, first, count), look, finish,
                    probe * kProbeGrowth);
  }
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_REDUCE_PROBE_H_
