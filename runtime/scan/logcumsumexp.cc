// LogCumSumExp.
#include "axial/generators/kernels/cum_log_sum_exp_columns.h"
#include "axial/runtime/lines.h"
#include "axial/runtime/scan/run_scan.h"

namespace axial::internal {

void ExecuteLogCumSumExp(const Problem& problem, const Addresses& at,
                         const Workers& workers) {
  const DType dtype = problem.accumulator;
  RunScan({CumLogSumExpColumns(dtype, dtype), dtype, /*states=*/3,
           ExtremeOfNothing(problem)},
          problem, at, workers);
}

}  // namespace axial::internal
