// Drops the masks on accesses to buffers whose rows are padded to whole
// vectors. LLVM keeps nothing masked in a register, and a masked store is slow
// to reload.
#ifndef AXIAL_SCHEDULES_LOWERING_UNMASK_H_
#define AXIAL_SCHEDULES_LOWERING_UNMASK_H_

#include <set>
#include <string>
#include <utility>

#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

class Unmask : public Pass {
 public:
  explicit Unmask(std::set<std::string> buffers)
      : Pass("Unmask"), buffers_(std::move(buffers)) {}

 private:
  using IRMutator::visit;

  Expr visit(const Internal::Load* load) override {
    if (!Takes(load->name, load->predicate)) return IRMutator::visit(load);
    return Internal::Load::make(
        load->type, load->name, load->index, load->image, load->param,
        Internal::const_true(load->type.lanes()), load->alignment);
  }

  Internal::Stmt visit(const Internal::Store* store) override {
    if (!Takes(store->name, store->predicate)) return IRMutator::visit(store);
    return Internal::Store::make(
        store->name, mutate(store->value), store->index, store->param,
        Internal::const_true(store->value.type().lanes()), store->alignment);
  }

  bool Takes(const std::string& buffer, const Expr& mask) {
    if (buffers_.count(buffer) == 0 || Internal::is_const_one(mask))
      return false;
    NoteAction();
    return true;
  }

  std::set<std::string> buffers_;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_UNMASK_H_
