// TopK.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_TOPK_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_TOPK_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/carriers.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/shape/tensor_type.h"
#include "axial/ops/shape/topk.h"
#include "axial/ops/shape/widening.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

// The result is always in order, which also serves a node that asks for none.
struct TopKOp {
  enum Outputs : uint8_t { kBoth, kValues, kIndices };

  explicit TopKOp(const Operand* input) : input(input) {
    axis.list = IntList::Of({-1});
  }

  const SymbolicDim& count() const { return k.items->front(); }

  const Operand* input;
  IntList k;  // One item.
  AxisArgument axis;
  bool largest = true;
  bool nan_first = false;  // Even among the smallest, as in the arg ops.
  DType index_dtype = DType::kInt64;  // Or int32 or int16.
  Outputs outputs = kBoth;
};

inline Result<SymbolicShape> ResolveTopK(const TopKOp& op,
                                         const SymbolicShape& input,
                                         Ints& axes) {
  AXIAL_RETURN_IF_ERROR(
      CheckAxis("", {op.axis.name()}, axes[0], input.rank(), input));
  WrapAxes(axes, input.rank());
  const SymbolicDim& extent = input[static_cast<int>(axes[0])];
  const int64_t k = op.count().number().value_or(0);
  if (k > extent.number().value_or(k)) {
    return Invalid("", std::string_view(op.k.name.data(), op.k.name.size()),
                   " is ", k, ", but must be at most the axis's extent, ",
                   extent);
  }
  if (op.index_dtype == DType::kInt16 &&
      extent.number().value_or(0) > INT16_MAX + 1) {
    return Invalid("", "index dtype is int16, but must be wider for an axis ",
                   "of extent ", extent);
  }
  return InferTopKShape(input, op.count(), axes[0]);
}

inline Status InferOp(TopKOp& op, OutputTypes& outputs) {
  const TensorType& input = op.input->type;
  AXIAL_RETURN_IF_ERROR(CheckRealDType("", "input", input.dtype));
  if (op.count().number().value_or(0) < 0)
    return Invalid("", "k is ", op.count(), ", but must be at least 0");
  MaybeShape shape;
  if (input.shape) {
    const auto rule = [&](const SymbolicShape& extents, Ints& axes) {
      return ResolveTopK(op, extents, axes);
    };
    AXIAL_RETURN_IF_ERROR(InferOverAxes(op.axis, rule, *input.shape, shape));
  }
  if (IsScalar(*op.input) && op.count().number().value_or(1) != 1)
    return Invalid("", "k is ", op.count(), ", but must be 1 for a scalar");
  if (op.outputs != TopKOp::kIndices)
    outputs.push_back({input.dtype, shape, input.layout, input.quantization});
  if (op.outputs != TopKOp::kValues)
    outputs.push_back({op.index_dtype, shape, input.layout});
  return {};
}

inline constexpr int kTopKInputOpset = 10;
// It brings `largest` and the integers.
inline constexpr int kTopKSmallestOpset = 11;

// Of ONNX's TopK.
constexpr int TopKOpset(DType dtype) {
  if (dtype == DType::kBFloat16) return 24;
  return IsFloat(dtype) ? 1 : IsInteger(dtype) ? kTopKSmallestOpset : kNever;
}

// The values and the indices. Below opset 11 it selects the largest.
inline Draft::Values ExportSelection(const TopKOp& op, Draft& draft,
                                     Draft::Value x) {
  Draft::Attributes attributes;
  const std::optional<int64_t> k = op.count().number();
  // The default needs no rank, even before negative axes.
  if (!IsScalar(*op.input) && (k == 0 || op.axis.list.values() != Ints{-1})) {
    const std::optional<Ints> axes = ConstantAxes(draft, op.axis);
    if (!axes) return {x, draft.Refuse(x, "a run-time axis of TopK")};
    attributes.emplace_back("axis", axes->front());
  }
  // ONNX's checker refuses a k of 0.
  if (k == 0) {
    x = draft.Add("Gather", {x, draft.Vector({})}, attributes);
    return {x, AddCast(draft, x, DType::kInt64)};
  }
  if (!k) draft.Need(kTopKInputOpset, "a run-time k");
  if (draft.opset() >= kTopKSmallestOpset)
    attributes.emplace_back("largest", int64_t{op.largest});
  Draft::Values inputs = {x};
  if (draft.opset() < kTopKInputOpset) {
    attributes.emplace_back("k", k.value_or(0));
  } else {
    inputs.push_back(ListTensor(draft, op.k));
  }
  return draft.AddWithOutputs({x.dtype, DType::kInt64}, "TopK", inputs,
                              attributes);
}

inline Draft::Values ExportOp(const TopKOp& op, Draft& draft) {
  Draft::Value x = draft.Input(*op.input);
  const DType dtype = x.dtype;
  const bool is_older = draft.opset() < kTopKSmallestOpset;
  if (is_older && !IsFloat(dtype) && SizeOf(dtype) < 8) {
    x = AddCast(draft, x,
                SizeOf(dtype) < 4 ? DType::kFloat32 : DType::kFloat64);
  }
  x = CarryInOrder(draft, x, "TopK", TopKOpset);
  const bool negates = is_older && !op.largest;
  if (negates) x = draft.Add("Neg", {x});
  if (IsScalar(*op.input)) x = AddWithAxes(draft, "Unsqueeze", x, {0});
  Draft::Values top = ExportSelection(op, draft, x);
  for (Draft::Value& result : top) {
    if (IsScalar(*op.input))
      result = AddWithAxes(draft, "Squeeze", result, {0});
  }
  if (op.outputs == TopKOp::kIndices) return {top[1]};
  if (negates) top[0] = draft.Add("Neg", {top[0]});
  return {Restore(draft, top[0], dtype), top[1]};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_TOPK_H_
