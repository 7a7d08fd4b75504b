// Which instruction set's kernels run.
#ifndef AXIAL_RUNTIME_ISA_H_
#define AXIAL_RUNTIME_ISA_H_

#include <cstdint>
#include <string_view>

namespace axial {

// "baseline", "avx2", "avx512" or "neon": the best set that the CPU has. On
// x86, the variable AXIAL_ISA, read once, caps the choice at one of those
// names.
std::string_view IsaName();

namespace internal {

enum class Isa : uint8_t { kBaseline, kAvx2, kAvx512, kNeon };

std::string_view IsaName(Isa isa);
bool CpuSupports(Isa isa);
Isa ActiveIsa();
bool IsAmd();
// Whether streams of memory gain by prefetch instructions. On AMD's CPUs since
// Zen 4 they lose up to a third.
bool PrefetchingPays();
// For tests. `isa` must be supported.
void ForceIsa(Isa isa);

}  // namespace internal
}  // namespace axial

#endif  // AXIAL_RUNTIME_ISA_H_
