// Computes some sums as a × 1 + b, which gives the same bits. A Zen core's
// adders share their ports with its shuffles and conversions, while its
// multipliers stand idle.
#ifndef AXIAL_SCHEDULES_LOWERING_ADD_ON_MULTIPLIERS_H_
#define AXIAL_SCHEDULES_LOWERING_ADD_ON_MULTIPLIERS_H_

#include <string>
#include <vector>

#include "axial/generators/elements.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

// Takes the levels of a lane scan, and each sum that adds a load, a cast or two
// such sums. Halide has no strict fused multiply-add, so each lane calls
// LLVM's, and LLVM puts the vector together again. It does so only where it
// cannot see through the operands.
class AddOnMultipliers : public Pass {
 public:
  AddOnMultipliers() : Pass("AddOnMultipliers") {}

 private:
  using Call = Internal::Call;
  using Shuffle = Internal::Shuffle;
  using IRMutator::visit;

  Expr visit(const Call* call) override {
    Expr sum = IRMutator::visit(call);
    call = Call::as_intrinsic(sum, {Call::strict_add});
    if (call == nullptr) return sum;
    const Expr &a = call->args[0], &b = call->args[1];
    if (a.type().bytes() * a.type().lanes() < internal::kCacheLineBytes)
      return sum;
    if (b.as<Internal::Cast>() != nullptr ||
        b.as<Internal::Load>() != nullptr || (IsFused(a) && IsFused(b)))
      return Fused(a, b);
    const auto* shuffle = b.as<Shuffle>();
    if (shuffle != nullptr && shuffle->vectors.size() == 2 &&
        Internal::equal(shuffle->vectors[0], a))
      return InSomeLanes(a, shuffle->indices);
    return sum;
  }

  // A level of a lane scan. The lanes that `table` takes from the identity keep
  // their value.
  Expr InSomeLanes(const Expr& x, std::vector<int> table) {
    const int lanes = x.type().lanes();
    int keeping = (1 << lanes) - 1;
    for (int i = lanes - 1; i >= 0; --i) {
      if (table[i] < lanes) keeping ^= 1 << i;
      if (table[i] >= lanes) table[i] = table[i + 1];
    }
    const Expr bits = cast<int>(Hidden(Constant(Float(32), keeping)));
    const Expr mask = ((bits >> Internal::Ramp::make(0, 1, lanes)) & 1) == 0;
    return select(mask, Fused(x, Shuffle::make({x}, table)), x);
  }

  Expr Fused(const Expr& a, const Expr& b) {
    NoteAction();
    const Expr one = Hidden(Constant(a.type().element_of(), 1));
    return Intrinsic("llvm.fma", {a, one, b});
  }

  static bool IsFused(const Expr& x) {
    return x.as<Call>() != nullptr &&
           Internal::starts_with(x.as<Call>()->name, "llvm.fma");
  }

  static Expr Hidden(const Expr& x) {
    return Intrinsic("llvm.arithmetic.fence", {x});
  }

  static Expr Intrinsic(const std::string& name,
                        const std::vector<Expr>& arguments) {
    const Type type = arguments.front().type();
    return Call::make(type, name + ".f" + std::to_string(type.bits()),
                      arguments, Call::PureExtern);
  }
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_ADD_ON_MULTIPLIERS_H_
