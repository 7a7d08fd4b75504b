// The casts of an export, and the dtypes in which ONNX Runtime can run each op.
#ifndef AXIAL_OPS_EXPORT_CASTS_H_
#define AXIAL_OPS_EXPORT_CASTS_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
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

// The attributes of a Cast to `dtype`, where they are not ONNX's defaults.
inline Draft::Attributes CastAttributes(DType dtype,
                                        const CastOptions& options) {
  Draft::Attributes attributes;
  if (IsFloat8(dtype) && !options.saturate)
    attributes.emplace_back("saturate", int64_t{0});
  if (dtype == DType::kFloat8E8M0 &&
      options.rounding != ExponentRounding::kUp) {
    attributes.emplace_back(
        "round_mode",
        std::string(options.rounding == ExponentRounding::kDown ? "down"
                                                                : "nearest"));
  }
  return attributes;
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
