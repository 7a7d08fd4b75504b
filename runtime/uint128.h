// An unsigned integer of 128 bits that wraps, since MSVC has none.
#ifndef AXIAL_RUNTIME_UINT128_H_
#define AXIAL_RUNTIME_UINT128_H_

#include <cstdint>
#include <type_traits>

namespace axial::internal {

class UInt128 {
 public:
  UInt128() = default;
  // A negative value wraps, so that adding it subtracts.
  template <typename T, typename = std::enable_if_t<std::is_integral_v<T>>>
  // NOLINTNEXTLINE(google-explicit-constructor): it is the same value.
  constexpr UInt128(T value)
      : UInt128(std::is_signed_v<T> ? static_cast<int64_t>(value) >> 63 : 0,
                value) {}
  constexpr UInt128(uint64_t high, uint64_t low) : low_(low), high_(high) {}

  constexpr uint64_t low() const { return low_; }
  constexpr uint64_t high() const { return high_; }

  friend constexpr bool operator==(UInt128 a, UInt128 b) {
    return ((a.low_ ^ b.low_) | (a.high_ ^ b.high_)) == 0;
  }
  friend constexpr bool operator<(UInt128 a, UInt128 b) {
    return a.high_ != b.high_ ? a.high_ < b.high_ : a.low_ < b.low_;
  }
  friend constexpr bool operator!=(UInt128 a, UInt128 b) { return !(a == b); }
  friend constexpr bool operator>=(UInt128 a, UInt128 b) { return !(a < b); }

  friend constexpr UInt128 operator+(UInt128 a, UInt128 b) {
    const uint64_t low = a.low_ + b.low_;
    return {a.high_ + b.high_ + (low < a.low_ ? 1 : 0), low};
  }
  friend constexpr UInt128 operator-(UInt128 a, UInt128 b) {
    return {a.high_ - b.high_ - (a.low_ < b.low_ ? 1 : 0), a.low_ - b.low_};
  }
  constexpr UInt128& operator+=(UInt128 b) { return *this = *this + b; }
  constexpr UInt128& operator-=(UInt128 b) { return *this = *this - b; }

  friend constexpr UInt128 operator*(UInt128 a, uint64_t b) {
    const uint64_t a0 = a.low_ % kHalf, a1 = a.low_ / kHalf;
    const uint64_t b0 = b % kHalf, b1 = b / kHalf;
    return UInt128(a.high_ * b + a1 * b1, a0 * b0) + (UInt128(a0 * b1) << 32) +
           (UInt128(a1 * b0) << 32);
  }

  // `bits` is in [0, 128).
  friend constexpr UInt128 operator<<(UInt128 a, int bits) {
    if (bits >= 64) return {a.low_ << (bits - 64), 0};
    return {a.high_ << bits | a.low_ >> 1 >> (63 - bits), a.low_ << bits};
  }
  friend constexpr UInt128 operator>>(UInt128 a, int bits) {
    if (bits >= 64) return a.high_ >> (bits - 64);
    return {a.high_ >> bits, a.low_ >> bits | a.high_ << 1 << (63 - bits)};
  }

  // The low 64 bits of the quotient. `divisor` is in [1, 2^63].
  constexpr uint64_t LowQuotient(uint64_t divisor) const {
    // Long division, in digits that leave room for the remainder.
    const int digit = divisor <= kHalf ? 32 : 1;
    uint64_t remainder = high_ < divisor ? high_ : high_ % divisor;
    uint64_t quotient = 0;
    for (int done = 0; done < 64; done += digit) {
      remainder = remainder << digit | low_ << done >> (64 - digit);
      quotient = quotient << digit | remainder / divisor;
      remainder %= divisor;
    }
    return quotient;
  }

 private:
  static constexpr uint64_t kHalf = uint64_t{1} << 32;

  uint64_t low_;
  uint64_t high_;
};

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_UINT128_H_
