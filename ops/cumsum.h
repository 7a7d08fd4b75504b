// CumSum.
#ifndef AXIAL_OPS_CUMSUM_H_
#define AXIAL_OPS_CUMSUM_H_

#include "axial/ops/options.h"
#include "axial/ops/plan.h"
#include "axial/ops/plan/scan_calls.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/scan/cumsum.h"

namespace axial {

// Writes the running sum along `axis`, or over all the elements for kFlatten.
// The output has the input's dtype or a wider one, and may be the input itself.
// Integers wrap. Float sums do not drift, and never fall on non-negative input.
// InvalidArgument if `axis` is out of range or the output's shape is wrong.
//
//   CumSum({x, {3}}, 0, {y, {3}})  // x = {1, 2, 3} gives y = {1, 3, 6}
inline Status CumSum(const TensorView& input, Axis axis,
                     const MutableTensorView& output,
                     const ScanOptions& options = {},
                     const Context& context = {}) {
  return internal::ScanWith(internal::kCumSumExecutor, ScanKind::kSum, input,
                            axis, output, nullptr, options, context);
}

inline Result<Plan> PlanCumSum(const TensorSpec& input, Axis axis,
                               const TensorSpec& output,
                               const ScanOptions& options = {}) {
  return internal::PlanScanWith(internal::kCumSumExecutor, ScanKind::kSum,
                                input, axis, output, nullptr, options);
}

}  // namespace axial

#endif  // AXIAL_OPS_CUMSUM_H_
