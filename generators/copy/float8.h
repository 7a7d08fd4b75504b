// Conversions between float32 and ONNX's float8 types, which are stored as
// bytes.
#ifndef AXIAL_GENERATORS_COPY_FLOAT8_H_
#define AXIAL_GENERATORS_COPY_FLOAT8_H_

#include <cmath>
#include <map>
#include <string>

#include "axial/generators/elements.h"

namespace axial::generators {

// A type with a sign, an exponent and a fraction. Codes leave out the sign.
struct Float8Format {
  int fraction_bits;
  int bias;
  // The code of the largest number.
  int largest;
  // Whether the code after that is an infinity. Any later one is a NaN.
  bool has_infinity;

  // If every code is a number, the one NaN takes the place of -0.0.
  bool has_one_zero() const { return largest == 0x7F; }
  int dropped_bits() const { return 23 - fraction_bits; }
  // The difference between its exponent's bias and float32's, in place.
  int rebias() const { return (127 - bias) << 23; }
};

inline constexpr char kExponentOnly[] = "float8_e8m0fnu";

inline Float8Format Float8Named(const std::string& name) {
  const std::map<std::string, Float8Format> formats = {
      {"float8_e4m3fn", {3, 7, 0x7E, false}},
      {"float8_e4m3fnuz", {3, 8, 0x7F, false}},
      {"float8_e5m2", {2, 15, 0x7B, true}},
      {"float8_e5m2fnuz", {2, 16, 0x7F, false}}};
  return formats.at(name);
}

inline constexpr int kInfinityBits = 0x7F800000;
inline constexpr int kNanBits = 0x7FC00000;
// Those of 2^-127 and 2^127, the ends of float8_e8m0fnu.
inline constexpr int kLeastPowerBits = 1 << 22;
inline constexpr int kGreatestPowerBits = 254 << 23;

inline Expr FromFloat8(const Expr& stored, const std::string& name) {
  const Expr byte = cast<int32_t>(stored);
  if (name == kExponentOnly) {
    return reinterpret<float>(
        select(byte == 0xFF, kNanBits, max(byte << 23, kLeastPowerBits)));
  }
  const Float8Format f = Float8Named(name);
  const Expr code = byte & 0x7F;
  const Expr step =
      Constant(Float(32), std::ldexp(1, 1 - f.bias - f.fraction_bits));
  Expr bits = select(code < (1 << f.fraction_bits),
                     reinterpret<int32_t>(cast<float>(code) * step),
                     (code << f.dropped_bits()) + f.rebias());
  bits = select(f.has_one_zero() ? byte == 0x80 : code > f.largest, kNanBits,
                bits);
  if (f.has_infinity) bits = select(code == f.largest + 1, kInfinityBits, bits);
  return reinterpret<float>(BitsOf(bits) | (BitsOf(byte) >> 7 << 31));
}

// Takes the magnitude. `carry` decides which way a fraction rounds.
inline Expr ToExponent(const Expr& magnitude, const Expr& saturate,
                       const Expr& carry) {
  const Expr inside = clamp(magnitude, kLeastPowerBits, kGreatestPowerBits);
  // A subnormal's leading bit is explicit.
  const Expr normal = select(inside < 2 * kLeastPowerBits,
                             2 * (inside - kLeastPowerBits), inside);
  const Expr is_number =
      magnitude <= select(saturate, kInfinityBits, kGreatestPowerBits) &&
      magnitude >= select(saturate, 0, kLeastPowerBits);
  return cast<uint8_t>(select(is_number, (normal + carry) >> 23, 0xFF));
}

// Rounds to nearest even.
inline Expr ToFloat8(const Expr& x, const std::string& name,
                     const Expr& saturate, const Expr& carry) {
  const Expr magnitude = reinterpret<int32_t>(x) & 0x7FFFFFFF;
  if (name == kExponentOnly) return ToExponent(magnitude, saturate, carry);
  const Float8Format f = Float8Named(name);
  const int dropped = f.dropped_bits();
  const Expr finite = min(magnitude, kInfinityBits);
  const Expr normal = (finite - (f.rebias() - (1 << (dropped - 1)) + 1) +
                       ((finite >> dropped) & 1)) >>
                      dropped;
  // Adding this rounds to a multiple of the least subnormal.
  const Expr shifter = Constant(Float(32), std::ldexp(1, dropped + 1 - f.bias));
  const Expr subnormal =
      reinterpret<int32_t>(reinterpret<float>(finite) + shifter) & 0x7F;
  const Expr code =
      min(select(finite < f.rebias() + (1 << 23), subnormal, normal),
          select(saturate, f.largest, f.largest + 1));
  const Expr sign = (reinterpret<int32_t>(x) >> 24) & 0x80;
  const Expr is_nan = magnitude > kInfinityBits;
  return cast<uint8_t>(f.has_one_zero()
                           ? select(is_nan, 0x80, code == 0, 0, code | sign)
                           : select(is_nan, 0x7F, code) | sign);
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_COPY_FLOAT8_H_
