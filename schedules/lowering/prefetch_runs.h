// Prefetches a run that a gather will copy a little later. Its address comes
// from data, so the hardware cannot foresee it.
#ifndef AXIAL_SCHEDULES_LOWERING_PREFETCH_RUNS_H_
#define AXIAL_SCHEDULES_LOWERING_PREFETCH_RUNS_H_

#include "axial/schedules/lowering/pass.h"
#include "axial/schedules/lowering/prefetch.h"

namespace axial::schedules {

// The name that a schedule gives the loop that copies a run's cache lines.
inline constexpr char kLinesOfRun[] = "lines_of_run";

// With each such line, asks for the same of a later run in the loop around it.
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
    if (run == nullptr || !Internal::ends_with(run->name, kLinesOfRun))
      return IRMutator::visit(loop);
    NoteAction();
    const Stmt move = WithoutLets(run->body);
    const auto* const load =
        move.as<Internal::Store>()->value.as<Internal::Load>();
    const Expr later =
        min(Internal::Variable::make(Int(32), loop->name) + kRunsAhead,
            loop->min + loop->extent - 1);
    const Expr start = Internal::substitute(
        loop->name, later, load->index.as<Internal::Ramp>()->base);
    const auto ask = [&](const Expr& byte) {
      return Internal::Evaluate::make(PrefetchOf(load->name, byte));
    };
    const auto with_body = [](const Internal::For* old, const Stmt& stmt) {
      return Internal::For::make(old->name, old->min, old->extent,
                                 old->for_type, old->partition_policy,
                                 old->device_api, stmt);
    };
    // A run seldom starts with a line, and so reaches into one more.
    const Expr end =
        Internal::substitute(run->name, run->min + run->extent - 1, start) +
        (load->type.lanes() - 1);
    return with_body(
        loop,
        Internal::Block::make(
            ask(end), with_body(run, Internal::Block::make(ask(start), move))));
  }
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_PREFETCH_RUNS_H_
