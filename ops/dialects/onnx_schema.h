// What ONNX allows in each opset, whatever the op, for reading nodes and for
// writing them.
#ifndef AXIAL_OPS_DIALECTS_ONNX_SCHEMA_H_
#define AXIAL_OPS_DIALECTS_ONNX_SCHEMA_H_

#include <cstddef>

#include "absl/functional/function_ref.h"
#include "axial/ops/dialects/dtype_codes.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects {

inline constexpr int kNewestOpset = 29;
// Later than any opset.
inline constexpr int kNever = 1000;

inline constexpr int kNegativeAxesOpset = 11;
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

constexpr bool HasOnnxType(DType dtype) {
  return static_cast<size_t>(dtype) < kOnnxTypes.size();
}

// Gives the first opset in which an op takes a dtype, or kNever.
using FirstOpset = absl::FunctionRef<int(DType)>;

// What ONNX's sums and products take: the floats, and 32- and 64-bit integers.
constexpr bool IsArithmetic(DType dtype) {
  return IsFloat(dtype) || (IsInteger(dtype) && SizeOf(dtype) >= 4);
}

// For an op that only moves elements. An opaque type may stand for any of the
// narrow ones, so they share a rule.
constexpr int OpsetToMove(DType dtype) {
  return dtype > DType::kComplex128 ? 21 : OpsetOfType(dtype);
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_ONNX_SCHEMA_H_
