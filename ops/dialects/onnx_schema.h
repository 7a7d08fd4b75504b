// What each ONNX opset allows, for reading nodes and for writing them.
#ifndef AXIAL_OPS_DIALECTS_ONNX_SCHEMA_H_
#define AXIAL_OPS_DIALECTS_ONNX_SCHEMA_H_

#include <algorithm>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects {

inline constexpr int kNewestOpset = 29;
// Later than any opset.
inline constexpr int kNever = 1000;

inline constexpr int kNegativeAxesOpset = 11;
inline constexpr int kSelectLastOpset = 12;
inline constexpr int kSqueezeAxesInputOpset = 13;
inline constexpr int kAllowZeroOpset = 14;

// TensorProto.DataType.
inline constexpr DTypeCodes kOnnxTypes = CodesOf({
    {DType::kFloat32, 1},
    {DType::kUInt8, 2},
    {DType::kInt8, 3},
    {DType::kUInt16, 4},
    {DType::kInt16, 5},
    {DType::kInt32, 6},
    {DType::kInt64, 7},
    {DType::kBool, 9},
    {DType::kFloat16, 10},
    {DType::kFloat64, 11},
    {DType::kUInt32, 12},
    {DType::kUInt64, 13},
    {DType::kComplex64, 14},
    {DType::kComplex128, 15},
    {DType::kBFloat16, 16},
    {DType::kFloat8E4M3FN, 17},
    {DType::kFloat8E4M3FNUZ, 18},
    {DType::kFloat8E5M2, 19},
    {DType::kFloat8E5M2FNUZ, 20},
    {DType::kUInt4, 21},
    {DType::kInt4, 22},
    {DType::kFloat4E2M1, 23},
    {DType::kFloat8E8M0, 24},
    {DType::kUInt2, 25},
    {DType::kInt2, 26},
    {DType::kFloat6E2M3, 27},
    {DType::kFloat6E3M2, 28},
});

// The first opset that has `dtype` at all.
constexpr int OpsetOfType(DType dtype) {
  switch (dtype) {
    case DType::kBFloat16:
      return 13;
    case DType::kInt4:
    case DType::kUInt4:
      return 21;
    case DType::kFloat4E2M1:
      return 23;
    case DType::kFloat8E8M0:
      return 24;
    case DType::kInt2:
    case DType::kUInt2:
      return 25;
    case DType::kFloat6E2M3:
    case DType::kFloat6E3M2:
      return 28;
    default:
      return IsFloat8(dtype) ? 19 : 1;
  }
}

// From this opset a reduction's axes are an input.
constexpr int AxesInputOpset(ReduceKind kind) {
  return kind == ReduceKind::kSum ? 13 : 18;
}

// The first opset whose op for `op` takes `dtype`.
inline int FirstOpset(const CanonicalOp& op, DType dtype) {
  const bool is_float = IsFloat(dtype);
  const bool arithmetic = is_float || (IsInteger(dtype) && SizeOf(dtype) >= 4);
  const int base = dtype == DType::kBFloat16 ? 13 : 1;
  // An opaque type may stand for any of the narrow ones, so they share a rule.
  const int moved = dtype > DType::kComplex128 ? 21 : base;
  switch (op.family) {
    case Family::kScan:
      if (!arithmetic || op.scan > ScanKind::kProd) return kNever;
      if (op.scan == ScanKind::kProd) return 26;
      return SizeOf(dtype) == 2 ? 14 : 11;
    case Family::kReduce:
      if (arithmetic) return base;
      if (op.reduce != ReduceKind::kMax && op.reduce != ReduceKind::kMin) {
        return kNever;
      }
      if (dtype == DType::kBool) return 20;
      return IsInteger(dtype) && SizeOf(dtype) == 1 ? 12 : kNever;
    case Family::kArg:
      return is_float || IsInteger(dtype) ? base : kNever;
    case Family::kCast:
      return IsReal(dtype) || IsFloat8(dtype) || IsSubByte(dtype)
                 ? OpsetOfType(dtype)
                 : kNever;
    case Family::kReshape:
    case Family::kMergeAxes:
      return is_float ? base : std::clamp(moved, 5, 19);
    case Family::kFlatten:
      return is_float ? base : std::max(moved, 9);
    default:
      return moved;
  }
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_ONNX_SCHEMA_H_
