// All that schedules and plans know about CPUs. None of it changes a result.
// A CPU is an instruction set, which kernels are compiled for, and a memory
// system, which plans choose strategies for.
#ifndef AXIAL_OPS_PLAN_CPU_TABLE_H_
#define AXIAL_OPS_PLAN_CPU_TABLE_H_

#include <cstdint>
#include <string_view>

namespace axial::internal {

inline constexpr int kCacheLineBytes = 64;
inline constexpr int64_t kPageBytes = 4 << 10;
// Half of the smallest L1 cache among these CPUs.
inline constexpr int64_t kStagingBytes = 16 << 10;

enum class Isa : uint8_t { kBaseline, kAvx2, kAvx512, kNeon, kSimd128 };

struct IsaFacts {
  enum Feature : uint8_t {
    // An instruction can skip some lanes at no cost.
    kMasks = 1 << 0,
    kFloat16Casts = 1 << 1,
    kFusedMultiplyAdd = 1 << 2,
    // The float minimum keeps a NaN, and puts -0.0 below 0.0.
    kExactMinimum = 1 << 3,
    // A load can take interleaved elements apart.
    kInterleavedLoads = 1 << 4,
    // Adders share their ports with shuffles, so some sums do better as a
    // multiply-add. Measured on Zen cores.
    kBusyAdders = 1 << 5,
    // A cast from float64 gives two lanes and two zeros.
    kNarrowsInPairs = 1 << 6,
  };

  constexpr bool Has(Feature feature) const {
    return (features & feature) != 0;
  }
  constexpr bool RegisterHoldsLine() const {
    return register_bytes == kCacheLineBytes;
  }

  std::string_view name;
  int register_bytes;
  // The widest strip of columns that a kernel holds in registers.
  int column_bytes;
  // The bytes that a transposing tile reads from each input row.
  int tile_read_bytes;
  // The logical vectors that an unrolled loop loads before it stores any. With
  // 1 nothing is unrolled, which spares every x86 program much SSE2 code.
  int unrolled_vectors;
  int features;
};

// In the order of Isa.
inline constexpr IsaFacts kIsas[] = {
    {"baseline", 16, 64, 16, 1, 0},
    {"avx2", 32, 128, 64, 4,
     IsaFacts::kFloat16Casts | IsaFacts::kFusedMultiplyAdd},
    {"avx512", 64, 256, 64, 8,
     IsaFacts::kFloat16Casts | IsaFacts::kFusedMultiplyAdd | IsaFacts::kMasks |
         IsaFacts::kBusyAdders},
    {"neon", 16, 128, 32, 2,
     IsaFacts::kFloat16Casts | IsaFacts::kFusedMultiplyAdd |
         IsaFacts::kExactMinimum | IsaFacts::kInterleavedLoads},
    // An engine maps WebAssembly's vectors to as few as 16 registers. Its exact
    // minimum is slow on x86, and unrolled code would lengthen the download.
    {"simd128", 16, 64, 16, 1, IsaFacts::kNarrowsInPairs},
};

constexpr const IsaFacts& FactsOf(Isa isa) {
  return kIsas[static_cast<int>(isa)];
}

enum class MemorySystem : uint8_t { kOther, kAmd, kAmdWithAvx512, kIntel };

struct MemoryFacts {
  // From this size on, a shared cache may have lost part of a tensor.
  int64_t partly_cached_bytes;
  // From this size on, a tensor is taken to be in main memory.
  int64_t uncached_bytes;
  // Whether writing such a tensor past the caches pays in a copy, and in a
  // scan.
  bool streams;
  bool streams_scans;
  // Whether copies and casts gain by prefetch instructions.
  bool prefetches;
  // How many bytes ahead to hint at a row in main memory, or 0 for not at all.
  int64_t row_read_ahead;
  // Whether a loop with prefetches outruns memcpy, past a core's own caches.
  bool outruns_memcpy;
};

// In the order of MemorySystem.
inline constexpr MemoryFacts kMemorySystems[] = {
    // ARM cores notice a stream of whole lines by themselves.
    {4 << 20, 16 << 20, false, false, true, 0, false},
    // Measured on Zen 3, where a scan in order is a fifth quicker than
    // streamed.
    {4 << 20, 16 << 20, true, false, true, 34 << 10, true},
    // Since Zen 4, prefetches cost a copy up to a third.
    {4 << 20, 16 << 20, true, true, false, 34 << 10, false},
    // Only the prefetches of copies were measured. The C library streams its
    // own large copies here, and the hardware's prefetcher stops at each page.
    {4 << 20, 16 << 20, true, true, true, 2 * kPageBytes, false},
};

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_CPU_TABLE_H_
