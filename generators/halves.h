// float16 and bfloat16, which kernels store as uint16 and compute in float32.
#ifndef AXIAL_GENERATORS_HALVES_H_
#define AXIAL_GENERATORS_HALVES_H_

#include <cstdint>

#include "axial/generators/elements.h"

namespace axial::generators {

inline Type AccumulatorOf(Type type) { return IsHalf(type) ? Float(32) : type; }

// Opaque until schedules/lowering/halves.h, since the best code depends on the
// CPU.
inline constexpr char kFromFloat16[] = "axial_from_float16";
inline constexpr char kToFloat16[] = "axial_to_float16";

// The value of a stored element of `type`, as its accumulator. A bool is
// 0 or 1, whatever its byte.
inline Expr Decode(const Expr& stored, Type type) {
  if (type.is_bool()) return min(stored, 1);
  if (!IsHalf(type)) return stored;
  if (type.is_bfloat()) return reinterpret<float>(cast<uint32_t>(stored) << 16);
  return Internal::Call::make(Float(32), kFromFloat16, {stored},
                              Internal::Call::PureExtern);
}

// Rounds an accumulator to nearest even, for storing as `type`.
inline Expr Encode(const Expr& x, Type type) {
  if (!IsHalf(type)) return x;
  if (!type.is_bfloat()) {
    return Internal::Call::make(UInt(16), kToFloat16, {x},
                                Internal::Call::PureExtern);
  }
  // Halide's own conversion can round a NaN into an infinity.
  const Expr bits = BitsOf(x);
  const Expr rounded = bits + 0x7FFF + ((bits >> 16) & 1);
  return cast<uint16_t>(select(is_nan(x), bits | 0x400000, rounded) >> 16);
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_HALVES_H_
