// The executor of LogCumSumExp.
#ifndef AXIAL_RUNTIME_SCAN_LOGCUMSUMEXP_H_
#define AXIAL_RUNTIME_SCAN_LOGCUMSUMEXP_H_

#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/scan.h"

namespace axial::internal {

ExecutorOf<ScanPlan> ExecuteLogCumSumExp;
inline constexpr Executor kLogCumSumExpExecutor =
    ExecuteAs<ScanPlan, ExecuteLogCumSumExp>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SCAN_LOGCUMSUMEXP_H_
