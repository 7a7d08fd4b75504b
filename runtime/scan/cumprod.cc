#include "axial/runtime/scan/cumprod.h"

#include "axial/generators/scan/cum_product.h"
#include "axial/runtime/scan/run_scan.h"

namespace axial::internal {

void ExecuteCumProd(const ScanPlan& plan, const Addresses& at,
                    const Workers& workers) {
  RunScan({CumProductKernel}, plan, at, workers);
}

}  // namespace axial::internal
