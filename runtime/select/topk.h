// The executor of TopK.
#ifndef AXIAL_RUNTIME_SELECT_TOPK_H_
#define AXIAL_RUNTIME_SELECT_TOPK_H_

#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/topk.h"

namespace axial::internal {

ExecutorOf<TopKPlan> ExecuteTopK;
inline constexpr Executor kTopKExecutor = ExecuteAs<TopKPlan, ExecuteTopK>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SELECT_TOPK_H_
