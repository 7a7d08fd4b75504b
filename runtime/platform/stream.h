// Writes a large output straight to main memory, which spares reading each
// cache line first. Halide 21 has no such store.
#ifndef AXIAL_RUNTIME_PLATFORM_STREAM_H_
#define AXIAL_RUNTIME_PLATFORM_STREAM_H_

#include <cstdint>

#include "axial/ops/plan/cpu_table.h"

namespace axial::internal {

// The output should be computed in pieces of about this size, which stay in the
// L1 cache beside the input that is on its way.
inline constexpr int64_t kStreamPieceBytes = 12 << 10;

// Copies `bytes`, and meanwhile prefetches as many from `upcoming`.
void StreamOut(const char* from, char* to, int64_t bytes, const char* upcoming);

// Must follow those writes, to order them before any later ones. A destructor
// would make C programs link the C++ runtime.
void FinishStreaming();

// What to prefetch while writing `output`, if the input advances with it. A
// prefetch is lost if a store has the same place in another page.
inline const char* UpcomingInput(const char* input, const char* output) {
  const uintptr_t apart = reinterpret_cast<uintptr_t>(output) -
                          reinterpret_cast<uintptr_t>(input) + kPageBytes / 2;
  return input + 2 * kStreamPieceBytes + apart % kPageBytes;
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_PLATFORM_STREAM_H_
