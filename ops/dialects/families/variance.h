// Variance and standard deviation.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_VARIANCE_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_VARIANCE_H_

#include <cfloat>
#include <cmath>
#include <cstdint>
#include <optional>

#include "absl/strings/str_cat.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/formulas.h"
#include "axial/ops/dialects/families/lines.h"
#include "axial/ops/dialects/families/reduce.h"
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

struct VarianceOp {
  KeepDims keep() const { return static_cast<KeepDims>(keep_dims); }

  const Operand* input;
  bool root = false;       // Gives the standard deviation.
  bool with_mean = false;  // As a second output.
  LineAxes axes = {};
  bool keep_dims = false;
  // The divisor is the count less this, and at least 0.
  double correction = 0;
};

inline Status InferOp(VarianceOp& op, OutputTypes& outputs) {
  const TensorType& input = op.input->type;
  AXIAL_RETURN_IF_ERROR(CheckIsFloat("input", input.dtype));
  if (!(std::abs(op.correction) <= FLT_MAX)) {
    return Invalid("", "correction is ", absl::StrCat(op.correction),
                   ", but must be a finite float32");
  }
  MaybeShape shape;
  if (input.shape && op.keep_dims) {
    shape = Either(input.shape, Repeated(input.shape->size(), 1));
  } else if (op.axes.takes_all() && !op.keep_dims) {
    shape.emplace();
  }
  AXIAL_RETURN_IF_ERROR(InferLines(op.axes, input.shape, op.keep(), shape));
  outputs.assign(
      op.with_mean ? 2 : 1,
      {input.dtype, shape, op.keep_dims ? input.layout : Layout::kNone});
  return {};
}

// It needs only ReduceSum, which is the first to take run-time axes.
inline Draft::Values ExportOp(const VarianceOp& op, Draft& draft) {
  using Value = Draft::Value;
  constexpr ReduceKind kSum = ReduceKind::kSum;
  const DType dtype = FormulaType(op.input->type.dtype);
  const Value x = AddCast(draft, draft.Input(*op.input), dtype);
  const std::optional<Ints> axes =
      IsScalar(*op.input) ? Ints() : ConstantAxes(draft, op.axes);
  const auto sum = [&](Value terms, bool keep_dims) {
    if (axes) return AddStatistic(draft, kSum, terms, *axes, keep_dims);
    draft.Need(AxesInputOpset(kSum), "run-time axes of a variance");
    return draft.Add("ReduceSum", {terms, ListTensor(draft, op.axes.list)},
                     {{"keepdims", int64_t{keep_dims}}});
  };
  const auto size = [&](Value tensor) {
    return AddCast(draft, draft.Add(DType::kInt64, "Size", {tensor}),
                   DType::kFloat64);
  };
  const auto divide = [&](Value dividend, Value divisor) {
    return draft.Add("Div", {dividend, AddCast(draft, divisor, dtype)});
  };
  const Value total = sum(x, true);
  const Value count = draft.Add("Div", {size(x), size(total)});
  const Value distances = draft.Add("Sub", {x, divide(total, count)});
  const Value variance = divide(
      sum(draft.Add("Mul", {distances, distances}), op.keep_dims),
      draft.Add("Relu", {AddWithNumber(draft, "Sub", count, op.correction)}));
  return {op.root ? draft.Add("Sqrt", {variance}) : variance,
          divide(op.keep_dims ? total : sum(x, false), count)};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_VARIANCE_H_
