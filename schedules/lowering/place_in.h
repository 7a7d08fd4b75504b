// Puts an intermediate that is too large for the stack in the caller's memory.
// Halide would take it from the heap.
#ifndef AXIAL_SCHEDULES_LOWERING_PLACE_IN_H_
#define AXIAL_SCHEDULES_LOWERING_PLACE_IN_H_

#include <string>
#include <utility>

#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

class PlaceIn : public Pass {
 public:
  // `address` is an integer, aligned to a logical vector.
  PlaceIn(std::string func, Expr address)
      : Pass("PlaceIn"), func_(std::move(func)), address_(std::move(address)) {}

 private:
  using Stmt = Internal::Stmt;
  using IRMutator::visit;

  Stmt visit(const Internal::Allocate* slot) override {
    if (slot->name != func_) return IRMutator::visit(slot);
    NoteAction();
    return Internal::LetStmt::make(func_, reinterpret(Handle(), address_),
                                   mutate(slot->body));
  }

  Stmt visit(const Internal::Free* free) override {
    return free->name == func_ ? Internal::Evaluate::make(0) : free;
  }

  std::string func_;
  Expr address_;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_PLACE_IN_H_
