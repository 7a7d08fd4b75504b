#include "axial/runtime/launch.h"

#include "axial/ops/builtins.h"
#include "axial/ops/plan/order.h"
#include "axial/ops/plan/workspace.h"
#include "axial/runtime/observer.h"
#include "axial/runtime/workers.h"

namespace axial::internal {
namespace {

// Apart, since a copy has no workspace and needs that stack for its buffers.
AXIAL_NOINLINE void LaunchOnStack(Executor executor, const Outline& plan,
                                  const Addresses& at, ParallelFor* parallel,
                                  int count, int offered) {
  alignas(kVectorBytes) char stack[kStackWorkspace];
  executor(plan, at, Workers(parallel, count, offered, stack, 0));
}

}  // namespace

void Launch(Executor executor, const Outline& plan, const Addresses& at,
            const Context& context, int offered) {
  if (Observer* const observer = CurrentObserver()) {
    const bool differs =
        at.input() == at.output() && !plan.strategy_in_place.empty();
    observer->SeeStrategy(differs ? plan.strategy_in_place : plan.strategy);
  }
  const int count = plan.WorkerCount(offered);
  if (plan.ScratchSize(offered) == 0 && plan.workspace.bytes() > 0)
    return LaunchOnStack(executor, plan, at, context.parallel, count, offered);
  executor(
      plan, at,
      Workers(context.parallel, count, offered,
              static_cast<char*>(context.scratch), plan.workspace.bytes()));
}

}  // namespace axial::internal
