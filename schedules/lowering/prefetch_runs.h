// Prefetches a run that a gather will copy a little later. Its address comes
// from data, so the hardware cannot foresee it.
#ifndef AXIAL_SCHEDULES_LOWERING_PREFETCH_RUNS_H_
#define AXIAL_SCHEDULES_LOWERING_PREFETCH_RUNS_H_

#include "axial/schedules/lowering/copy_runs.h"
#include "axial/schedules/lowering/pass.h"
#include "axial/schedules/lowering/prefetch.h"

namespace axial::schedules {

// The name that a schedule gives the loop that copies a run's cache lines.
inline constexpr char kLinesOfRun[] = "lines_of_run";

// How far the next run lies from one that CopyRuns takes.
inline Expr DistanceToNextRun() {
  return Internal::Variable::make(Int(64), "distance_to_next_run");
}

// With each such line, asks for the same of a later run in the loop around it.
// For a longer run it only defines DistanceToNextRun.
class PrefetchRuns : public Pass {
 public:
  PrefetchRuns() : Pass("PrefetchRuns") {}

 private:
  using Stmt = Internal::Stmt;
  using IRMutator::visit;

  Stmt visit(const Internal::For* loop) override {
    constexpr int kRunsAhead = 8;
    const Stmt body = WithoutLets(loop->body);
    const auto* const run = body.as<Internal::For>();
    if (run == nullptr) return IRMutator::visit(loop);
    const bool is_long = Internal::ends_with(run->name, kCopiedRun);
    if (!is_long && !Internal::ends_with(run->name, kLinesOfRun))
      return IRMutator::visit(loop);
    NoteAction();
    const Stmt move = WithoutLets(run->body);
    const auto* const load =
        move.as<Internal::Store>()->value.as<Internal::Load>();
    const auto in_later_run = [&](int runs, const Expr& index) {
      const Expr later =
          min(Internal::Variable::make(Int(32), loop->name) + runs,
              loop->min + loop->extent - 1);
      return Internal::substitute(loop->name, later, index);
    };
    if (is_long) {
      const Expr first = Internal::substitute(run->name, run->min, load->index);
      return WithBody(loop,
                      Internal::LetStmt::make(
                          DistanceToNextRun().as<Internal::Variable>()->name,
                          cast<int64_t>(in_later_run(1, first) - first), body));
    }
    const Expr start =
        in_later_run(kRunsAhead, load->index.as<Internal::Ramp>()->base);
    const auto ask = [&](const Expr& byte) {
      return Internal::Evaluate::make(PrefetchOf(load->name, byte));
    };
    // A run seldom starts with a line, and so reaches into one more.
    const Expr end =
        Internal::substitute(run->name, run->min + run->extent - 1, start) +
        (load->type.lanes() - 1);
    return WithBody(
        loop,
        Internal::Block::make(
            ask(end), WithBody(run, Internal::Block::make(ask(start), move))));
  }
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_PREFETCH_RUNS_H_
