// Inference for CumSum, CumProd, CumMax, CumMin and LogCumSumExp.
#ifndef AXIAL_OPS_SHAPE_SCAN_H_
#define AXIAL_OPS_SHAPE_SCAN_H_

#include <cstdint>
#include <string_view>

#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/widening.h"
#include "axial/ops/status.h"

namespace axial {

enum class ScanKind : uint8_t { kSum, kProd, kMax, kMin, kLogSumExp };

namespace internal {

constexpr std::string_view OpName(ScanKind kind) {
  constexpr std::string_view kNames[] = {"CumSum", "CumProd", "CumMax",
                                         "CumMin", "LogCumSumExp"};
  return kind <= ScanKind::kLogSumExp ? kNames[static_cast<int>(kind)] : "Scan";
}

constexpr Status CheckScanDTypes(ScanKind kind, DType input, DType output) {
  constexpr Domain kDomains[] = {Domain::kSummable, Domain::kNumbers,
                                 Domain::kOrdered, Domain::kOrdered,
                                 Domain::kFloats};
  if (kind > ScanKind::kLogSumExp) {
    return Invalid("Scan", "kind is ", static_cast<int>(kind),
                   ", but must be a ScanKind");
  }
  return CheckDTypes(OpName(kind), kDomains[static_cast<int>(kind)], input,
                     output);
}

}  // namespace internal

// Returns a scan's shape: the input's, or [element count] for kFlatten.
// InvalidArgument if `axis` is out of range. `kind` names the op in errors.
//
//   InferScanShape(Shape{2, 3}, kFlatten)  // {6}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferScanShape(
    const BasicShape<Dim>& input, Axis axis, ScanKind kind = ScanKind::kSum) {
  internal::AxisSet scanned = 0;
  AXIAL_RETURN_IF_ERROR(
      internal::CollectAxis(internal::OpName(kind), axis, input, scanned));
  if (axis) return input;
  return BasicShape<Dim>{internal::ElementCount(input)};
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_SCAN_H_
