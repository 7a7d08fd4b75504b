// Converts float16 in hardware where there is any. Halide's emulation, for
// baseline x86-64, turns some NaNs into infinities, so that is written here.
#ifndef AXIAL_SCHEDULES_LOWERING_HALVES_H_
#define AXIAL_SCHEDULES_LOWERING_HALVES_H_

#include <string>

#include "axial/generators/halves.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

class LowerHalves : public Pass {
 public:
  explicit LowerHalves(const internal::IsaFacts& isa)
      : Pass("LowerHalves"),
        native_(isa.Has(internal::IsaFacts::kFloat16Casts)) {}

  static bool Takes(const std::string& call) {
    return call == kFromFloat16 || call == kToFloat16;
  }

 private:
  using IRMutator::visit;

  // The difference between the two formats' exponent biases, in place.
  static constexpr int kRebias = (127 - 15) << 23;

  Expr visit(const Internal::Call* call) override {
    if (!Takes(call->name)) return IRMutator::visit(call);
    NoteAction();
    const bool widens = call->name == kFromFloat16;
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

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_HALVES_H_
