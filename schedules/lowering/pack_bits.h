// Turns the sum over a vector of select(condition, 1 << lane, 0) into the
// condition's own bits, which most CPUs move in one instruction.
#ifndef AXIAL_SCHEDULES_LOWERING_PACK_BITS_H_
#define AXIAL_SCHEDULES_LOWERING_PACK_BITS_H_

#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

// Every sum of n lanes into one n-bit word must be of that form.
class PackBits : public Pass {
 public:
  PackBits() : Pass("PackBits") {}

 private:
  using IRMutator::visit;

  Expr visit(const Internal::VectorReduce* sum) override {
    const auto* const choice = sum->value.as<Internal::Select>();
    if (sum->op != Internal::VectorReduce::Add || choice == nullptr ||
        sum->type != UInt(sum->value.type().lanes())) {
      return IRMutator::visit(sum);
    }
    // The simplifier may have swapped the sides.
    const bool negated = Internal::is_const_zero(choice->true_value);
    if (!negated && !Internal::is_const_zero(choice->false_value))
      return IRMutator::visit(sum);
    NoteAction();
    const Expr condition = mutate(choice->condition);
    return Internal::Reinterpret::make(sum->type,
                                       negated ? !condition : condition);
  }
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_PACK_BITS_H_
