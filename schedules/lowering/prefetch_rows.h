// Prefetches a whole row that a kernel is about to read in no particular order,
// which the hardware cannot foresee.
#ifndef AXIAL_SCHEDULES_LOWERING_PREFETCH_ROWS_H_
#define AXIAL_SCHEDULES_LOWERING_PREFETCH_ROWS_H_

#include <string>
#include <utility>

#include "axial/schedules/lowering/pass.h"
#include "axial/schedules/lowering/prefetch.h"

namespace axial::schedules {

// The name that a schedule gives the loop over the rows.
inline constexpr char kPrefetchedRow[] = "prefetched_row";

// Row i of `buffer` starts i × `pitch` bytes in. The passes of the loop within
// a row, and its end, ask for a later one, `step` bytes apart, unless that is
// 0.
class PrefetchRows : public Pass {
 public:
  PrefetchRows(std::string buffer, Expr pitch, Expr step)
      : Pass("PrefetchRows"),
        buffer_(std::move(buffer)),
        pitch_(std::move(pitch)),
        step_(std::move(step)) {}

 private:
  using Stmt = Internal::Stmt;
  using IRMutator::visit;

  Stmt visit(const Internal::For* loop) override {
    constexpr int kRowsAhead = 2;
    const Expr counter =
        cast<int64_t>(Internal::Variable::make(Int(32), loop->name));
    if (later_row_.defined()) {
      NoteAction();
      const auto ask = [&](const Expr& pass) {
        return Internal::Evaluate::make(
            PrefetchOf(buffer_, later_row_ + pass * step_));
      };
      return Internal::Block::make(
          WithBody(loop, Internal::Block::make(ask(counter), loop->body)),
          ask(loop->extent));
    }
    if (!Internal::ends_with(loop->name, kPrefetchedRow))
      return IRMutator::visit(loop);
    later_row_ = (counter + kRowsAhead) * pitch_;
    const Stmt asking = WithBody(loop, mutate(loop->body));
    later_row_ = Expr();
    return Internal::IfThenElse::make(step_ != 0, asking, loop);
  }

  std::string buffer_;
  Expr pitch_, step_;
  // Defined within the loop over the rows.
  Expr later_row_;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_PREFETCH_ROWS_H_
