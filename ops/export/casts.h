// The casts of an export, and the dtypes in which ONNX Runtime can run each op.
#ifndef AXIAL_OPS_EXPORT_CASTS_H_
#define AXIAL_OPS_EXPORT_CASTS_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects {

constexpr bool HasOnnxType(DType dtype) {
  return static_cast<size_t>(dtype) < std::size(kOnnxTypes);
}

// The first opset whose models can hold `dtype`.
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

inline Draft::Value AddCast(Draft& draft, Draft::Value x, DType dtype,
                            Draft::Attributes attributes = {}) {
  if (x.dtype == dtype) return x;
  if (IsComplex(x.dtype) || IsComplex(dtype) || !HasOnnxType(dtype)) {
    draft.Refuse(
        absl::StrCat("a Cast from ", Text(x.dtype), " to ", Text(dtype)));
    return x;
  }
  draft.Need(OpsetOfType(dtype), Text(dtype));
  attributes.emplace_back("to", int64_t{kOnnxTypes[static_cast<int>(dtype)]});
  return draft.Add(dtype, "Cast", {x}, std::move(attributes));
}

// Whether an op that only moves elements must carry them as float32, which
// holds every value of the float8 and sub-byte types.
inline bool MovesAsFloat32(const CanonicalOp& op, int opset) {
  const DType dtype = op.input->type.dtype;
  if (dtype != op.dtype || !(IsFloat8(dtype) || IsSubByte(dtype))) return false;
  if (IsSubByte(dtype) || dtype == DType::kFloat8E8M0) return true;
  if (op.family == Family::kCast) return false;
  return opset < 21 ||
         (op.family != Family::kTranspose && op.family != Family::kReshape);
}

// Whether the result is one of the elements, or its index.
inline bool Selects(const CanonicalOp& op) {
  return op.family == Family::kArg ||
         (op.family == Family::kReduce &&
          (op.reduce == ReduceKind::kMax || op.reduce == ReduceKind::kMin));
}

// The dtype in which a scan, a reduction or an arg op of `dtype` is written.
// ONNX Runtime has kernels for fewer dtypes than the specification lists.
inline DType CarrierType(const CanonicalOp& op, DType dtype, int opset) {
  if (!IsReal(dtype) || dtype == DType::kInt32) return dtype;
  const bool specified = opset >= FirstOpset(op, dtype);
  if (IsFloat(dtype)) {
    // Execution also works on the 16-bit floats in float32, and rounds once.
    const bool as_is = SizeOf(dtype) > 2 ||  //
                       (dtype == DType::kFloat16 && specified);
    return as_is ? dtype : DType::kFloat32;
  }
  const DType wide = SizeOf(dtype) < 4 ? DType::kInt32 : DType::kInt64;
  if (Selects(op)) return SizeOf(dtype) == 1 && specified ? dtype : wide;
  // Its scans wrap, so the low bits are right in any type.
  if (op.family == Family::kScan) {
    return op.scan == ScanKind::kProd && SizeOf(dtype) >= 4 ? dtype : wide;
  }
  // Its reductions saturate, and are exact only up to 2^53. So no type gives
  // every product of uint64, which is left for another runtime.
  const bool stays = dtype == DType::kUInt64 && op.reduce == ReduceKind::kProd;
  return stays ? dtype : DType::kInt64;
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_EXPORT_CASTS_H_
