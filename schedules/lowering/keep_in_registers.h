// Helps LLVM to keep small intermediates in registers. Given accesses that
// overlap only in part, it takes them apart lane by lane.
#ifndef AXIAL_SCHEDULES_LOWERING_KEEP_IN_REGISTERS_H_
#define AXIAL_SCHEDULES_LOWERING_KEEP_IN_REGISTERS_H_

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "axial/generators/elements.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

class KeepInRegisters : public Pass {
 public:
  explicit KeepInRegisters(const internal::IsaFacts& isa)
      : Pass("KeepInRegisters"), register_bytes_(isa.register_bytes) {}

 private:
  using Load = Internal::Load;
  using IRMutator::visit;

  // Halide hands an earlier stack slot to whatever fits in it, so each is
  // padded to be the largest yet.
  Internal::Stmt visit(const Internal::Allocate* slot) override {
    const int size = slot->constant_allocation_size();
    const int padded =
        std::max(size + slot->padding,
                 largest_ + internal::kCacheLineBytes / slot->type.bytes());
    largest_ = padded;
    sizes_[slot->name] = size;
    return Internal::Allocate::make(slot->name, slot->type, slot->memory_type,
                                    slot->extents, slot->condition,
                                    mutate(slot->body), slot->new_expr,
                                    slot->free_function, padded - size);
  }

  // Halide loads just the span that it needs. This takes whole registers.
  Expr visit(const Load* load) override {
    const auto* ramp = load->index.as<Internal::Ramp>();
    if (ramp == nullptr || sizes_.count(load->name) == 0) return load;
    const auto base = Internal::as_const_int(ramp->base);
    if (!base) return load;
    NoteAction();
    const int size = sizes_.at(load->name);
    const int width = std::min(size, register_bytes_ / load->type.bytes());
    const int64_t stride = *Internal::as_const_int(ramp->stride);
    std::vector<int> table(ramp->lanes);
    // A span may end with a lane that nothing uses, past the last.
    for (int i = 0; i < ramp->lanes; ++i)
      table[i] =
          static_cast<int>(std::min<int64_t>(*base + i * stride, size - 1));
    const int first = table.front() / width * width;
    std::vector<Expr> registers;
    for (int start = first; start <= table.back(); start += width) {
      const Type index = ramp->base.type();
      registers.push_back(Load::make(
          load->type.with_lanes(width), load->name,
          Internal::Ramp::make(Constant(index, start), Constant(index, 1),
                               width),
          load->image, load->param, Internal::const_true(width), {}));
    }
    for (int& lane : table) lane -= first;
    return Internal::Shuffle::make(registers, table);
  }

  std::map<std::string, int> sizes_;
  int register_bytes_;
  // In elements.
  int largest_ = 0;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_KEEP_IN_REGISTERS_H_
