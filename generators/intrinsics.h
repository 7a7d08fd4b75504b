// What the algorithms need and Halide's front end cannot say. Each is an opaque
// call, which a pass of schedules/lowering replaces.
#ifndef AXIAL_GENERATORS_INTRINSICS_H_
#define AXIAL_GENERATORS_INTRINSICS_H_

#include <vector>

#include "axial/generators/elements.h"

namespace axial::generators {

inline constexpr char kPickLanes[] = "axial_pick_lanes";
inline constexpr char kRepeating[] = "axial_repeating";
inline constexpr char kFloatAnd[] = "axial_float_and";
inline constexpr char kFloatOr[] = "axial_float_or";
inline constexpr char kFloatXor[] = "axial_float_xor";
inline constexpr char kRarely[] = "axial_rarely";
inline constexpr char kNever[] = "axial_never";
inline constexpr char kMultiplyAdd[] = "axial_multiply_add";
inline constexpr char kKeep[] = "axial_keep";
inline constexpr char kEitherMinimum[] = "axial_either_minimum";

// Lane i is lane `table[i]` of `a` followed by `b`. The schedule must vectorise
// by exactly the table's length.
inline Expr PickLanes(const Expr& a, const Expr& b,
                      const std::vector<int>& table) {
  std::vector<Expr> arguments = {a, b};
  arguments.insert(arguments.end(), table.begin(), table.end());
  return Internal::Call::make(a.type(), kPickLanes, arguments,
                              Internal::Call::PureExtern);
}

// `x`, which is known to repeat every `period` lanes, so that few registers can
// hold it.
inline Expr Repeating(const Expr& x, int period) {
  return Internal::Call::make(x.type(), kRepeating, {x, period},
                              Internal::Call::PureExtern);
}

// Bitwise operations on two floats. Written with integers of their width, LLVM
// turns a minimum beside them into a comparison and a blend.
inline Expr FloatAnd(const Expr& a, const Expr& b) {
  return Internal::Call::make(a.type(), kFloatAnd, {a, b},
                              Internal::Call::PureExtern);
}
inline Expr FloatOr(const Expr& a, const Expr& b) {
  return Internal::Call::make(a.type(), kFloatOr, {a, b},
                              Internal::Call::PureExtern);
}
inline Expr FloatXor(const Expr& a, const Expr& b) {
  return Internal::Call::make(a.type(), kFloatXor, {a, b},
                              Internal::Call::PureExtern);
}

// a × b + c. That is rounded once in float32, on every CPU, and twice in
// float64, which no CPU without the instruction could round once in good time.
inline Expr MultiplyAdd(const Expr& a, const Expr& b, const Expr& c) {
  if (a.type() != Float(32)) return a * b + c;
  return Internal::Call::make(a.type(), kMultiplyAdd, {a, b, c},
                              Internal::Call::PureExtern);
}

// One value, written in two ways. The second may count on `min` to keep a NaN
// and to put -0.0 below 0.0, and is used where it does.
inline Expr EitherMinimum(const Expr& anywhere, const Expr& if_exact) {
  return Internal::Call::make(anywhere.type(), kEitherMinimum,
                              {anywhere, if_exact}, Internal::Call::PureExtern);
}

// `x`, which is also written to `place`, an element of one of the caller's
// buffers that the kernel does not read. Halide cannot fill one output in the
// loop that reduces it to another.
inline Expr Keep(const Expr& x, const Expr& place) {
  return Internal::Call::make(x.type(), kKeep, {x, place},
                              Internal::Call::PureExtern);
}

// Like select, but evaluates only the side that it takes.
inline Expr Branch(const Expr& condition, const Expr& yes, const Expr& no) {
  return Internal::Call::make(yes.type(), Internal::Call::if_then_else,
                              {condition, yes, no},
                              Internal::Call::PureIntrinsic);
}

// `x`, for one side of a Branch. LLVM would otherwise compute it on both.
inline Expr Rarely(const Expr& x) {
  return Internal::Call::make(x.type(), kRarely, {x},
                              Internal::Call::PureExtern);
}

// A tuple update whose values may all read `old`. Halide stores each value at
// once unless it sees another read the old one, and it does not look inside
// strict arithmetic, so each value gets a read in plain sight that never runs.
inline Tuple Simultaneously(std::vector<Expr> values,
                            const std::vector<Expr>& old) {
  const Expr never =
      Internal::Call::make(Bool(), kNever, {}, Internal::Call::PureExtern);
  for (Expr& value : values) {
    const Type bits = UInt(value.type().bits());
    Expr reads = cast(bits, 0);
    for (const Expr& read : old) reads += cast(bits, BitsOf(read));
    value = select(never, reinterpret(value.type(), reads), value);
  }
  return Tuple(values);
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_INTRINSICS_H_
