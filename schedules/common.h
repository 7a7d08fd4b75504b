// What the families' schedules share.
#ifndef AXIAL_SCHEDULES_COMMON_H_
#define AXIAL_SCHEDULES_COMMON_H_

#include <algorithm>

#include "axial/generators/source.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/ops/plan/order.h"
#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

using internal::IsaFacts;
using internal::kCacheLineBytes;

inline Expr ExtentOf(const Func& result, int dim) {
  return result.output_buffers().front().dim(dim).extent();
}

// Shuffles that cross more than 32 bytes are slow for narrow elements.
inline int ShuffledLanes(Type type, const IsaFacts& isa) {
  return std::min(isa.register_bytes, type.bytes() < 4 ? 32 : 64) /
         type.bytes();
}

// The lines that a packed kernel takes at once, at most a logical vector.
// Halide loads whole vectors only if they have more lanes than a line has
// elements.
inline int PackedLanes(int length, Type accumulator, const IsaFacts& isa) {
  const int size = accumulator.bytes();
  int bytes = isa.register_bytes;
  // AVX2 has no cheap shuffle that spreads four registers over four.
  if (length % 4 == 0 && bytes == 32) return 16 / size;
  const bool gathers = !isa.Has(IsaFacts::kInterleavedLoads) && length <= 4;
  while (!gathers && bytes <= length * size && bytes < internal::kVectorBytes)
    bytes *= 2;
  return bytes / size;
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_COMMON_H_
