// What axial asks of a compiler beyond C++17, for GCC, Clang and MSVC. Calls of
// the operating system are in runtime/platform.
#ifndef AXIAL_OPS_BUILTINS_H_
#define AXIAL_OPS_BUILTINS_H_

#include <cstdint>

#if defined(_MSC_VER)
#include <intrin.h>

#define AXIAL_ALWAYS_INLINE __forceinline
#define AXIAL_COLD
#define AXIAL_NOINLINE __declspec(noinline)
#define AXIAL_UNLIKELY(condition) (condition)
#define AXIAL_UNROLL(times)
#else
#define AXIAL_ALWAYS_INLINE [[gnu::always_inline]]
#define AXIAL_COLD [[gnu::cold]]
#define AXIAL_NOINLINE [[gnu::noinline]]
#define AXIAL_UNLIKELY(condition) __builtin_expect(condition, false)
#define AXIAL_PRAGMA(text) _Pragma(#text)
#define AXIAL_UNROLL(times) AXIAL_PRAGMA(GCC unroll times)
#endif

namespace axial::internal {

// For MSVC, whose intrinsics are not constexpr or need a later CPU. They are
// compiled everywhere, so that they can be tested.
namespace plain {

constexpr bool AddOverflows(int64_t a, int64_t b, int64_t* sum) {
  *sum = static_cast<int64_t>(static_cast<uint64_t>(a) + b);
  return ((a ^ *sum) & (b ^ *sum)) < 0;
}

constexpr bool MulOverflows(int64_t a, int64_t b, int64_t* product) {
  *product = static_cast<int64_t>(static_cast<uint64_t>(a) * b);
  if (a == static_cast<int32_t>(a) && b == static_cast<int32_t>(b))
    return false;
  return a == -1 ? b == INT64_MIN : a != 0 && *product / a != b;
}

constexpr int CountOnes(uint64_t x) {
  x -= x >> 1 & 0x5555555555555555;
  x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
  x = (x + (x >> 4)) & 0x0F0F0F0F0F0F0F0F;
  return static_cast<int>(x * 0x0101010101010101 >> 56);
}

}  // namespace plain

// AddOverflows and MulOverflows store the wrapped result. The argument of
// TrailingZeros and of BitWidth is not 0.
#if defined(_MSC_VER)

using plain::AddOverflows;
using plain::CountOnes;
using plain::MulOverflows;

inline int TrailingZeros(uint64_t x) {
  unsigned long place = 0;
  _BitScanForward64(&place, x);
  return static_cast<int>(place);
}
inline int BitWidth(uint64_t x) {
  unsigned long place = 0;
  _BitScanReverse64(&place, x);
  return static_cast<int>(place) + 1;
}

#else

constexpr bool AddOverflows(int64_t a, int64_t b, int64_t* sum) {
  return __builtin_add_overflow(a, b, sum);
}
constexpr bool MulOverflows(int64_t a, int64_t b, int64_t* product) {
  return __builtin_mul_overflow(a, b, product);
}
constexpr int CountOnes(uint64_t x) { return __builtin_popcountll(x); }
inline int TrailingZeros(uint64_t x) { return __builtin_ctzll(x); }
inline int BitWidth(uint64_t x) { return 64 - __builtin_clzll(x); }

#endif

}  // namespace axial::internal

#endif  // AXIAL_OPS_BUILTINS_H_
