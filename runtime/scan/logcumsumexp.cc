#include "axial/runtime/scan/logcumsumexp.h"

#include "axial/generators/scan/cum_log_sum_exp.h"
#include "axial/runtime/scan/run_scan.h"

namespace axial::internal {

void ExecuteLogCumSumExp(const ScanPlan& plan, const Addresses& at,
                         const Workers& workers) {
  RunScan({CumLogSumExpKernel}, plan, at, workers);
}

}  // namespace axial::internal
