// The dtypes that carry a tensor through an op. ONNX Runtime has kernels for
// fewer than the specification lists.
#ifndef AXIAL_OPS_EXPORT_CARRIERS_H_
#define AXIAL_OPS_EXPORT_CARRIERS_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/integers.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects {

// int32 or int64, whichever holds an integer type's bits.
constexpr DType WideInteger(DType dtype) {
  return SizeOf(dtype) < 4 ? DType::kInt32 : DType::kInt64;
}

// The carrier of `dtype` in an op that computes. `for_integers` is the op's
// choice for bool and for the integers other than int32.
inline DType CarrierType(const Draft& draft, DType dtype, FirstOpset first,
                         DType for_integers) {
  if (!IsReal(dtype) || dtype == DType::kInt32) return dtype;
  if (!IsFloat(dtype)) return for_integers;
  // Execution also works on the 16-bit floats in float32, and rounds once.
  const bool as_is = SizeOf(dtype) > 2 || (dtype == DType::kFloat16 &&
                                           draft.opset() >= first(dtype));
  return as_is ? dtype : DType::kFloat32;
}

// Returns `x` in that carrier, and notes the opset that the op needs for it.
inline Draft::Value Carry(Draft& draft, Draft::Value x,
                          absl::string_view op_type, FirstOpset first,
                          DType for_integers) {
  const std::string reason = absl::StrCat(op_type, " of ", Text(x.dtype));
  x = AddCast(draft, x, CarrierType(draft, x.dtype, first, for_integers));
  draft.Need(first(x.dtype), reason);
  return x;
}

// Carry for an op whose result is one of the elements, or its index.
inline Draft::Value CarryInOrder(Draft& draft, Draft::Value x,
                                 absl::string_view op_type, FirstOpset first) {
  const DType dtype = x.dtype;
  if (dtype == DType::kUInt64) x = FlipTopBit(draft, x);
  const bool as_is = SizeOf(dtype) == 1 && draft.opset() >= first(dtype);
  return Carry(draft, x, op_type, first, as_is ? dtype : WideInteger(dtype));
}
// Undoes CarryInOrder for the elements that the op has selected.
inline Draft::Value Restore(Draft& draft, Draft::Value x, DType dtype) {
  x = AddCast(draft, x, dtype);
  return dtype == DType::kUInt64 ? FlipTopBit(draft, x) : x;
}

// Applies `move`, which only moves elements, to `x`. Where its nodes lack a
// float8 or sub-byte type, float32 carries it, which holds every value. They
// have the float8 types other than float8_e8m0fnu from `float8_opset`.
inline Draft::Value CarryMove(
    Draft& draft, Draft::Value x, int float8_opset,
    absl::FunctionRef<Draft::Value(Draft::Value)> move) {
  const DType dtype = x.dtype;
  const bool is_lacking = IsSubByte(dtype) || dtype == DType::kFloat8E8M0 ||
                          (IsFloat8(dtype) && draft.opset() < float8_opset);
  if (!is_lacking) return move(x);
  // Saturation would make an infinity finite.
  return AddCast(draft, move(AddCast(draft, x, DType::kFloat32)), dtype,
                 CastAttributes(dtype, {/*saturate=*/false}));
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_EXPORT_CARRIERS_H_
