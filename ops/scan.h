// Every scan, chosen at run time. This links all their kernels.
#ifndef AXIAL_OPS_SCAN_H_
#define AXIAL_OPS_SCAN_H_

#include "axial/ops/cummax.h"
#include "axial/ops/cumprod.h"
#include "axial/ops/cumsum.h"
#include "axial/ops/logcumsumexp.h"

namespace axial {
namespace internal {

constexpr Executor ScanExecutor(ScanKind kind) {
  switch (kind) {
    case ScanKind::kSum:
      return kCumSumExecutor;
    case ScanKind::kProd:
      return kCumProdExecutor;
    case ScanKind::kLogSumExp:
      return kLogCumSumExpExecutor;
    default:
      return kCumExtremumExecutor;
  }
}

}  // namespace internal

// The scan that `kind` names. `indices` may be given for kMax and kMin.
inline Status Scan(ScanKind kind, const TensorView& input, Axis axis,
                   const MutableTensorView& output,
                   const MutableTensorView* indices = nullptr,
                   const ScanOptions& options = {},
                   const Context& context = {}) {
  return internal::ScanWith(internal::ScanExecutor(kind), kind, input, axis,
                            output, indices, options, context);
}

inline Result<Plan> PlanScan(ScanKind kind, const TensorSpec& input, Axis axis,
                             const TensorSpec& output,
                             const TensorSpec* indices = nullptr,
                             const ScanOptions& options = {}) {
  return internal::PlanScanWith(internal::ScanExecutor(kind), kind, input, axis,
                                output, indices, options);
}

}  // namespace axial

#endif  // AXIAL_OPS_SCAN_H_
