// Writes a large output straight to main memory, which spares reading each
// cache line first. Halide 21 has no such store.
#ifndef AXIAL_RUNTIME_PLATFORM_STREAM_H_
#define AXIAL_RUNTIME_PLATFORM_STREAM_H_

#include <cstdint>
#include <cstring>

#include "axial/ops/builtins.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/runtime/platform/architecture.h"

#if defined(AXIAL_X86_64)
#include <emmintrin.h>
#endif

namespace axial::internal {

// The output should be computed in pieces of about this size, which stay in the
// L1 cache beside the input that is on its way.
inline constexpr int64_t kStreamPieceBytes = 12 << 10;

// StreamLine writes one whole cache line. PrefetchLine takes any address.
#if defined(AXIAL_X86_64)
inline void StreamLine(const char* from, char* to) {
  AXIAL_UNROLL(4)
  for (int i = 0; i < kCacheLineBytes; i += sizeof(__m128i)) {
    _mm_stream_si128(
        reinterpret_cast<__m128i*>(to + i),
        _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + i)));
  }
}
inline void PrefetchLine(const char* byte) { _mm_prefetch(byte, _MM_HINT_T1); }
#else
inline void StreamLine(const char* from, char* to) {
  std::memcpy(to, from, kCacheLineBytes);
}
inline void PrefetchLine(const char* byte) {
  __builtin_prefetch(byte, /*rw=*/0, /*locality=*/2);
}
#endif

// Less than a cache line. An ordinary store would read the line after all.
void StreamEdge(const char* from, char* to, int64_t bytes);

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
