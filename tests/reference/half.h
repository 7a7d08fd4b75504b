// float16 and bfloat16, from the definition of a binary floating-point format.
#ifndef AXIAL_TESTS_REFERENCE_HALF_H_
#define AXIAL_TESTS_REFERENCE_HALF_H_

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace axial::test {

class HalfFormat {
 public:
  constexpr explicit HalfFormat(int fraction_bits)
      : fraction_bits_(fraction_bits), bias_((1 << (14 - fraction_bits)) - 1) {}

  constexpr int infinity() const { return (2 * bias_ + 1) << fraction_bits_; }
  constexpr bool IsNan(int bits) const { return (bits & ~kSign) > infinity(); }

  double Decode(int bits) const {
    if (IsNan(bits)) return NAN;
    const int magnitude = bits & ~kSign;
    const int binade = std::max(magnitude >> fraction_bits_, 1) - 1;
    const double value =
        magnitude == infinity()
            ? INFINITY
            : std::ldexp(magnitude - (binade << fraction_bits_),
                         binade + 1 - bias_ - fraction_bits_);
    return (bits & kSign) != 0 ? -value : value;
  }

  // Rounds once, to nearest even.
  int Encode(long double exact) const {
    const auto near = static_cast<double>(exact);
    if (std::isnan(near)) return infinity() | 1 << (fraction_bits_ - 1);
    const int sign = std::signbit(near) ? kSign : 0;
    const int exponent = std::max(std::ilogb(near), 1 - bias_);
    if (exponent > bias_) return sign | infinity();
    const double steps = std::ldexp(std::fabs(near), fraction_bits_ - exponent);
    int whole = static_cast<int>(steps);
    bool up = steps - whole > 0.5;
    if (steps - whole == 0.5) {
      // `near` is a tie, but `exact` may lie on either side of it.
      up = exact == near ? whole % 2 == 1 : std::fabs(exact) > std::fabs(near);
    }
    if (up) ++whole;
    return sign | (((exponent + bias_ - 1) << fraction_bits_) + whole);
  }

 private:
  static constexpr int kSign = 0x8000;

  int fraction_bits_;
  int bias_;
};

inline constexpr HalfFormat kFloat16Format(10);
inline constexpr HalfFormat kBFloat16Format(7);

}  // namespace axial::test

#endif  // AXIAL_TESTS_REFERENCE_HALF_H_
