// ArgMax and ArgMin.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_ARG_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_ARG_H_

#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/collapse.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/carriers.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/options.h"
#include "axial/ops/shape/arg.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/widening.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

// Its one axis resolves to none if it searches every element.
struct ArgOp : Collapse {
  ArgOp(const Operand* operand, ArgKind kind) : kind(kind) { input = operand; }

  ArgKind kind;
  Ties ties = Ties::kFirst;
  DType index_dtype = DType::kInt64;
};

inline Result<SymbolicShape> ResolveArg(const ArgOp& op,
                                        const SymbolicShape& input,
                                        Ints& axes) {
  Result<SymbolicShape> shape =
      InferArgShape(input, OnlyAxis(axes), op.keep(), op.kind);
  if (shape.ok()) WrapAxes(axes, input.rank());
  return shape;
}

inline Status InferOp(ArgOp& op, OutputTypes& outputs) {
  const TensorType& input = op.input->type;
  AXIAL_RETURN_IF_ERROR(CheckIndexDType("", "index", op.index_dtype));
  AXIAL_RETURN_IF_ERROR(CheckRealDType("", "input", input.dtype));
  MaybeShape shape;
  if (input.shape) {
    const auto rule = [&](const SymbolicShape& extents, Ints& axes) {
      return ResolveArg(op, extents, axes);
    };
    AXIAL_RETURN_IF_ERROR(InferOverAxes(op.axes, rule, *input.shape, shape));
  } else if (op.axes.takes_all() && !op.keep_dims) {
    shape.emplace();
  }
  outputs.push_back(CollapsedType(op, op.index_dtype, shape));
  return {};
}

inline constexpr int kSelectLastOpset = 12;

// Of ONNX's ArgMax and ArgMin.
constexpr int ArgOpset(DType dtype) {
  return IsFloat(dtype) || IsInteger(dtype) ? OpsetOfType(dtype) : kNever;
}

inline Draft::Value ExportSearch(const ArgOp& op, Draft& draft) {
  const MaybeShape& shape = op.input->type.shape;
  const absl::string_view op_type = Text(OpName(op.kind));
  Draft::Value x =
      CarryInOrder(draft, draft.Input(*op.input), op_type, ArgOpset);
  const bool flat = IsScalar(*op.input) || op.axes.takes_all();
  const std::optional<Ints> axes =
      flat ? Ints{0} : ConstantAxes(draft, op.axes);
  if (!axes) return draft.Refuse(x, "a run-time axis of an arg op");
  if (flat && op.keep_dims && !shape) {
    return draft.Refuse(x, "flatten with keepdims when the rank is unknown");
  }
  Draft::Attributes attributes = {{"axis", axes->front()},
                                  {"keepdims", int64_t{op.keep_dims && !flat}}};
  if (op.ties == Ties::kLast) {
    draft.Need(kSelectLastOpset, "select_last_index");
    attributes.emplace_back("select_last_index", int64_t{1});
  }
  x = draft.Add(DType::kInt64, op_type, {flat ? AddReshape(draft, x, {-1}) : x},
                attributes);
  if (!flat || !op.keep_dims || IsScalar(*op.input)) return x;
  return AddReshape(draft, x, Ints(shape->size(), 1));
}

inline Draft::Values ExportOp(const ArgOp& op, Draft& draft) {
  const Draft::Value x = AsInferred(draft, op, ExportSearch(op, draft));
  return {AddCast(draft, x, draft.output(0).dtype)};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_ARG_H_
