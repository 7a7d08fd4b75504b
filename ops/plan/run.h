// Checks the addresses and the scratch of a call, and starts its executor.
#ifndef AXIAL_OPS_PLAN_RUN_H_
#define AXIAL_OPS_PLAN_RUN_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "axial/ops/context.h"
#include "axial/ops/plan/built.h"
#include "axial/ops/plan/operands.h"
#include "axial/ops/plan/order.h"
#include "axial/ops/plan/outline.h"
#include "axial/ops/status.h"
#include "axial/runtime/launch.h"
#include "axial/runtime/platform/aligned_memory.h"

namespace axial::internal {

inline int OfferedWorkers(const Context& context) {
  return context.parallel != nullptr ? context.parallel->workers() : 1;
}

inline Status CheckScratch(const Outline& plan, const Addresses& at,
                           const Context& context, size_t needed) {
  const std::string_view op = plan.operands.op();
  const size_t size = context.scratch != nullptr ? context.scratch_size : 0;
  if (size < needed) {
    return Invalid(op, "scratch has ", size, " bytes, but must have at least ",
                   needed, " for ", OfferedWorkers(context), " worker(s)");
  }
  const auto excess =
      reinterpret_cast<uintptr_t>(context.scratch) % kVectorBytes;
  if (excess != 0) {
    return Invalid(op, "scratch address is ", excess, " past a multiple of ",
                   kVectorBytes, ", but must be aligned to that");
  }
  if (plan.operands.AnyOverlaps(at, context.scratch,
                                {0, static_cast<int64_t>(needed)})) {
    return Invalid(op, "scratch overlaps a tensor, but their byte ranges must ",
                   "be apart");
  }
  return {};
}

// Passes on a family's refusal, and holds its plan to the bound on scratch.
inline Status CheckPrepared(const Status& prepared, const Outline& plan) {
  if (!prepared.ok() || plan.workspace.IsWithinBound()) return prepared;
  return Status(
      StatusCode::kResourceExhausted,
      Concat(plan.operands.op(), ": the plan needs ", plan.workspace.bytes(),
             " bytes of scratch a worker, but must need at most ",
             kMaxWorkspace));
}

inline Status Run(Executor executor, const Outline& plan, const Addresses& at,
                  const Context& context) {
  AXIAL_RETURN_IF_ERROR(plan.operands.Check(at));
  AXIAL_RETURN_IF_ERROR(CheckBuiltForCpu(plan.operands.op()));
  if (plan.validate != nullptr) {
    AXIAL_RETURN_IF_ERROR(plan.validate(plan, at));
  }
  if (plan.operands.writes_nothing()) return {};
  const int offered = OfferedWorkers(context);
  const size_t needed = plan.ScratchSize(offered);
  if (needed > 0) {
    AXIAL_RETURN_IF_ERROR(CheckScratch(plan, at, context, needed));
  }
  Launch(executor, plan, at, context, offered);
  return {};
}

// Runs a plan whose making gave `prepared`, with scratch from the heap if it
// needs some and the caller gave none.
inline Status RunOnce(const Status& prepared, Executor executor,
                      const Outline& plan, const Addresses& at,
                      Context context) {
  if (!prepared.ok() || !plan.workspace.IsWithinBound())
    return CheckPrepared(prepared, plan);
  const size_t needed = plan.ScratchSize(OfferedWorkers(context));
  if (needed == 0 || context.scratch != nullptr) {
    return Run(executor, plan, at, context);
  }
  context.scratch = AllocateAligned(kVectorBytes, needed);
  context.scratch_size = needed;
  if (context.scratch == nullptr) {
    return Status(StatusCode::kResourceExhausted,
                  Concat(plan.operands.op(), ": could not allocate ", needed,
                         " bytes of scratch"));
  }
  const Status status = Run(executor, plan, at, context);
  FreeAligned(context.scratch);
  return status;
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_RUN_H_
