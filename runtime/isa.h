// Which instruction set's kernels run.
#ifndef AXIAL_RUNTIME_ISA_H_
#define AXIAL_RUNTIME_ISA_H_

#include <string_view>

#include "axial/runtime/platform/cpu.h"

namespace axial {

// "baseline", "avx2", "avx512", "neon" or "simd128": the best set that the CPU
// and the build have. On x86, the variable AXIAL_ISA, read once, caps the
// choice at one of those names.
std::string_view IsaName();

}  // namespace axial

#endif  // AXIAL_RUNTIME_ISA_H_
