// float16 and bfloat16, which kernels store as uint16 and compute in float32.
#ifndef AXIAL_GENERATORS_HALVES_H_
#define AXIAL_GENERATORS_HALVES_H_

#include <cstdint>

#include "axial/generators/elements.h"

namespace axial::generators {

inline bool IsHalf(Type type) { return type.is_float() && type.bits() == 16; }
inline Type StorageOf(Type type) { return IsHalf(type) ? UInt(16) : type; }
inline Type AccumulatorOf(Type type) { return IsHalf(type) ? Float(32) : type; }

// Opaque until LowerHalves, since the best code depends on the CPU.
inline constexpr char kFromFloat16[] = "axial_from_float16";
inline constexpr char kToFloat16[] = "axial_to_float16";

// The value of a stored element of `type`, as its accumulator.
inline Expr Decode(const Expr& stored, Type type) {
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

// Converts float16 in hardware where there is any. Halide's emulation, for
// baseline x86-64, turns some NaNs into infinities, so that is written here.
class LowerHalves : public Internal::IRMutator {
 public:
  explicit LowerHalves(const Target& target)
      : native_(target.features_any_of({Target::F16C, Target::ARMFp16})) {}

 private:
  using IRMutator::visit;

  // The difference between the two formats' exponent biases, in place.
  static constexpr int kRebias = (127 - 15) << 23;

  Expr visit(const Internal::Call* call) override {
    const bool widens = call->name == kFromFloat16;
    if (!widens && call->name != kToFloat16) return IRMutator::visit(call);
    const Expr x = mutate(call->args[0]);
    const Type half = Float(16, call->type.lanes());
    if (!native_)
      return Internal::common_subexpression_elimination(widens ? Widen(x)
                                                               : Narrow(x));
    return widens ? cast(call->type, reinterpret(half, x))
                  : reinterpret(call->type, cast(half, x));
  }

  static Expr Widen(const Expr& half) {
    const Type ints = Int(32, half.type().lanes());
    const Type floats = ints.with_code(halide_type_float);
    const Expr magnitude = cast(ints, half) & 0x7FFF;
    const Expr normal = (magnitude << 13) + kRebias;
    const Expr subnormal =
        reinterpret(ints, cast(floats, magnitude) * 0x1p-24F);
    const Expr bits = select(magnitude < 0x400, subnormal, magnitude < 0x7C00,
                             normal, normal + kRebias);
    return reinterpret(floats, bits | ((cast(ints, half) >> 15) << 31));
  }

  static Expr Narrow(const Expr& x) {
    const Type ints = Int(32, x.type().lanes());
    const Expr magnitude = reinterpret(ints, x) & 0x7FFFFFFF;
    const Expr normal =
        (magnitude - (kRebias - 0xFFF) + ((magnitude >> 13) & 1)) >> 13;
    // Adding 1/2 rounds to a multiple of 2^-24.
    const Expr subnormal =
        reinterpret(ints, reinterpret(x.type(), magnitude) + 0.5F) & 0x7FF;
    const Expr bits =
        select(magnitude < kRebias + (1 << 23), subnormal,
               magnitude <= 0x7F800000, min(normal, 0x7C00), 0x7E00);
    return cast(UInt(16, ints.lanes()),
                bits | ((reinterpret(ints, x) >> 16) & 0x8000));
  }

  bool native_;
};

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_HALVES_H_
