// Conversions between dtypes, each with one rounding.
#ifndef AXIAL_GENERATORS_COPY_CASTS_H_
#define AXIAL_GENERATORS_COPY_CASTS_H_

#include <cmath>

#include "axial/generators/halves.h"

namespace axial::generators {

// Rounding to odd keeps enough of what is lost for a later, much coarser
// rounding to come out as if it were the only one.
inline Expr ToOddFloat32(const Expr& x) {
  const Expr nearest = cast<float>(x);
  const Expr back = cast<double>(nearest);
  const Expr truncated =
      BitsOf(nearest) - cast<uint32_t>(Magnitude(back) > Magnitude(x));
  return reinterpret<float>(truncated | cast<uint32_t>(back < x || back > x));
}

// For a 64-bit integer.
inline Expr ToOddFloat64(const Expr& x) {
  const Expr low = Mask(x.type(), 0x7FF);
  const Expr odd = (BitsOf(x) | ((BitsOf(x) & low) + low)) & ~low;
  const Expr exact =
      (x.type().is_int() ? abs(x) : x) < Mask(x.type(), uint64_t{1} << 53);
  return cast<double>(select(exact, x, reinterpret(x.type(), odd)));
}

// For a 32- or 64-bit integer, or a float64.
inline Expr AnyToOddFloat32(const Expr& x) {
  const bool long_integer = !x.type().is_float() && x.type().bits() == 64;
  return ToOddFloat32(long_integer ? ToOddFloat64(x) : cast<double>(x));
}

inline Expr ToFloat(Expr x, Type to) {
  if (!x.type().is_float() && x.type().bits() < 32) x = cast<int32_t>(x);
  if (!x.type().is_float() && x.type().bits() == 64 && to.bits() < 64)
    x = ToOddFloat64(x);
  if (x.type() == Float(64) && IsHalf(to)) x = ToOddFloat32(x);
  return Encode(cast(AccumulatorOf(to), x), to);
}

// Truncates and saturates; NaN gives 0.
inline Expr FloatToInteger(const Expr& x, Type to) {
  const Type from = x.type();
  const double limit = std::ldexp(1, to.bits() - (to.is_int() ? 1 : 0));
  const double below = limit * (1 - (from.bits() == 64 ? 0x1p-53 : 0x1p-24));
  const Expr number = select(is_nan(x), Constant(from, 0), x);
  const Expr inside = min(max(number, Constant(from, to.is_int() ? -limit : 0)),
                          Constant(from, below));
  const Expr whole = cast(to, cast(to.bits() < 32 ? Int(32) : to, inside));
  // The largest integer may lie between two floats.
  return limit - below <= 1
             ? whole
             : select(x > Constant(from, below), to.max(), whole);
}

inline Expr Convert(const Expr& stored, Type from, Type to) {
  const Expr x = Decode(stored, from);
  if (to.is_float()) return ToFloat(x, to);
  return from.is_float() ? FloatToInteger(x, to) : cast(to, x);
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_COPY_CASTS_H_
