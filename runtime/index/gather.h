// The executor of Gather and GatherElements.
#ifndef AXIAL_RUNTIME_INDEX_GATHER_H_
#define AXIAL_RUNTIME_INDEX_GATHER_H_

#include "axial/ops/plan/gather.h"
#include "axial/ops/plan/outline.h"

namespace axial::internal {

ExecutorOf<GatherPlan> ExecuteGather;
inline constexpr Executor kGatherExecutor =
    ExecuteAs<GatherPlan, ExecuteGather>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_INDEX_GATHER_H_
