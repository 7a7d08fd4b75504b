#include "axial/runtime/platform/stream.h"

#include <algorithm>

namespace axial::internal {

#if defined(AXIAL_X86_64)

void StreamEdge(const char* from, char* to, int64_t bytes) {
  constexpr int64_t kBlockBytes = sizeof(__m128i);
  for (const char* const end = to + bytes; to < end;) {
    const auto address = reinterpret_cast<uintptr_t>(to);
    int64_t size = 1;
    if (address % kBlockBytes == 0 && end - to >= kBlockBytes) {
      size = kBlockBytes;
      _mm_stream_si128(reinterpret_cast<__m128i*>(to),
                       _mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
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

void FinishStreaming() { _mm_sfence(); }

#else

void StreamEdge(const char* from, char* to, int64_t bytes) {
  std::memcpy(to, from, bytes);
}

void FinishStreaming() {}

#endif

void StreamOut(const char* from, char* to, int64_t bytes,
               const char* upcoming) {
  int64_t done = std::min<int64_t>(
      bytes, -reinterpret_cast<uintptr_t>(to) % kCacheLineBytes);
  PrefetchLine(upcoming);
  StreamEdge(from, to, done);
  for (; done + kCacheLineBytes <= bytes; done += kCacheLineBytes) {
    PrefetchLine(upcoming + done);
    StreamLine(from + done, to + done);
  }
  PrefetchLine(upcoming + done);
  StreamEdge(from + done, to + done, bytes - done);
}

}  // namespace axial::internal
