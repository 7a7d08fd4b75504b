#include "axial/runtime/launch.h"

#include "axial/ops/plan/order.h"
#include "axial/ops/plan/workspace.h"
#include "axial/runtime/observer.h"
#include "axial/runtime/workers.h"

namespace axial::internal {

void Launch(Executor executor, const Outline& plan, const Addresses& at,
            const Context& context, int offered) {
  if (Observer* const observer = CurrentObserver()) {
    const bool differs =
        at.input() == at.output() && !plan.strategy_in_place.empty();
    observer->SeeStrategy(differs ? plan.strategy_in_place : plan.strategy);
  }
  alignas(kVectorBytes) char stack[kStackWorkspace];
  const bool lent = plan.ScratchSize(offered) > 0;
  executor(plan, at,
           Workers(context.parallel, plan.WorkerCount(offered), offered,
                   lent ? static_cast<char*>(context.scratch) : stack,
                   lent ? plan.workspace.bytes() : 0));
}

}  // namespace axial::internal
