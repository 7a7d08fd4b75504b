// Replaces the opaque calls of generators/intrinsics.h, once the simplifier has
// finished.
#ifndef AXIAL_SCHEDULES_LOWERING_INTRINSICS_H_
#define AXIAL_SCHEDULES_LOWERING_INTRINSICS_H_

#include <numeric>
#include <string>
#include <vector>

#include "axial/generators/intrinsics.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

class LowerIntrinsics : public Pass {
 public:
  explicit LowerIntrinsics(const internal::IsaFacts& isa)
      : Pass("LowerIntrinsics"), register_bytes_(isa.register_bytes) {}

  static bool Takes(const std::string& call) {
    return call == kNever || call == kRarely || call == kRepeating ||
           call == kFloatAnd || call == kFloatOr || call == kFloatXor ||
           call == kPickLanes;
  }

 private:
  using IRMutator::visit;

  Expr visit(const Internal::Call* call) override {
    if (!Takes(call->name)) return IRMutator::visit(call);
    NoteAction();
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
    const int lanes = register_bytes_ / x.type().bytes();
    const int each = std::lcm(lanes, static_cast<int>(period));
    std::vector<int> table(x.type().lanes());
    for (int i = 0; i < x.type().lanes(); ++i) table[i] = i % each;
    return Internal::Shuffle::make({x}, table);
  }

  int register_bytes_;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_INTRINSICS_H_
