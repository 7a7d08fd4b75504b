// What the algorithms need and Halide's front end cannot say. Each is an opaque
// call, which LowerIntrinsics replaces once the simplifier has finished.
#ifndef AXIAL_GENERATORS_INTRINSICS_H_
#define AXIAL_GENERATORS_INTRINSICS_H_

#include <numeric>
#include <string>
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

// The integer `x`, after lowering. This emits no instruction, but LLVM may
// neither move it nor see through it.
inline Expr Pinned(const Expr& x) {
  const Expr none = Internal::make_zero(Handle());
  return Internal::Call::make(
      x.type(), "llvm.annotation.i" + std::to_string(x.type().bits()) + ".p0",
      {x, none, none, 0}, Internal::Call::Extern);
}

class LowerIntrinsics : public Internal::IRMutator {
 public:
  explicit LowerIntrinsics(const Target& target) : target_(target) {}

 private:
  using IRMutator::visit;

  Expr visit(const Internal::Call* call) override {
    if (call->name == kNever) return Internal::const_false();
    if (call->name == kRarely) {
      return Internal::Let::make(Internal::unique_name('a'), Pinned(0),
                                 mutate(call->args[0]));
    }
    if (call->name == kRepeating)
      return RepeatFirstRegisters(mutate(call->args[0]),
                                  *Internal::as_const_int(call->args[1]));
    if (call->name == kFloatAnd || call->name == kFloatOr ||
        call->name == kFloatXor) {
      const Expr a = AsOtherLanes(mutate(call->args[0]));
      const Expr b = AsOtherLanes(mutate(call->args[1]));
      return reinterpret(call->type, call->name == kFloatAnd  ? a & b
                                     : call->name == kFloatOr ? a | b
                                                              : a ^ b);
    }
    if (call->name != kPickLanes) return IRMutator::visit(call);
    std::vector<int> table;
    for (size_t i = 2; i < call->args.size(); ++i) {
      table.push_back(static_cast<int>(*Internal::as_const_int(call->args[i])));
    }
    return Internal::Shuffle::make(
        {mutate(call->args[0]), mutate(call->args[1])}, table);
  }

  static Expr AsOtherLanes(const Expr& x) {
    const Type type = x.type();
    const int bits = type.lanes() % 2 == 1 ? type.bits()
                     : type.bits() == 32   ? 64
                                           : 32;
    return reinterpret(UInt(bits, type.lanes() * type.bits() / bits), x);
  }

  Expr RepeatFirstRegisters(const Expr& x, int64_t period) const {
    const int lanes =
        target_.natural_vector_size(Float(32)) * 4 / x.type().bytes();
    const int each = std::lcm(lanes, static_cast<int>(period));
    std::vector<int> table(x.type().lanes());
    for (int i = 0; i < x.type().lanes(); ++i) table[i] = i % each;
    return Internal::Shuffle::make({x}, table);
  }

  Target target_;
};

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_INTRINSICS_H_
