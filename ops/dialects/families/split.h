// Split, into parts that keep the axis or drop it.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_SPLIT_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_SPLIT_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/move.h"
#include "axial/ops/dialects/families/one_axis.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/indexing.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/extents.h"
#include "axial/ops/shape/split.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

// How an axis is cut when the node lists no sizes.
enum class Parts : uint8_t {
  kEqual,
  kLastIsSmaller,
  kUnstacked,  // One for each index, without the axis.
};

struct SplitOp : Move {
  AxisArgument axis = {};
  IntList sizes = {};
  Parts parts = Parts::kEqual;
  bool takes_rest = true;  // One size may be -1.
  // The number of parts by an attribute, and that attribute's name.
  std::optional<int64_t> count = std::nullopt;
  std::string_view count_name = "outputs";
  std::optional<size_t> outputs = std::nullopt;  // As the caller states it.
};

// Bounds the work of inference, and of checking the outputs for overlap.
inline constexpr int64_t kMaxParts = 4096;

// Sets op.count from whatever gives it. All of those must agree.
inline Status CountParts(SplitOp& op) {
  std::string_view name = op.count_name;
  const auto agree = [&](std::string_view other, int64_t count) -> Status {
    if (!op.count) name = other;
    if (!op.count) op.count = count;
    if (op.count == count) return {};
    return Invalid("", other, " is ", count, ", but must be ", *op.count,
                   " like ", name);
  };
  if (op.sizes.items && !op.sizes.empty()) {
    AXIAL_RETURN_IF_ERROR(agree("the number of sizes", op.sizes.items->size()));
  }
  const MaybeShape& input = op.input->type.shape;
  const std::optional<Ints> axis = op.axis.list.values();
  if (op.parts == Parts::kUnstacked && input && axis) {
    AXIAL_RETURN_IF_ERROR(
        CheckAxis("", {"axis"}, axis->front(), input->rank(), *input));
    if (const auto extent =
            (*input)[WrapAxis(axis->front(), input->rank())].number()) {
      AXIAL_RETURN_IF_ERROR(agree("the axis's extent", *extent));
    }
  }
  if (op.outputs) {
    AXIAL_RETURN_IF_ERROR(agree("outputs", *op.outputs));
  }
  if (!op.count) {
    return Invalid("", op.count_name,
                   " is missing, but is required when nothing else gives the "
                   "number of outputs");
  }
  if (*op.count >= 1 && *op.count <= kMaxParts) return {};
  return Invalid("", name, " is ", *op.count, ", but must be in [1, ",
                 kMaxParts, "]");
}

inline Result<SymbolicShape> InferPart(const SplitOp& op,
                                       const SymbolicShape& input, int64_t axis,
                                       int64_t part) {
  if (!op.sizes.empty()) {
    if (op.sizes.items)
      return InferSplitShape(input, axis, *op.sizes.items, part);
    return InferSplitShape(
        input, axis, std::vector<SymbolicDim>(2, SymbolicDim::Unknown()), 0);
  }
  if (op.parts == Parts::kLastIsSmaller)
    return InferEvenSplitShape(input, axis, *op.count, part);
  AXIAL_RETURN_IF_ERROR(CheckAxis("", {"axis"}, axis, input.rank(), input));
  const int along = WrapAxis(axis, input.rank());
  const std::optional<SymbolicDim> size =
      DimTraits<SymbolicDim>::Divide(input[along], *op.count);
  const bool drops = op.parts == Parts::kUnstacked;
  if (!size || (drops && !DimTraits<SymbolicDim>::MayEqual(*size, 1))) {
    return Invalid("", "the number of parts is ", *op.count, ", but must ",
                   drops ? "be" : "divide", " the ", input[along], " on axis ",
                   along, " of input shape ", input);
  }
  SymbolicShape output;
  for (int i = 0; i < input.rank(); ++i) {
    if (i != along || !drops) output.push_back(i == along ? *size : input[i]);
  }
  return output;
}

inline Status InferOp(SplitOp& op, OutputTypes& outputs) {
  AXIAL_RETURN_IF_ERROR(CountParts(op));
  const MaybeShape& input = op.input->type.shape;
  op.copies_layout |= op.parts != Parts::kUnstacked;
  outputs.resize(*op.count, MovedType(op, std::nullopt));
  for (int64_t part = 0; input && part < *op.count; ++part) {
    const auto rule = [&](int64_t axis) {
      return InferPart(op, *input, axis, part);
    };
    AXIAL_RETURN_IF_ERROR(
        InferAlong(op.axis, *input, rule, outputs[part].shape));
  }
  return {};
}

// The parts' sizes, if they are known.
inline std::optional<Ints> KnownSizes(const SplitOp& op, const Draft& draft,
                                      int64_t axis) {
  if (op.parts == Parts::kUnstacked) return Ints(*op.count, 1);
  Ints sizes;
  for (int64_t part = 0; part < *op.count; ++part) {
    const MaybeShape& shape = draft.output(part).shape;
    std::optional<int64_t> size;
    if (shape) size = (*shape)[static_cast<int>(axis)].number();
    if (!shape && op.sizes.items && !op.sizes.empty())
      size = (*op.sizes.items)[part].number();
    if (size.value_or(-1) < 0) return std::nullopt;
    sizes.push_back(*size);
  }
  return sizes;
}

// With a -1 and an unknown extent, the parts after it count from the end.
inline Draft::Values ExportAroundRest(Draft& draft, Draft::Value x,
                                      int64_t axis, const Ints& sizes) {
  const size_t rest = std::find(sizes.begin(), sizes.end(), -1) - sizes.begin();
  const auto add = [](int64_t a, int64_t b) {
    return CheckedSum(a, std::max<int64_t>(b, 0)).value_or(INT64_MAX);
  };
  Ints edges(sizes.size() + 1, INT64_MAX);
  edges[0] = 0;
  for (size_t i = 0; i < rest; ++i) edges[i + 1] = add(edges[i], sizes[i]);
  int64_t tail = 0;
  for (size_t i = sizes.size() - 1; i > rest; --i) {
    tail = add(tail, sizes[i]);
    if (tail > 0) edges[i] = -tail;
  }
  Draft::Values parts;
  for (size_t i = 0; i < sizes.size(); ++i)
    parts.push_back(AddSlice(draft, x, {edges[i]}, {edges[i + 1]}, {axis}));
  return parts;
}

// ONNX Runtime refuses num_outputs if a part is empty, so it is never used.
inline Draft::Value SizesAtRunTime(const SplitOp& op, Draft& draft,
                                   Draft::Value x, int64_t axis) {
  draft.Need(13, "run-time sizes of Split");
  const Draft::Value extent = ExtentTensor(draft, x, axis);
  const int64_t count = *op.count;
  if (op.sizes.empty()) {
    const Draft::Value size =
        draft.Add("Div", {draft.Add("Add", {extent, draft.Vector({count - 1})}),
                          draft.Vector({count})});
    const Draft::Value last = draft.Add(
        "Sub", {extent, draft.Add("Mul", {size, draft.Vector({count - 1})})});
    Draft::Values items(count, size);
    items.back() = last;
    return draft.Add("Concat", items, {{"axis", int64_t{0}}});
  }
  const Draft::Value sizes = ListTensor(draft, op.sizes);
  if (!op.takes_rest) return sizes;
  const Draft::Value missing =
      draft.Add("Sub", {extent, draft.Add("ReduceSum", {sizes})});
  return AddWhere(draft, AddIsNegative(draft, sizes),
                  draft.Add("Add", {sizes, missing}), sizes);
}

inline Draft::Values ExportOp(const SplitOp& op, Draft& draft) {
  const int64_t axis = ExportedAxis(draft, op.axis);
  if (!draft.status().ok()) return {};
  const DType dtype = op.input->type.dtype;
  const Draft::Value x =
      AddCast(draft, draft.Input(*op.input), MoveCarrier(dtype));
  const std::optional<Ints> sizes = KnownSizes(op, draft, axis);
  const std::optional<Ints> listed = op.sizes.values();
  Draft::Values inputs = {x};
  Draft::Attributes attributes = {{"axis", axis}};
  Draft::Values parts;
  if (*op.count == 1) {
    parts = {x};
  } else if (sizes && draft.opset() < 13) {
    attributes.emplace_back("split", *sizes);
  } else if (sizes) {
    inputs.push_back(draft.Vector(*sizes));
  } else if (listed && std::count(listed->begin(), listed->end(), -1) > 0) {
    parts = ExportAroundRest(draft, x, axis, *listed);
  } else if (!op.sizes.empty() || op.parts != Parts::kEqual ||
             draft.opset() >= 18) {
    inputs.push_back(SizesAtRunTime(op, draft, x, axis));
  }
  if (parts.empty())
    parts = draft.AddWithOutputs(std::vector<DType>(*op.count, x.dtype),
                                 "Split", inputs, attributes);
  for (Draft::Value& part : parts) {
    if (op.parts == Parts::kUnstacked)
      part = AddWithAxes(draft, "Squeeze", part, {axis});
    part = CastBack(draft, part, dtype);
  }
  return parts;
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_SPLIT_H_
