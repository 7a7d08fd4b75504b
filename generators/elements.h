// Constants, and exact operations on the bits of elements.
//
// Algorithms compare floats with <, > and == alone: for a NaN, Halide's other
// comparisons differ between x86 and ARM.
#ifndef AXIAL_GENERATORS_ELEMENTS_H_
#define AXIAL_GENERATORS_ELEMENTS_H_

#include <cstdint>
#include <limits>

#include "axial/generators/source.h"

namespace axial::generators {

inline Expr Constant(Type type, double value) {
  return Internal::make_const(type, value);
}
inline Expr Mask(Type type, uint64_t bits) {
  return Internal::make_const(UInt(type.bits()), bits);
}
inline Expr BitsOf(const Expr& x) {
  return reinterpret(UInt(x.type().bits()), x);
}
inline Expr SignBit(Type type) {
  return Mask(type, uint64_t{1} << (type.bits() - 1));
}
inline Expr Infinity(Type type) {
  return Constant(type, std::numeric_limits<double>::infinity());
}

// Every bit but the sign.
inline Expr NotANumber(Type type) {
  return reinterpret(type, Mask(type, ~uint64_t{0} >> (65 - type.bits())));
}

// From its bits, since Halide takes the constants -0.0 and 0.0 to be one.
inline Expr NegativeZero(Type type) { return reinterpret(type, SignBit(type)); }

inline Expr Negate(const Expr& x) {
  return reinterpret(x.type(), BitsOf(x) ^ SignBit(x.type()));
}
inline Expr Magnitude(const Expr& x) {
  return reinterpret(x.type(), BitsOf(x) & ~SignBit(x.type()));
}
inline Expr IsFinite(const Expr& x) {
  return Magnitude(x) < Infinity(x.type());
}
inline Expr FiniteOrZero(const Expr& x) {
  return select(IsFinite(x), x, Constant(x.type(), 0));
}

// Returns how far `sum`, the rounded a + b, is above the exact one. This is 0.0
// and not -0.0 when the sum is exact, so subtracting it keeps a sum's sign.
inline Expr Excess(const Expr& sum, const Expr& a, const Expr& b) {
  const Expr b_taken = sum - a;
  return ((sum - b_taken) - a) + (b_taken - b);
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_ELEMENTS_H_
