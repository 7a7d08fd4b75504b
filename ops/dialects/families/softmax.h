// Softmax and LogSoftmax.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_SOFTMAX_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_SOFTMAX_H_

#include <cfloat>
#include <cmath>
#include <cstdint>
#include <optional>

#include "absl/strings/str_cat.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/cast.h"
#include "axial/ops/dialects/families/formulas.h"
#include "axial/ops/dialects/families/lines.h"
#include "axial/ops/dialects/families/requantize.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/tensor_type.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

struct SoftmaxOp {
  SoftmaxOp(const Operand* input, bool log)
      : input(input), log(log), dtype(input->type.dtype) {}

  // What multiplies an element. A zero point cancels.
  double factor() const {
    return quantization ? beta * input->type.quantization->scale : beta;
  }

  const Operand* input;
  bool log;
  LineAxes axes;
  double beta = 1;
  // Whether a float32 or float64 logarithm near 0 has a small relative error.
  bool exact_near_zero = false;
  // Of the output. An input that is not quantised is cast to it first.
  DType dtype;
  // Of the output, if the input is quantised.
  std::optional<Quantization> quantization;
};

inline Status InferOp(SoftmaxOp& op, OutputTypes& outputs) {
  const TensorType& input = op.input->type;
  if (!op.quantization) {
    AXIAL_RETURN_IF_ERROR(
        CheckIsFloat(op.dtype == input.dtype ? "input" : "output", op.dtype));
    AXIAL_RETURN_IF_ERROR(CheckFirstCast(input.dtype, op.dtype, {}));
  }
  if (!(std::abs(op.beta) <= FLT_MAX)) {
    return Invalid("", "beta is ", absl::StrCat(op.beta),
                   ", but must be a finite float32");
  }
  MaybeShape lines;
  AXIAL_RETURN_IF_ERROR(
      InferLines(op.axes, input.shape, KeepDims::kYes, lines));
  outputs.push_back({op.dtype, input.shape, input.layout, op.quantization});
  return {};
}

// From this opset ONNX's ops take one axis, and not all from it to the last.
inline constexpr int kSoftmaxOneAxisOpset = 13;

inline Draft::Value ExportSoftmax(const SoftmaxOp& op, Draft& draft,
                                  Draft::Value x) {
  using Value = Draft::Value;
  const char* const op_type = op.log ? "LogSoftmax" : "Softmax";
  const std::optional<Ints> given = ConstantAxes(draft, op.axes);
  if (!given) return draft.Refuse(x, "a run-time axis of a softmax");
  if (!given->empty()) {
    const int64_t first = given->front();
    const MaybeShape& shape = op.input->type.shape;
    const bool is_last = first == (shape ? shape->rank() - 1 : -1);
    if (is_last || op.axes.to_end == (draft.opset() < kSoftmaxOneAxisOpset))
      return draft.Add(op_type, {x}, {{"axis", first}});
  }
  const std::optional<Ints> axes = ListedAxes(draft, op.axes);
  if (!axes) {
    const Value rows = draft.Add("Flatten", {x}, {{"axis", given->front()}});
    return AddLiteralReshape(draft, draft.Add(op_type, {rows}), true,
                             draft.Add(DType::kInt64, "Shape", {x}),
                             std::nullopt);
  }
  x = draft.Add("Sub", {x, AddStatistic(draft, ReduceKind::kMax, x, *axes)});
  const Value powers = draft.Add("Exp", {x});
  const Value sum = AddStatistic(draft, ReduceKind::kSum, powers, *axes);
  return op.log ? draft.Add("Sub", {x, draft.Add("Log", {sum})})
                : draft.Add("Div", {powers, sum});
}

inline Draft::Values ExportOp(const SoftmaxOp& op, Draft& draft) {
  Draft::Value x = draft.Input(*op.input);
  if (!op.quantization) x = AddCast(draft, x, op.dtype);
  x = AddCast(draft, x, FormulaType(op.dtype));
  if (op.factor() != 1) x = AddWithNumber(draft, "Mul", x, op.factor());
  x = ExportSoftmax(op, draft, x);
  return {op.quantization ? AddRequantization(draft, x) : x};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_SOFTMAX_H_
