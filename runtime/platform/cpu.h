// Finds this CPU's rows in ops/plan/cpu_table.h.
#ifndef AXIAL_RUNTIME_PLATFORM_CPU_H_
#define AXIAL_RUNTIME_PLATFORM_CPU_H_

#include <string_view>

#include "axial/ops/plan/cpu_table.h"

namespace axial::internal {

constexpr std::string_view IsaName(Isa isa) { return FactsOf(isa).name; }

// Whether the CPU has the set, and the build has its kernels.
bool CpuSupports(Isa isa);
bool CpuSupportsAny();
Isa ActiveIsa();
const MemoryFacts& ActiveMemory();

// For tests. `isa` must be supported.
void ForceIsa(Isa isa);
// For tests: plans that are made from now on see `facts`, which must outlive
// that, or this CPU's row again for null.
void ForceMemory(const MemoryFacts* facts);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_PLATFORM_CPU_H_
