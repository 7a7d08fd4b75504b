// LogCumSumExp.
#ifndef AXIAL_OPS_LOGCUMSUMEXP_H_
#define AXIAL_OPS_LOGCUMSUMEXP_H_

#include "axial/ops/options.h"
#include "axial/ops/plan.h"
#include "axial/ops/plan/scan_calls.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/scan/logcumsumexp.h"

namespace axial {

// Writes log(CumSum(exp(input))) without overflowing. The output is a float,
// and an exclusive scan starts at -infinity. Otherwise as CumSum.
//
//   LogCumSumExp({x, {2}}, 0, {y, {2}})  // {1000, 1000} gives {1000, 1000.693}
inline Status LogCumSumExp(const TensorView& input, Axis axis,
                           const MutableTensorView& output,
                           const ScanOptions& options = {},
                           const Context& context = {}) {
  return internal::ScanWith(internal::kLogCumSumExpExecutor,
                            ScanKind::kLogSumExp, input, axis, output, nullptr,
                            options, context);
}

inline Result<Plan> PlanLogCumSumExp(const TensorSpec& input, Axis axis,
                                     const TensorSpec& output,
                                     const ScanOptions& options = {}) {
  return internal::PlanScanWith(internal::kLogCumSumExpExecutor,
                                ScanKind::kLogSumExp, input, axis, output,
                                nullptr, options);
}

}  // namespace axial

#endif  // AXIAL_OPS_LOGCUMSUMEXP_H_
