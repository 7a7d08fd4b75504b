#include "axial/runtime/platform/cpu.h"

#include <atomic>
#include <cstdlib>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace axial::internal {
namespace {

constexpr auto kUndecided = static_cast<Isa>(0xFF);

// Threads that race to decide all store the same value.
std::atomic<Isa> active{kUndecided};
std::atomic<const MemoryFacts*> forced_memory{nullptr};

Isa Decide() {
  const char* const cap = std::getenv("AXIAL_ISA");
  Isa best = Isa::kNeon;
  for (const Isa isa : {Isa::kBaseline, Isa::kAvx2, Isa::kAvx512}) {
    if (CpuSupports(isa)) best = isa;
    if (cap != nullptr && IsaName(isa) == cap) break;
  }
  return best;
}

MemorySystem FindMemorySystem() {
#if defined(__x86_64__)
  // This has the compiler's runtime examine the CPU.
  const Isa isa = ActiveIsa();
  if (__builtin_cpu_is("amd")) {
    return isa == Isa::kAvx512 ? MemorySystem::kAmdWithAvx512
                               : MemorySystem::kAmd;
  }
#endif
  return MemorySystem::kOther;
}

}  // namespace

// Each list is what Halide's target of that name lets LLVM use. The built-in
// also asks the OS whether it saves the wide registers.
bool CpuSupports(Isa isa) {
#if defined(__x86_64__)
  __builtin_cpu_init();
  // Clang's built-in does not know F16C.
  unsigned int unused = 0;
  unsigned int features = 0;
  __get_cpuid(1, &unused, &unused, &features, &unused);
  const bool avx2 =
      (features & bit_F16C) != 0 && __builtin_cpu_supports("avx2") &&
      __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
  if (isa == Isa::kAvx512) {
    return avx2 && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512cd") &&
           __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq");
  }
  return isa == Isa::kBaseline || (isa == Isa::kAvx2 && avx2);
#else
  return isa == Isa::kNeon;
#endif
}

Isa ActiveIsa() {
  Isa isa = active.load(std::memory_order_relaxed);
  if (isa == kUndecided) ForceIsa(isa = Decide());
  return isa;
}

const MemoryFacts& ActiveMemory() {
  const MemoryFacts* forced = forced_memory.load(std::memory_order_relaxed);
  if (forced != nullptr) return *forced;
  return kMemorySystems[static_cast<int>(FindMemorySystem())];
}

void ForceIsa(Isa isa) { active.store(isa, std::memory_order_relaxed); }

void ForceMemory(const MemoryFacts* facts) {
  forced_memory.store(facts, std::memory_order_relaxed);
}

}  // namespace axial::internal
