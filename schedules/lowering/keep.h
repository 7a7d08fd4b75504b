// Turns each Keep into a store, ahead of the statement that holds it.
#ifndef AXIAL_SCHEDULES_LOWERING_KEEP_H_
#define AXIAL_SCHEDULES_LOWERING_KEEP_H_

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "axial/generators/intrinsics.h"
#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

class LowerKeep : public Pass {
 public:
  LowerKeep() : Pass("LowerKeep") {}

  static bool Takes(const std::string& call) { return call == kKeep; }

 private:
  using Stmt = Internal::Stmt;
  using IRMutator::visit;

  Expr visit(const Internal::Call* call) override {
    if (!Takes(call->name)) return IRMutator::visit(call);
    NoteAction();
    const Internal::Load* const place = call->args[1].as<Internal::Load>();
    if (place == nullptr)
      throw std::runtime_error("Keep needs a place that is loaded whole");
    stores_.push_back(Internal::Store::make(
        place->name, call->args[0], place->index, place->param,
        place->predicate, place->alignment));
    return call->args[0];
  }

  Expr visit(const Internal::Let* let) override {
    const Expr value = mutate(let->value);
    const size_t first = stores_.size();
    const Expr body = mutate(let->body);
    for (size_t i = first; i < stores_.size(); ++i)
      stores_[i] = Internal::LetStmt::make(let->name, value, stores_[i]);
    return Internal::Let::make(let->name, value, body);
  }

  Stmt visit(const Internal::LetStmt* let) override {
    const Expr value = mutate(let->value);
    std::vector<Stmt> all = std::exchange(stores_, {});
    all.push_back(Internal::LetStmt::make(let->name, value, mutate(let->body)));
    return Internal::Block::make(all);
  }

  Stmt visit(const Internal::Store* store) override {
    const Stmt own = IRMutator::visit(store);
    stores_.push_back(own);
    return Internal::Block::make(std::exchange(stores_, {}));
  }

  std::vector<Stmt> stores_;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_KEEP_H_
