// The executor of CumSum.
#ifndef AXIAL_RUNTIME_SCAN_CUMSUM_H_
#define AXIAL_RUNTIME_SCAN_CUMSUM_H_

#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/scan.h"

namespace axial::internal {

ExecutorOf<ScanPlan> ExecuteCumSum;
inline constexpr Executor kCumSumExecutor = ExecuteAs<ScanPlan, ExecuteCumSum>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SCAN_CUMSUM_H_
