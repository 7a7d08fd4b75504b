// CumProd.
#include "axial/generators/kernels/cum_product_columns.h"
#include "axial/runtime/scan/run_scan.h"

namespace axial::internal {

void ExecuteCumProd(const Problem& problem, const Addresses& at,
                    const Workers& workers) {
  const DType dtype = AsUnsigned(problem.accumulator);
  RunScan(
      {CumProductColumns(dtype, dtype), dtype, /*states=*/1, /*identity=*/1},
      problem, at, workers);
}

}  // namespace axial::internal
