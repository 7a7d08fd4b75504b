// Makes an unrolled loop load several vectors before it stores any. Malloc
// often puts the output a power of two and a little more after the input. CPUs
// then take each load to overlap the store just before it, and wait for that.
#ifndef AXIAL_SCHEDULES_LOWERING_LOAD_FIRST_H_
#define AXIAL_SCHEDULES_LOWERING_LOAD_FIRST_H_

#include <string>
#include <utility>
#include <vector>

#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

// In each loop whose name ends in kLoadsFirst, moves the loads from `buffer` in
// each `count` unrolled steps to their start.
inline constexpr char kLoadsFirst[] = "loads_first";

class LoadFirst : public Pass {
 public:
  LoadFirst(std::string buffer, size_t count)
      : Pass("LoadFirst"), buffer_(std::move(buffer)), count_(count) {}

 private:
  using Stmt = Internal::Stmt;
  using IRMutator::visit;

  Stmt visit(const Internal::For* loop) override {
    if (!Internal::ends_with(loop->name, kLoadsFirst))
      return IRMutator::visit(loop);
    in_loop_ = true;
    const Stmt body = InGroups(loop->body);
    in_loop_ = false;
    return WithBody(loop, body);
  }

  Stmt InGroups(Stmt rest) {
    if (const auto* let = rest.as<Internal::LetStmt>())
      return Internal::LetStmt::make(let->name, let->value,
                                     InGroups(let->body));
    std::vector<Stmt> steps;
    while (rest.defined() && loads_.size() < count_) {
      const auto* block = rest.as<Internal::Block>();
      steps.push_back(mutate(block != nullptr ? block->first : rest));
      rest = block != nullptr ? block->rest : Stmt();
    }
    Stmt group = Internal::Block::make(steps);
    for (; !loads_.empty(); loads_.pop_back()) {
      group = Internal::LetStmt::make(loads_.back().first, loads_.back().second,
                                      group);
    }
    return rest.defined() ? Internal::Block::make(group, InGroups(rest))
                          : group;
  }

  // What a condition guards may lie outside the buffer.
  Stmt visit(const Internal::IfThenElse* branch) override {
    return in_loop_ ? branch : IRMutator::visit(branch);
  }

  Expr visit(const Internal::Load* load) override {
    if (!in_loop_ || load->name != buffer_) return IRMutator::visit(load);
    NoteAction();
    if (loads_.empty() || !Internal::equal(loads_.back().second, load))
      loads_.emplace_back(Internal::unique_name('v'), load);
    return Internal::Variable::make(load->type, loads_.back().first);
  }

  std::string buffer_;
  size_t count_;
  bool in_loop_ = false;
  std::vector<std::pair<std::string, Expr>> loads_;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_LOAD_FIRST_H_
