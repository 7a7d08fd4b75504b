// Turns MultiplyAdd into the CPU's instruction, or into the same bits by way of
// float64.
#ifndef AXIAL_SCHEDULES_LOWERING_MULTIPLY_ADD_H_
#define AXIAL_SCHEDULES_LOWERING_MULTIPLY_ADD_H_

#include <string>
#include <vector>

#include "axial/generators/intrinsics.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

class LowerMultiplyAdd : public Pass {
 public:
  explicit LowerMultiplyAdd(const internal::IsaFacts& isa)
      : Pass("LowerMultiplyAdd"),
        native_(isa.Has(internal::IsaFacts::kFusedMultiplyAdd)),
        in_pairs_(isa.Has(internal::IsaFacts::kNarrowsInPairs)) {}

  static bool Takes(const std::string& call) { return call == kMultiplyAdd; }

 private:
  using Call = Internal::Call;
  using IRMutator::visit;

  Expr visit(const Call* call) override {
    if (!Takes(call->name)) return IRMutator::visit(call);
    NoteAction();
    const Expr a = mutate(call->args[0]), b = mutate(call->args[1]);
    const Expr c = mutate(call->args[2]);
    // Halide has no strict fused multiply-add, so each lane calls LLVM's, and
    // LLVM puts the vector together again.
    if (native_)
      return Call::make(call->type, "llvm.fma.f32", {a, b, c},
                        Call::PureExtern);
    return Emulate(a, b, c);
  }

  // The product is exact in float64. The sum is rounded to odd there, so that
  // rounding it again comes out as if that were the only time.
  Expr Emulate(const Expr& a, const Expr& b, const Expr& c) const {
    const Type wide = Float(64, a.type().lanes());
    const Type bits = UInt(64, wide.lanes());
    const auto named = [&] {
      return Internal::Variable::make(wide, Internal::unique_name('f'));
    };
    const Expr product = named(), addend = named(), sum = named();
    const Expr excess = Excess(sum, product, addend);
    const Expr zero = Internal::make_zero(wide);
    const Expr inexact = cast(bits, excess < zero || zero < excess);
    const Expr outwards =
        ~(reinterpret(bits, excess) ^ reinterpret(bits, sum)) >> 63;
    const Expr odd = (reinterpret(bits, sum) - (inexact & outwards)) | inexact;
    const auto let = [](const Expr& name, const Expr& value, const Expr& body) {
      return Internal::Let::make(name.as<Internal::Variable>()->name, value,
                                 body);
    };
    return Internal::strictify_float(
        let(product, cast(wide, a) * cast(wide, b),
            let(addend, cast(wide, c),
                let(sum, product + addend, Narrow(reinterpret(wide, odd))))));
  }

  // LLVM finds WebAssembly's instruction only for two lanes and two zeros.
  Expr Narrow(const Expr& x) const {
    using Internal::Shuffle;
    const int lanes = x.type().lanes();
    if (!in_pairs_ || lanes % 4 != 0) return cast(Float(32, lanes), x);
    const std::string name = Internal::unique_name('f');
    const auto pair = [&](int first) {
      const Expr two = Shuffle::make_slice(
          Internal::Variable::make(x.type(), name), first, 1, 2);
      const Type narrow = Float(32, 2);
      return reinterpret(UInt(64, 2),
                         Shuffle::make_concat(
                             {cast(narrow, two), Internal::make_zero(narrow)}));
    };
    std::vector<Expr> registers;
    for (int i = 0; i < lanes; i += 4)
      registers.push_back(reinterpret(
          Float(32, 4), pair(i) + Shuffle::make({pair(i + 2)}, {1, 0})));
    return Internal::Let::make(name, x, Shuffle::make_concat(registers));
  }

  bool native_;
  bool in_pairs_;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_MULTIPLY_ADD_H_
