// Keeps the side of each EitherMinimum that suits the CPU. It runs on the
// definitions, before lowering, so that specialisations can simplify that side.
#ifndef AXIAL_SCHEDULES_LOWERING_CHOOSE_MINIMA_H_
#define AXIAL_SCHEDULES_LOWERING_CHOOSE_MINIMA_H_

#include <string>

#include "axial/generators/intrinsics.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

class ChooseMinima : public Pass {
 public:
  explicit ChooseMinima(const internal::IsaFacts& isa)
      : Pass("ChooseMinima"),
        exact_(isa.Has(internal::IsaFacts::kExactMinimum)) {}

  static bool Takes(const std::string& call) { return call == kEitherMinimum; }

 private:
  using IRMutator::visit;

  Expr visit(const Internal::Call* call) override {
    if (!Takes(call->name)) return IRMutator::visit(call);
    NoteAction();
    return mutate(call->args[exact_ ? 1 : 0]);
  }

  bool exact_;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_CHOOSE_MINIMA_H_
