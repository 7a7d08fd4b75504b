// Flush-to-zero and rounding, which belong to a thread. <cfenv> would need
// libm, and takes far longer on x86.
#ifndef AXIAL_RUNTIME_PLATFORM_FLOAT_MODE_H_
#define AXIAL_RUNTIME_PLATFORM_FLOAT_MODE_H_

#include <cstdint>

namespace axial::internal {

#if defined(__x86_64__)
inline uint64_t FloatMode() { return __builtin_ia32_stmxcsr(); }
inline void SetFloatMode(uint64_t mode) { __builtin_ia32_ldmxcsr(mode); }
#else
inline uint64_t FloatMode() {
  uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
inline void SetFloatMode(uint64_t mode) {
  asm volatile("msr fpcr, %0" : : "r"(mode));
}
#endif

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_PLATFORM_FLOAT_MODE_H_
