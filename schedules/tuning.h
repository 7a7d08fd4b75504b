// The sizes that differ between CPUs. None of them changes a result.
#ifndef AXIAL_SCHEDULES_TUNING_H_
#define AXIAL_SCHEDULES_TUNING_H_

#include "axial/generators/operands.h"
#include "axial/ops/plan/order.h"

namespace axial::schedules {

using namespace axial::generators;  // NOLINT(google-build-using-namespace)

inline constexpr int kCacheLineBytes = 64;

struct Tuning {
  int register_bytes;
  // The widest strip of columns that a reduction holds in registers.
  int column_bytes;
  // The bytes that a transposing tile reads from each input row.
  int tile_read_bytes;
  // The logical vectors that a scan loads before it stores any.
  int scan_vectors;

  // A tile of whole lines is then read just once, so tiles may follow the
  // output's rows, which spares the stores their misses.
  bool RegisterHoldsLine() const { return register_bytes == kCacheLineBytes; }
  // Whether an instruction can skip some lanes at no cost.
  bool HasMasks() const { return register_bytes == kCacheLineBytes; }
  // For SSE2 that takes much code, which every x86 program would carry.
  bool UnrollsScans() const { return scan_vectors > 1; }
};

inline Tuning TuningFor(const Target& target) {
  // 32 registers.
  if (target.arch == Target::ARM) return {16, 128, 32, 2};
  if (target.has_feature(Target::AVX512_Skylake)) return {64, 256, 64, 8};
  // 16 registers.
  if (target.has_feature(Target::AVX2)) return {32, 128, 64, 4};
  return {16, 64, 16, 1};
}

// The lines that a packed kernel takes at once, at most a logical vector.
// Halide loads whole vectors only if they have more lanes than a line has
// elements.
inline int PackedLanes(int length, Type accumulator, const Target& target) {
  const int size = accumulator.bytes();
  int bytes = TuningFor(target).register_bytes;
  // AVX2 has no cheap shuffle that spreads four registers over four.
  if (length % 4 == 0 && bytes == 32) return 16 / size;
  // NEON deinterleaves as it loads. SSE2 is better off gathering short lines.
  const bool gathers = target.arch == Target::X86 && length <= 4;
  while (!gathers && bytes <= length * size && bytes < internal::kVectorBytes)
    bytes *= 2;
  return bytes / size;
}

inline Expr ExtentOf(const Func& result, int dim) {
  return result.output_buffers().front().dim(dim).extent();
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_TUNING_H_
