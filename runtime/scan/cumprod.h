// The executor of CumProd.
#ifndef AXIAL_RUNTIME_SCAN_CUMPROD_H_
#define AXIAL_RUNTIME_SCAN_CUMPROD_H_

#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/scan.h"

namespace axial::internal {

ExecutorOf<ScanPlan> ExecuteCumProd;
inline constexpr Executor kCumProdExecutor =
    ExecuteAs<ScanPlan, ExecuteCumProd>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SCAN_CUMPROD_H_
