// The scans.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_SCAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_SCAN_H_

#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/cast.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/carriers.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/options.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/scan.h"
#include "axial/ops/shape/widening.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

struct ScanOp {
  ScanOp(const Operand* input, ScanKind kind)
      : input(input), kind(kind), dtype(input->type.dtype) {}

  const Operand* input;
  ScanKind kind;
  // It resolves to no axis if the scan runs over every element.
  AxisArgument axis;
  ScanOptions options;
  // The input is cast to this first.
  DType dtype;
  CastRules cast;
  // Of a second output, if there is one.
  std::optional<DType> index_dtype;
  bool starts_at_lowest = false;  // An exclusive scan starts finite.
};

inline Status InferOp(ScanOp& op, OutputTypes& outputs) {
  const TensorType& input = op.input->type;
  AXIAL_RETURN_IF_ERROR(CheckFirstCast(input.dtype, op.dtype, op.cast));
  if (op.index_dtype) {
    AXIAL_RETURN_IF_ERROR(CheckIndexDType("", "index", *op.index_dtype));
  }
  AXIAL_RETURN_IF_ERROR(CheckScanDTypes(op.kind, op.dtype, op.dtype));
  const auto rule = [&](const SymbolicShape& shape, Ints& axes) {
    Result<SymbolicShape> result =
        InferScanShape(shape, OnlyAxis(axes), op.kind);
    if (result.ok()) WrapAxes(axes, shape.rank());
    return result;
  };
  TensorType output = {op.dtype};
  if (op.axis.takes_all()) {
    output.shape = Repeated(1);
  } else {
    output.layout = input.layout;
  }
  if (input.shape) {
    AXIAL_RETURN_IF_ERROR(
        InferOverAxes(op.axis, rule, *input.shape, output.shape));
  }
  outputs.push_back(output);
  if (op.index_dtype) outputs.emplace_back(output).dtype = *op.index_dtype;
  return {};
}

// Of ONNX's op for `kind`.
constexpr int ScanOpset(ScanKind kind, DType dtype) {
  if (!IsArithmetic(dtype) || kind > ScanKind::kProd) return kNever;
  if (kind == ScanKind::kProd) return 26;
  return SizeOf(dtype) == 2 ? 14 : 11;
}

inline Draft::Values ExportOp(const ScanOp& op, Draft& draft) {
  const absl::string_view op_type = Text(OpName(op.kind));
  // Casting afterwards would let a sum overflow in the narrower type.
  Draft::Value x = AddCast(draft, draft.Input(*op.input), draft.declared(0));
  if (op.kind > ScanKind::kProd) return {draft.Refuse(x, op_type)};
  // ONNX Runtime's scans wrap, so the low bits are right in any type.
  const bool as_is = op.kind == ScanKind::kProd && SizeOf(x.dtype) >= 4;
  x = Carry(
      draft, x, op_type, [&](DType dtype) { return ScanOpset(op.kind, dtype); },
      as_is ? x.dtype : WideInteger(x.dtype));
  const bool is_scalar = IsScalar(*op.input);
  const bool flattens = op.axis.takes_all();
  if (is_scalar) {
    x = AddWithAxes(draft, "Unsqueeze", x, {0});
  } else if (flattens) {
    x = AddReshape(draft, x, {-1});
  }
  const Draft::Value axis = is_scalar || flattens ? draft.Scalar(int64_t{0})
                                                  : AxisTensor(draft, op.axis);
  x = draft.Add(op_type, {x, axis},
                {{"exclusive", int64_t{op.options.exclusive}},
                 {"reverse", int64_t{op.options.reverse}}});
  return {is_scalar && !flattens ? AddWithAxes(draft, "Squeeze", x, {0}) : x};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_SCAN_H_
