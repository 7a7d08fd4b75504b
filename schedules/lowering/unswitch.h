// Gives a Func's innermost loops a copy for each value of a flag. Specialising
// the Func would also copy all that is computed within it.
#ifndef AXIAL_SCHEDULES_LOWERING_UNSWITCH_H_
#define AXIAL_SCHEDULES_LOWERING_UNSWITCH_H_

#include <string>
#include <utility>

#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

class Unswitch : public Pass {
 public:
  Unswitch(const std::string& func, const Param<bool>& flag)
      : Pass("Unswitch"),
        prefix_(func + "."),
        flag_(flag),
        name_(flag.name()) {}

 private:
  using Stmt = Internal::Stmt;
  using IRMutator::visit;

  Stmt visit(const Internal::For* loop) override {
    innermost_ = true;
    Stmt whole = IRMutator::visit(loop);
    if (!std::exchange(innermost_, false) ||
        !Internal::starts_with(loop->name, prefix_) ||
        !Internal::stmt_uses_var(whole, name_)) {
      return whole;
    }
    NoteAction();
    return Internal::IfThenElse::make(
        flag_, Internal::substitute(name_, Internal::const_true(), whole),
        Internal::substitute(name_, Internal::const_false(), whole));
  }

  std::string prefix_;
  Expr flag_;
  std::string name_;
  bool innermost_ = false;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_UNSWITCH_H_
