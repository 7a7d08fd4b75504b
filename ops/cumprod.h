// CumProd.
#ifndef AXIAL_OPS_CUMPROD_H_
#define AXIAL_OPS_CUMPROD_H_

#include "axial/ops/options.h"
#include "axial/ops/plan.h"
#include "axial/ops/plan/scan_calls.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/scan/cumprod.h"

namespace axial {

// Writes the running product, in a serial loop's order. Otherwise as CumSum.
//
//   CumProd({x, {3}}, 0, {y, {3}})  // x = {2, 3, 4} gives y = {2, 6, 24}
inline Status CumProd(const TensorView& input, Axis axis,
                      const MutableTensorView& output,
                      const ScanOptions& options = {},
                      const Context& context = {}) {
  return internal::ScanWith(internal::kCumProdExecutor, ScanKind::kProd, input,
                            axis, output, nullptr, options, context);
}

inline Result<Plan> PlanCumProd(const TensorSpec& input, Axis axis,
                                const TensorSpec& output,
                                const ScanOptions& options = {}) {
  return internal::PlanScanWith(internal::kCumProdExecutor, ScanKind::kProd,
                                input, axis, output, nullptr, options);
}

}  // namespace axial

#endif  // AXIAL_OPS_CUMPROD_H_
