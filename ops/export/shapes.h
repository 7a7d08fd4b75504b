// The nodes that rearrange a shape, and the lists that they read, for any
// opset.
#ifndef AXIAL_OPS_EXPORT_SHAPES_H_
#define AXIAL_OPS_EXPORT_SHAPES_H_

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>

#include "absl/strings/string_view.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/symbolic.h"

namespace axial::internal::dialects {

inline Ints Range(int64_t begin, int64_t end) {
  Ints range(end - begin);
  std::iota(range.begin(), range.end(), begin);
  return range;
}

// A node whose axes are an attribute, and from `input_opset` an input.
inline Draft::Value AddWithAxes(Draft& draft, absl::string_view op_type,
                                Draft::Value x, const Ints& axes,
                                int input_opset = kSqueezeAxesInputOpset,
                                Draft::Attributes attributes = {}) {
  if (draft.opset() >= input_opset) {
    return draft.Add(op_type, {x, draft.Vector(axes)}, attributes);
  }
  attributes.emplace_back("axes", axes);
  return draft.Add(op_type, {x}, attributes);
}

// A 0 in `target` copies an extent.
inline Draft::Value AddReshape(Draft& draft, Draft::Value x,
                               const Ints& target) {
  return draft.Add("Reshape", {x, draft.Vector(target)});
}

// A 0 in `target` is an extent. `rank` is the target's length, if known.
inline Draft::Value AddLiteralReshape(Draft& draft, Draft::Value x,
                                      bool may_be_empty, Draft::Value target,
                                      std::optional<size_t> rank) {
  if (draft.opset() >= kAllowZeroOpset) {
    return draft.Add("Reshape", {x, target}, {{"allowzero", int64_t{1}}});
  }
  if (!may_be_empty) return draft.Add("Reshape", {x, target});
  // The older Reshape copies an extent for a 0, so it is given a 0 to copy.
  const DType dtype = x.dtype;
  if (dtype == DType::kBFloat16) x = AddCast(draft, x, DType::kFloat32);
  const Draft::Value repeats =
      AddCast(draft, AddCast(draft, target, DType::kBool), DType::kInt64);
  if (rank) {
    Ints column(*rank, 1);
    column[0] = -1;
    x = draft.Add("Tile", {AddReshape(draft, x, column), repeats});
  } else {
    draft.Need(8, "a Reshape to an unknown rank, with literal zeros");
    x = draft.Add("Expand", {AddReshape(draft, x, {-1}), repeats});
  }
  return AddCast(draft, draft.Add("Reshape", {x, target}), dtype);
}

// The list as a 1-D int64 tensor.
inline Draft::Value ListTensor(Draft& draft, const IntList& list) {
  if (const std::optional<Ints> values = list.values())
    return draft.Vector(*values);
  Draft::Values parts;
  bool reshaped = false;
  for (const Operand* source : list.sources) {
    IntList part;
    if (source->elements && source->data == nullptr)
      part.items = source->elements;
    if (!part.empty() && part.values()) {
      parts.push_back(draft.Vector(*part.values()));
      continue;
    }
    const Draft::Value tensor =
        AddCast(draft, draft.Input(*source), DType::kInt64);
    const std::optional<SymbolicShape>& shape = source->type.shape;
    reshaped = !shape || shape->rank() != 1;
    parts.push_back(reshaped ? AddReshape(draft, tensor, {-1}) : tensor);
  }
  // ONNX Runtime fuses a Reshape with an Unsqueeze or a Squeeze that reads it,
  // even as axes, and then cannot load the model. Concat parts the two.
  if (parts.size() == 1 && !reshaped) return parts[0];
  return draft.Add("Concat", parts, {{"axis", int64_t{0}}});
}

// The list's first item as a 0-D int64 tensor.
inline Draft::Value FirstItemTensor(Draft& draft, const IntList& list) {
  if (const std::optional<Ints> values = list.values())
    return draft.Scalar(values->front());
  const Operand& source = *list.sources[0];
  if (source.type.shape && source.type.shape->rank() == 0) {
    return AddCast(draft, draft.Input(source), DType::kInt64);
  }
  return draft.Add("Gather",
                   {ListTensor(draft, list), draft.Scalar(int64_t{0})});
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_EXPORT_SHAPES_H_
