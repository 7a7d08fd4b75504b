// What the algorithms need and Halide's front end cannot say. Each is an opaque
// call, which LowerIntrinsics replaces once the simplifier has finished.
#ifndef AXIAL_GENERATORS_INTRINSICS_H_
#define AXIAL_GENERATORS_INTRINSICS_H_

#include <vector>

#include "axial/generators/elements.h"

namespace axial::generators {

inline constexpr char kPickLanes[] = "axial_pick_lanes";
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

// Like select, but evaluates only the side that it takes.
inline Expr Branch(const Expr& condition, const Expr& yes, const Expr& no) {
  return Internal::Call::make(yes.type(), Internal::Call::if_then_else,
                              {condition, yes, no},
                              Internal::Call::PureIntrinsic);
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

class LowerIntrinsics : public Internal::IRMutator {
  using IRMutator::visit;

  Expr visit(const Internal::Call* call) override {
    if (call->name == kNever) return Internal::const_false();
    if (call->name != kPickLanes) return IRMutator::visit(call);
    std::vector<int> table;
    for (size_t i = 2; i < call->args.size(); ++i) {
      table.push_back(static_cast<int>(*Internal::as_const_int(call->args[i])));
    }
    return Internal::Shuffle::make(
        {mutate(call->args[0]), mutate(call->args[1])}, table);
  }
};

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_INTRINSICS_H_
