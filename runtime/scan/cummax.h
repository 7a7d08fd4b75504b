// The executor of CumMax and CumMin.
#ifndef AXIAL_RUNTIME_SCAN_CUMMAX_H_
#define AXIAL_RUNTIME_SCAN_CUMMAX_H_

#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/scan.h"

namespace axial::internal {

ExecutorOf<ScanPlan> ExecuteCumExtremum;
inline constexpr Executor kCumExtremumExecutor =
    ExecuteAs<ScanPlan, ExecuteCumExtremum>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SCAN_CUMMAX_H_
