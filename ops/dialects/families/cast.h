// Cast, and the cast that some dialects put before another op.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_CAST_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_CAST_H_

#include <cstdint>
#include <string_view>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/carriers.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/options.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/widening.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

// A complex number that is cast to a real type gives its real part. The
// frameworks differ in what is true.
enum class ComplexCast : uint8_t {
  kRefused,
  kRealPartIsTrue,
  kEitherPartIsTrue
};

struct CastRules {
  ComplexCast complex = ComplexCast::kRefused;
  CastOptions float8 = {};
};

// A quantised input counts as its integers.
struct CastOp {
  const Operand* input = nullptr;
  DType dtype = DType::kFloat32;
  CastRules rules = {};
};

inline Status CheckCastable(std::string_view argument, DType dtype,
                            const CastRules& rules) {
  const bool takes_complex = rules.complex != ComplexCast::kRefused;
  if (IsReal(dtype) || IsFloat8(dtype) || IsSubByte(dtype) ||
      (takes_complex && IsComplex(dtype))) {
    return {};
  }
  return Invalid(
      "", argument, " dtype is ", dtype, ", but must be bool, an integer",
      takes_complex ? ", a float or a complex" : " or a float", " type");
}

inline Status CheckCast(DType from, DType to, const CastRules& rules) {
  AXIAL_RETURN_IF_ERROR(CheckCastable("input", from, rules));
  return CheckCastable("output", to, rules);
}

// For an op that casts its input first, and whose kernel can widen it.
inline Status CheckFirstCast(DType from, DType to, const CastRules& rules) {
  return IsSameOrWider(from, to) ? Status() : CheckCast(from, to, rules);
}

inline Status InferOp(CastOp& op, OutputTypes& outputs) {
  const TensorType& input = op.input->type;
  outputs.push_back({op.dtype, input.shape, input.layout});
  return CheckCast(input.dtype, op.dtype, op.rules);
}

// Of ONNX's Cast, from or to `dtype`.
constexpr int CastOpset(DType dtype) {
  return HasOnnxType(dtype) && !IsComplex(dtype) ? OpsetOfType(dtype) : kNever;
}

inline Draft::Values ExportOp(const CastOp& op, Draft& draft) {
  const Draft::Value x = draft.Input(*op.input);
  if (x.dtype == op.dtype) {
    return {CarryMove(draft, x, /*float8_opset=*/0,
                      [](Draft::Value y) { return y; })};
  }
  return {
      AddCast(draft, x, op.dtype, CastAttributes(op.dtype, op.rules.float8))};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_CAST_H_
