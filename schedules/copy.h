// How the copies run. A last vector or tile overlaps the one before.
#ifndef AXIAL_SCHEDULES_COPY_H_
#define AXIAL_SCHEDULES_COPY_H_

#include <algorithm>
#include <utility>
#include <vector>

#include "axial/generators/copy/algorithms.h"
#include "axial/schedules/byte_runs.h"
#include "axial/schedules/common.h"
#include "axial/schedules/lowering/blend_channels.h"
#include "axial/schedules/lowering/copy_runs.h"
#include "axial/schedules/lowering/prefetch.h"
#include "axial/schedules/lowering/tile_shuffles.h"
#include "axial/schedules/lowering/zip_channels.h"
#include "axial/schedules/map.h"

namespace axial::schedules {

// For bytes that are adjacent in both tensors.
inline void ScheduleRuns(Func& result, const Dims& d, const CopySource& in,
                         const IsaFacts& isa, Passes& passes) {
  // For complex128, in tiles of whole cache lines. Those are read just once if
  // a register holds one, so tiles may then follow the output's rows.
  const bool follows_output = isa.RegisterHoldsLine();
  const Var byte("byte"), row("row"), column("column");
  result
      .specialize(ExtentOf(result, 0) == 16 && ExtentOf(result, 1) >= 4 &&
                  ExtentOf(result, 2) >= 4)
      .split(d.k, d.k, byte, 16, TailStrategy::RoundUp)
      .tile(d.s, d.x, row, column, 4, 4, TailStrategy::ShiftInwards)
      .reorder(byte, row, column, d.k, follows_output ? d.s : d.x,
               follows_output ? d.x : d.s)
      .vectorize(byte)
      .unroll(row)
      .unroll(column)
      .never_partition_all();
  ScheduleByteRuns(result, d);
  passes.emplace_back(new CopyRuns(in.read_ahead, in.write_ahead));
  passes.emplace_back(new Prefetch(in.input.name(), in.read_ahead));
  passes.emplace_back(new Prefetch(result.name(), in.write_ahead));
}

// For any strides, with vectors for a reversal and for a broadcast.
inline void ScheduleStrided(Func& result, const Dims& d,
                            const OutputImageParam& input,
                            const IsaFacts& isa) {
  const int lanes = isa.register_bytes / result.type().bytes();
  const Expr vectors = result.output_buffer().dim(0).stride() == 1 &&
                       ExtentOf(result, 0) >= lanes;
  for (const int stride : {-1, 0}) {
    result.specialize(vectors && input.dim(0).stride() == stride)
        .vectorize(d.k, lanes, TailStrategy::ShiftInwards);
  }
}

// For every second, third or fourth word, which Halide picks from dense loads.
inline void ScheduleEveryNth(Func& result, const Dims& d, const CopySource& in,
                             const IsaFacts& isa, Passes& passes) {
  const ImageParam& input = in.input;
  Prefetch::Options options = {"", /*into_l1=*/false};
  options.test = Prefetch::Test::kNever;
  options.least_bytes = kBlockBytes;
  passes.emplace_back(new Prefetch(input.name(), in.read_ahead, options));
  // Halide loads whole vectors only if they have more lanes than the step.
  const int least = std::max(ShuffledLanes(result.type(), isa), 8);
  const auto specialize = [&](int step, int lanes) {
    result
        .specialize(input.dim(0).stride() == step &&
                    ExtentOf(result, 0) >= lanes)
        .vectorize(d.k, lanes, TailStrategy::ShiftInwards)
        .never_partition_all();
  };
  // Every second word takes so few shuffles that the loop's own work shows.
  const int line = kCacheLineBytes / result.type().bytes();
  if (isa.unrolled_vectors > 1 && line > least) specialize(2, line);
  for (int step = 2; step <= internal::kMostChannels; ++step)
    specialize(step, least);
}

// An element at a time, which no gather instruction beats.
inline void ScheduleTable(Func& result, const RVar& entry) {
  result.update().unroll(entry, 4);
}

// For pixels of a few channels that are packed on one side and planar on the
// other. Halide makes these one dense access and some shuffles.
inline void ScheduleChannels(Func& result, const Dims& d,
                             const OutputImageParam& input, int channels,
                             int lanes) {
  const Var lane("lane"), channel("channel");
  const auto specialize = [&](int pixel_dim, const Expr& pixel_stride) {
    const Var pixels = d.all()[pixel_dim], others = d.all()[1 - pixel_dim];
    result
        .specialize(ExtentOf(result, 1 - pixel_dim) == channels &&
                    pixel_stride == channels &&
                    ExtentOf(result, pixel_dim) >= lanes)
        .split(pixels, pixels, lane, lanes, TailStrategy::ShiftInwards)
        .split(others, others, channel, channels, TailStrategy::RoundUp)
        .reorder(lane, channel, pixels, others)
        .vectorize(lane)
        .unroll(channel)
        .never_partition_all();
  };
  specialize(0, input.dim(0).stride());
  specialize(1, result.output_buffer().dim(1).stride());
}

// The tiles to try, as (input run, output run) in elements, largest first.
inline std::vector<std::pair<int, int>> TileSizes(int size,
                                                  const IsaFacts& isa) {
  const int block = kBlockBytes / size;
  const int line = kCacheLineBytes / size;
  std::vector<std::pair<int, int>> sizes;
  // Without wide registers, narrow elements have too many rows for more than a
  // block of each.
  if (isa.RegisterHoldsLine() ||
      (size >= 4 && isa.tile_read_bytes > kBlockBytes)) {
    sizes.emplace_back(isa.tile_read_bytes / size, line);
  }
  for (int height = line; height >= block; height /= 2)
    sizes.emplace_back(block, height);
  for (int narrow = block / 2; narrow >= 4; narrow /= 2) {
    sizes.insert(sizes.end(),
                 {{narrow, block}, {block, narrow}, {narrow, narrow}});
  }
  return sizes;
}

// For an input that is dense in dimension 1 and an output that is dense in 0.
inline void ScheduleTiles(Func& result, const Dims& d, const CopySource& in,
                          const IsaFacts& isa, Passes& passes) {
  passes.emplace_back(new LowerTiles(isa, in.read_ahead, in.write_ahead));
  const ImageParam& input = in.input;
  const int size = result.type().bytes();
  for (int channels = 2; channels <= 4 && channels * size < kBlockBytes;
       ++channels) {
    const int bytes = std::min(isa.register_bytes, 32);
    ScheduleChannels(result, d, input, channels, bytes / size);
    if (ZipChannels::Pays(channels, bytes))
      passes.emplace_back(new ZipChannels);
    if (BlendChannels::Pays(result.type(), channels, isa))
      passes.emplace_back(new BlendChannels);
  }
  const Var row(kTileRow), column(kTileColumn);
  for (const auto& [width, height] : TileSizes(size, isa)) {
    const bool follows_output =
        isa.RegisterHoldsLine() && width * size == kCacheLineBytes;
    Expr fits = ExtentOf(result, 0) >= height && ExtentOf(result, 1) >= width;
    // Lines of narrow elements overflow the registers, which only pays if the
    // rows would evict each other from the cache between their blocks.
    if (follows_output && size < 4)
      fits = fits && input.dim(0).stride() % (1024 / size) == 0;
    const Var inner = follows_output ? d.k : d.s;
    const Var outer = follows_output ? d.s : d.k;
    result.specialize(fits)
        .tile(d.k, d.s, row, column, height, width, TailStrategy::ShiftInwards)
        .reorder(row, column, inner, outer)
        .never_partition_all();
  }
  // What is left has a very short side, which goes outside.
  result.specialize(ExtentOf(result, 0) < ExtentOf(result, 1))
      .reorder(d.s, d.k);
}

inline void ScheduleCast(Func& result, const Dims& d, const CastSource& in,
                         const IsaFacts& isa, Passes& passes) {
  const Type input = in.input.type();
  ScheduleMap(result, d, input, Expr(), isa);
  const int bytes = MapLanes(input, result.type(), isa) * input.bytes();
  if (in.algorithm == "cast" && bytes >= Prefetch::kLeastBytes)
    passes.emplace_back(new Prefetch(in.input.name(), in.read_ahead));
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_COPY_H_
