// Flush-to-zero and rounding, which belong to a thread. <cfenv> would need
// libm, and takes far longer on x86.
#ifndef AXIAL_RUNTIME_PLATFORM_FLOAT_MODE_H_
#define AXIAL_RUNTIME_PLATFORM_FLOAT_MODE_H_

#include <cstdint>

#include "axial/runtime/platform/architecture.h"

#if defined(AXIAL_X86_64)
#include <xmmintrin.h>
#endif

namespace axial::internal {

#if defined(AXIAL_X86_64)
inline uint64_t FloatMode() { return _mm_getcsr(); }
inline void SetFloatMode(uint64_t mode) {
  _mm_setcsr(static_cast<uint32_t>(mode));
}
#elif defined(AXIAL_AARCH64)
inline uint64_t FloatMode() {
  uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
inline void SetFloatMode(uint64_t mode) {
  asm volatile("msr fpcr, %0" : : "r"(mode));
}
#else
// WebAssembly has one mode.
inline uint64_t FloatMode() { return 0; }
inline void SetFloatMode(uint64_t /*mode*/) {}
#endif

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_PLATFORM_FLOAT_MODE_H_
