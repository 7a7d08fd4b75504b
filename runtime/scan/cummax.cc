#include "axial/runtime/scan/cummax.h"

#include "axial/generators/scan/cum_arg.h"
#include "axial/generators/scan/cum_extremum.h"
#include "axial/runtime/scan/run_scan.h"

namespace axial::internal {

void ExecuteCumExtremum(const ScanPlan& plan, const Addresses& at,
                        const Workers& workers) {
  RunScan({plan.has_indices ? CumArgKernel : CumExtremumKernel}, plan, at,
          workers);
}

}  // namespace axial::internal
