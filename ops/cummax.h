// CumMax and CumMin.
#ifndef AXIAL_OPS_CUMMAX_H_
#define AXIAL_OPS_CUMMAX_H_

#include "axial/ops/options.h"
#include "axial/ops/plan.h"
#include "axial/ops/plan/scan_calls.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/scan/cummax.h"

namespace axial {

// Writes the running maximum. A NaN persists, and an exclusive scan starts at
// -infinity or the lowest integer. Otherwise as CumSum.
//
//   CumMax({x, {3}}, 0, {y, {3}})  // x = {2, 5, 1} gives y = {2, 5, 5}
inline Status CumMax(const TensorView& input, Axis axis,
                     const MutableTensorView& output,
                     const ScanOptions& options = {},
                     const Context& context = {}) {
  return internal::ScanWith(internal::kCumExtremumExecutor, ScanKind::kMax,
                            input, axis, output, nullptr, options, context);
}

// Also writes where on the axis each maximum is, as int64 or int32. An
// exclusive scan starts at -1.
inline Status CumMaxWithIndices(const TensorView& input, Axis axis,
                                const MutableTensorView& output,
                                const MutableTensorView& indices,
                                const ScanOptions& options = {},
                                const Context& context = {}) {
  return internal::ScanWith(internal::kCumExtremumExecutor, ScanKind::kMax,
                            input, axis, output, &indices, options, context);
}

// As CumMax, for the minimum.
inline Status CumMin(const TensorView& input, Axis axis,
                     const MutableTensorView& output,
                     const ScanOptions& options = {},
                     const Context& context = {}) {
  return internal::ScanWith(internal::kCumExtremumExecutor, ScanKind::kMin,
                            input, axis, output, nullptr, options, context);
}

inline Status CumMinWithIndices(const TensorView& input, Axis axis,
                                const MutableTensorView& output,
                                const MutableTensorView& indices,
                                const ScanOptions& options = {},
                                const Context& context = {}) {
  return internal::ScanWith(internal::kCumExtremumExecutor, ScanKind::kMin,
                            input, axis, output, &indices, options, context);
}

inline Result<Plan> PlanCumMax(const TensorSpec& input, Axis axis,
                               const TensorSpec& output,
                               const ScanOptions& options = {}) {
  return internal::PlanScanWith(internal::kCumExtremumExecutor, ScanKind::kMax,
                                input, axis, output, nullptr, options);
}

inline Result<Plan> PlanCumMaxWithIndices(const TensorSpec& input, Axis axis,
                                          const TensorSpec& output,
                                          const TensorSpec& indices,
                                          const ScanOptions& options = {}) {
  return internal::PlanScanWith(internal::kCumExtremumExecutor, ScanKind::kMax,
                                input, axis, output, &indices, options);
}

inline Result<Plan> PlanCumMin(const TensorSpec& input, Axis axis,
                               const TensorSpec& output,
                               const ScanOptions& options = {}) {
  return internal::PlanScanWith(internal::kCumExtremumExecutor, ScanKind::kMin,
                                input, axis, output, nullptr, options);
}

inline Result<Plan> PlanCumMinWithIndices(const TensorSpec& input, Axis axis,
                                          const TensorSpec& output,
                                          const TensorSpec& indices,
                                          const ScanOptions& options = {}) {
  return internal::PlanScanWith(internal::kCumExtremumExecutor, ScanKind::kMin,
                                input, axis, output, &indices, options);
}

}  // namespace axial

#endif  // AXIAL_OPS_CUMMAX_H_
