#include "axial/runtime/platform/cpu.h"

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <iterator>

#include "axial/runtime/platform/architecture.h"
#include "axial/runtime/platform/built.h"

#if defined(AXIAL_X86_64) && defined(_MSC_VER)
#include <intrin.h>
#elif defined(AXIAL_X86_64)
#include <cpuid.h>
#endif

namespace axial::internal {
namespace {

constexpr uint32_t BitOf(Isa isa) { return 1U << static_cast<int>(isa); }

// A CPU's traits are the bits of its instruction sets, and these.
constexpr uint32_t kIsaBits = (1U << std::size(kIsas)) - 1;
constexpr uint32_t kMadeByIntel = 1U << 29;
constexpr uint32_t kMadeByAmd = 1U << 30;
constexpr uint32_t kExamined = 1U << 31;

#if defined(AXIAL_X86_64)

struct Registers {
  uint32_t a, b, c, d;
};

#if defined(_MSC_VER)
Registers Cpuid(int leaf) {
  int words[4];
  __cpuidex(words, leaf, 0);
  const auto word = [&](int i) { return static_cast<uint32_t>(words[i]); };
  return {word(0), word(1), word(2), word(3)};
}
uint32_t SavedState() { return static_cast<uint32_t>(_xgetbv(0)); }
#else
Registers Cpuid(int leaf) {
  Registers words = {};
  __cpuid_count(leaf, 0, words.a, words.b, words.c, words.d);
  return words;
}
uint32_t SavedState() {
  uint32_t low = 0;
  asm volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
  return low;
}
#endif

// Each list is what Halide's target of that name lets LLVM use. The OS must
// also save the wide registers.
uint32_t Examine() {
  // The starts of "AuthenticAMD" and "GenuineIntel".
  constexpr uint32_t kAmdName = 0x68747541;
  constexpr uint32_t kIntelName = 0x756E6547;
  constexpr uint32_t kFmaXgetbvAvxF16c = 1 << 12 | 1 << 27 | 1 << 28 | 1 << 29;
  constexpr uint32_t kAvx2Bmi2 = 1 << 5 | 1 << 8;
  constexpr uint32_t kAvx512FDqCdBwVl =
      1 << 16 | 1 << 17 | 1 << 28 | 1 << 30 | 1U << 31;
  constexpr uint32_t kYmmState = 0x06;
  constexpr uint32_t kZmmState = 0xE0;
  const auto has = [](uint32_t word, uint32_t bits) {
    return (word & bits) == bits;
  };

  const Registers maker = Cpuid(0);
  const uint32_t basic = BitOf(Isa::kBaseline) |
                         (maker.b == kAmdName ? kMadeByAmd : 0) |
                         (maker.b == kIntelName ? kMadeByIntel : 0);
  if (maker.a < 7 || !has(Cpuid(1).c, kFmaXgetbvAvxF16c)) return basic;
  const uint32_t extended = Cpuid(7).b;
  const uint32_t saved = SavedState();
  if (!has(extended, kAvx2Bmi2) || !has(saved, kYmmState)) return basic;
  const bool avx512 = has(extended, kAvx512FDqCdBwVl) && has(saved, kZmmState);
  return basic | BitOf(Isa::kAvx2) | (avx512 ? BitOf(Isa::kAvx512) : 0);
}

#elif defined(AXIAL_AARCH64)
uint32_t Examine() { return BitOf(Isa::kNeon); }
#else
// An engine without it would not have loaded the module.
uint32_t Examine() { return BitOf(Isa::kSimd128); }
#endif

constexpr auto kUndecided = static_cast<Isa>(0xFF);

// Threads that race to decide all store the same values.
std::atomic<uint32_t> known_traits{0};
std::atomic<Isa> active{kUndecided};
std::atomic<const MemoryFacts*> forced_memory{nullptr};

// Under a hypervisor, cpuid takes microseconds.
uint32_t Traits() {
  uint32_t traits = known_traits.load(std::memory_order_relaxed);
  if (traits == 0) {
    traits = (Examine() & ~kBuiltIsas.left_out) | kExamined;
    known_traits.store(traits, std::memory_order_relaxed);
  }
  return traits;
}

// A cap below all the sets that can run gives the least of them.
Isa Decide() {
  const char* const cap = std::getenv("AXIAL_ISA");
  Isa best = kUndecided;
  bool capped = false;
  for (size_t i = 0; i < std::size(kIsas); ++i) {
    const auto isa = static_cast<Isa>(i);
    if (CpuSupports(isa) && (!capped || best == kUndecided)) best = isa;
    capped |= cap != nullptr && IsaName(isa) == cap;
  }
  return best == kUndecided ? Isa::kBaseline : best;
}

MemorySystem FindMemorySystem() {
  if ((Traits() & kMadeByIntel) != 0) return MemorySystem::kIntel;
  if ((Traits() & kMadeByAmd) == 0) return MemorySystem::kOther;
  return ActiveIsa() == Isa::kAvx512 ? MemorySystem::kAmdWithAvx512
                                     : MemorySystem::kAmd;
}

}  // namespace

bool CpuSupports(Isa isa) { return (Traits() & BitOf(isa)) != 0; }

bool CpuSupportsAny() { return (Traits() & kIsaBits) != 0; }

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
