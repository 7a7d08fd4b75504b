// Keeps a strip that is wider than its columns from going past them. Halide
// cannot mask the loads of an intermediate whose registers it should fill.
#ifndef AXIAL_SCHEDULES_LOWERING_MASK_LANES_H_
#define AXIAL_SCHEDULES_LOWERING_MASK_LANES_H_

#include <utility>

#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

// In each loop whose name ends in kMasked, a vector of the caller's buffers
// keeps only its first `lanes`.
inline constexpr char kMasked[] = "masked";

class MaskLanes : public Pass {
 public:
  explicit MaskLanes(Expr lanes)
      : Pass("MaskLanes"), lanes_(std::move(lanes)) {}

 private:
  using Stmt = Internal::Stmt;
  using IRMutator::visit;

  Stmt visit(const Internal::For* loop) override {
    const Internal::ScopedValue<bool> inside(
        in_loop_, in_loop_ || Internal::ends_with(loop->name, kMasked));
    return IRMutator::visit(loop);
  }

  Expr visit(const Internal::Load* load) override {
    if (!in_loop_ || !load->param.defined()) return load;
    return Internal::Load::make(load->type, load->name, load->index,
                                load->image, load->param, MaskFor(load->type),
                                load->alignment);
  }

  Stmt visit(const Internal::Store* store) override {
    if (!in_loop_ || !store->param.defined()) return IRMutator::visit(store);
    return Internal::Store::make(
        store->name, mutate(store->value), store->index, store->param,
        MaskFor(store->value.type()), store->alignment);
  }

  Expr MaskFor(Type type) {
    NoteAction();
    return Internal::Ramp::make(0, 1, type.lanes()) < lanes_;
  }

  Expr lanes_;
  bool in_loop_ = false;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_MASK_LANES_H_
