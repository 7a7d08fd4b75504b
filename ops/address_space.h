// Sizes and distances, whether addresses have 32 bits or 64.
#ifndef AXIAL_OPS_ADDRESS_SPACE_H_
#define AXIAL_OPS_ADDRESS_SPACE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace axial::internal {

// A tensor stays below 2^kSizeBits bytes, so that each of its offsets fits a
// ptrdiff_t, and a sum of a few fits an int64_t.
inline constexpr int kSizeBits = sizeof(void*) < 8 ? 31 : 60;
inline constexpr int64_t kMaxBytes = int64_t{1} << kSizeBits;

// For addresses in any two objects.
inline int64_t BytesFrom(const void* from, const void* to) {
  return static_cast<int64_t>(uint64_t{reinterpret_cast<uintptr_t>(to)} -
                              uint64_t{reinterpret_cast<uintptr_t>(from)});
}

// What a size_t cannot hold becomes a size that no memory has.
constexpr size_t SaturatedSize(uint64_t bytes) {
  return static_cast<size_t>(std::min<uint64_t>(bytes, SIZE_MAX));
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_ADDRESS_SPACE_H_
