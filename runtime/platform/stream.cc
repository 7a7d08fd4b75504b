#include "axial/runtime/platform/stream.h"

#include <algorithm>
#include <cstring>

#include "axial/ops/builtins.h"
#include "axial/runtime/platform/architecture.h"

#if defined(AXIAL_X86_64)
#include <emmintrin.h>
#endif

namespace axial::internal {

#if defined(AXIAL_X86_64)

namespace {

constexpr int64_t kBlockBytes = sizeof(__m128i);

void WriteBlock(const char* from, char* to) {
  _mm_stream_si128(reinterpret_cast<__m128i*>(to),
                   _mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
}

// Less than a cache line. An ordinary store would read the line after all.
void WriteEdge(const char* from, char* to, int64_t bytes) {
  for (const char* const end = to + bytes; to < end;) {
    const auto address = reinterpret_cast<uintptr_t>(to);
    int64_t size = 1;
    if (address % kBlockBytes == 0 && end - to >= kBlockBytes) {
      size = kBlockBytes;
      WriteBlock(from, to);
    } else if (int word = 0; address % sizeof(word) == 0 && end - to >= 4) {
      size = sizeof(word);
      std::memcpy(&word, from, sizeof(word));
      _mm_stream_si32(reinterpret_cast<int*>(to), word);
    } else {
      *to = *from;
    }
    from += size;
    to += size;
  }
}

}  // namespace

void FinishStreaming() { _mm_sfence(); }

void StreamOut(const char* from, char* to, int64_t bytes,
               const char* upcoming) {
  const auto prefetch = [upcoming](int64_t offset) {
    _mm_prefetch(upcoming + offset, _MM_HINT_T1);
  };
  int64_t done = std::min<int64_t>(
      bytes, -reinterpret_cast<uintptr_t>(to) % kCacheLineBytes);
  prefetch(0);
  WriteEdge(from, to, done);
  for (; done + kCacheLineBytes <= bytes; done += kCacheLineBytes) {
    prefetch(done);
    AXIAL_UNROLL(4)
    for (int i = 0; i < kCacheLineBytes; i += kBlockBytes)
      WriteBlock(from + done + i, to + done + i);
  }
  prefetch(done);
  WriteEdge(from + done, to + done, bytes - done);
}

#else

void FinishStreaming() {}

void StreamOut(const char* from, char* to, int64_t bytes,
               const char* /*upcoming*/) {
  std::memcpy(to, from, bytes);
}

#endif

}  // namespace axial::internal
