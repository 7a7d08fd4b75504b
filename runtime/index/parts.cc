#include "axial/runtime/index/parts.h"

#include <algorithm>
#include <cstdint>

#include "axial/generators/index/interleave.h"
#include "axial/runtime/block.h"
#include "axial/runtime/index/move.h"
#include "axial/runtime/index/runs.h"
#include "axial/runtime/kernel.h"
#include "axial/runtime/workers.h"

namespace axial::internal {
namespace {

const void* InputOf(const PartsPlan& plan, const Part& part,
                    const Addresses& at) {
  return at.input(plan.whole == kInput ? 0 : part.position);
}
void* OutputOf(const PartsPlan& plan, const Part& part, const Addresses& at) {
  return at.output(plan.whole == kOutput ? 0 : part.position);
}

// The tiles of all the parts are numbered in one sequence, which workers share.
void MoveInTurn(const PartsPlan& plan, const Addresses& at,
                const Workers& workers) {
  const int64_t task_bytes = CeilDiv(plan.operands.bytes_moved(),
                                     Workers::kTasksEach * workers.count());
  const auto tiling_of = [&](const Part& part) {
    Tiling tiling(part.move.tiles.nest, part.move.tiles.tile);
    if (workers.count() > 1) {
      tiling.Refine(CeilDiv(part.bytes, task_bytes),
                    {kApartBytes / SizeOf(part.move.item), 16, 1, 1});
    }
    return tiling;
  };
  int64_t total = 0;
  for (const Part& part : plan.parts) total += tiling_of(part).Count();
  workers.Share(total, [&](int64_t first, int64_t end, char* /*workspace*/) {
    for (const Part* part = plan.parts.begin(); end > 0; ++part) {
      const Tiling tiling = tiling_of(*part);
      const int64_t count = tiling.Count();
      const Move& move = part->move;
      const auto visit = [&](const Tile<2>& tile) {
        MoverFor(move)(BlockOf(move, kInput, InputOf(plan, *part, at),
                               tile.origin[kInput], tile.extents),
                       BlockOf(move, kOutput, OutputOf(plan, *part, at),
                               tile.origin[kOutput], tile.extents));
      };
      if (first < count)
        tiling.ForEach(std::max<int64_t>(first, 0), std::min(end, count),
                       visit);
      first -= count;
      end -= count;
    }
  });
}

// `count` rows of one side of a part, from `first` on.
Block BandOf(const Part& part, int operand, const void* data, int64_t first,
             int64_t count) {
  const Nest<2>& nest = part.move.tiles.nest;
  Quad extents = {nest[0].extent, nest[1].extent, nest[2].extent,
                  nest[3].extent};
  extents[part.row_dim()] = count;
  return BlockOf(part.move, operand, data, first * part.rows().stride[operand],
                 extents);
}

void MoveBand(const PartsPlan& plan, const Addresses& at, int64_t first,
              int64_t count) {
  for (const Part& part : plan.parts) {
    MoverFor(part.move)(
        BandOf(part, kInput, InputOf(plan, part, at), first, count),
        BandOf(part, kOutput, OutputOf(plan, part, at), first, count));
  }
}

void JoinBand(const PartsPlan& plan, const Addresses& at, int64_t first,
              int64_t count) {
  Block from[kMostJoinedRuns];
  Block to[kMostJoinedRuns];
  int runs = 0;
  for (const Part& part : plan.parts) {
    const auto rows = [&](int operand, const void* data) {
      return BandOf(part, operand, data, first, count)
          .Swapped(part.row_dim(), 1);
    };
    from[runs] = rows(kInput, InputOf(plan, part, at));
    to[runs++] = rows(kOutput, OutputOf(plan, part, at));
  }
  JoinRuns(from, to, runs);
}

void InterleaveBand(const PartsPlan& plan, const Addresses& at, int64_t first,
                    int64_t count) {
  Block planes[kMostChannels];
  int channels = 0;
  for (const Part& part : plan.parts) {
    planes[channels++] =
        BandOf(part, kInput, InputOf(plan, part, at), first, count)
            .Swapped(0, 1);
  }
  const Block pixels =
      BandOf(plan.parts[0], kOutput, at.output(), first, count);
  const DType word = IntegerType(pixels.size, /*is_signed=*/false);
  Call(InterleaveKernel(static_cast<PartCount>(channels), word, word),
       {planes, channels}, pixels.Swapped(0, 1).With(0, channels, pixels.size));
}

}  // namespace

void ExecuteParts(const PartsPlan& plan, const Addresses& at,
                  const Workers& workers) {
  if (plan.how == PartsStrategy::kInTurn) return MoveInTurn(plan, at, workers);
  const auto move = plan.how == PartsStrategy::kBands  ? MoveBand
                    : plan.how == PartsStrategy::kRows ? JoinBand
                                                       : InterleaveBand;
  const int64_t rows = plan.parts[0].rows().extent;
  workers.Share(CeilDiv(rows, plan.band_rows), [&](int64_t band, int64_t end,
                                                   char* /*workspace*/) {
    // The others pass over their rows just once, so those need not fit a cache.
    const int64_t step = plan.how == PartsStrategy::kBands ? 1 : end - band;
    for (; band < end; band += step) {
      const int64_t first = band * plan.band_rows;
      move(plan, at, first, std::min(step * plan.band_rows, rows - first));
    }
  });
}

}  // namespace axial::internal
