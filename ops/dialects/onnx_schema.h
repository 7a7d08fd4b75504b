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
inline constexpr DTypeCodes kOnnxTypes = {9,  3,  5,  6,  7,  2,  4,  12, 13,
                                          10, 16, 1,  11, 14, 15, 17, 18, 19,
                                          20, 24, 22, 21, 26, 25, 23, 27, 28};

// From this opset a reduction's axes are an input.
constexpr int AxesInputOpset(ReduceKind kind) {
  return kind == ReduceKind::kSum ? 13 : 18;
}

// The first opset whose op for `op` takes `dtype`.
inline int FirstOpset(const CanonicalOp& op, DType dtype) {
  const bool is_float = IsFloat(dtype);
  const bool arithmetic = is_float || (IsInteger(dtype) && SizeOf(dtype) >= 4);
  const int base = dtype == DType::kBFloat16 ? 13 : 1;
  // The float8 types, which are opaque here.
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
      return IsReal(dtype) ? base : kNever;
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
