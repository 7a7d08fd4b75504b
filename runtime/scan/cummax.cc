// CumMax and CumMin.
#include "axial/generators/kernels/cum_arg_columns.h"
#include "axial/generators/kernels/cum_arg_rows.h"
#include "axial/generators/kernels/cum_extremum_columns.h"
#include "axial/generators/kernels/cum_extremum_rows.h"
#include "axial/generators/kernels/cum_extremum_short_rows.h"
#include "axial/runtime/lines.h"
#include "axial/runtime/scan/run_scan.h"

namespace axial::internal {

void ExecuteCumExtremum(const Problem& problem, const Addresses& at,
                        const Workers& workers) {
  const DType dtype = AsSigned(problem.accumulator);
  const bool rows = problem.form == Form::kRows;
  const auto find = problem.scan.short_rows ? CumExtremumShortRows
                    : problem.has_indices
                        ? (rows ? CumArgRows : CumArgColumns)
                        : (rows ? CumExtremumRows : CumExtremumColumns);
  RunScan({find(dtype, dtype), dtype, /*states=*/problem.has_indices ? 2 : 1,
           ExtremeOfNothing(problem)},
          problem, at, workers);
}

}  // namespace axial::internal
