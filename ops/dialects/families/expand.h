// Expand.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_EXPAND_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_EXPAND_H_

#include <algorithm>
#include <cstdint>
#include <optional>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/move.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/indexing.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/expand.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

struct ExpandOp : Move {
  IntList target = {};
  // If not null, its shape is the target.
  const Operand* like = nullptr;
  // The output has the target's shape, so a 1 there does not give way.
  bool is_exact = false;
  bool minus_one_keeps = false;  // The input's extent.
};

// Sets `target` to what ONNX's Expand would take.
inline Status ResolveTarget(const ExpandOp& op, const SymbolicShape& input,
                            SymbolicShape& target) {
  const int added = target.rank() - input.rank();
  bool fits = !op.is_exact || added >= 0;
  for (int axis = std::max(added, 0); axis < target.rank(); ++axis) {
    if (op.is_exact && target[axis] == 1)
      fits &= DimTraits<SymbolicDim>::MayEqual(input[axis - added], 1);
  }
  if (!fits) {
    return Invalid("", "shape is ", target,
                   ", but must be one to which input shape ", input,
                   " broadcasts");
  }
  for (int axis = std::max(added, 0); axis < target.rank(); ++axis) {
    if (op.minus_one_keeps && target[axis] == -1) target[axis] = 1;
  }
  return {};
}

inline Status InferOp(ExpandOp& op, OutputTypes& outputs) {
  MaybeShape& output = outputs.emplace_back(MovedType(op, std::nullopt)).shape;
  MaybeShape given;
  if (op.like != nullptr) {
    given = op.like->type.shape;
  } else if (op.target.items) {
    given.emplace();
    for (const SymbolicDim& item : *op.target.items) given->push_back(item);
  }
  if (!given || (!op.input->type.shape && !op.is_exact)) return {};
  const SymbolicShape input =
      op.input->type.shape.value_or(Repeated(given->size()));
  SymbolicShape target = *given;
  if (target.rank() <= kMaxRank) {
    AXIAL_RETURN_IF_ERROR(ResolveTarget(op, input, target));
  }
  const Result<SymbolicShape> shape = InferExpandShape(input, target);
  AXIAL_RETURN_IF_ERROR(shape.status());
  output = *shape;
  for (int axis = 0; op.is_exact && axis < target.rank(); ++axis) {
    const SymbolicDim& item = (*given)[axis];
    if (item != -1 && !item.is_unknown() && !(*output)[axis].number())
      (*output)[axis] = item;
  }
  return {};
}

// Opset 7 has no Expand, but Tile will do if it is known which axes repeat.
inline std::optional<Ints> RepeatsToExpand(const ExpandOp& op,
                                           const Draft& draft) {
  const MaybeShape& input = op.input->type.shape;
  const MaybeShape& output = draft.output(0).shape;
  if (!input || !output) return std::nullopt;
  Ints repeats;
  for (int axis = 0; axis < output->rank(); ++axis) {
    const int from = axis - output->rank() + input->rank();
    const SymbolicDim has = from < 0 ? SymbolicDim(1) : (*input)[from];
    const SymbolicDim& gets = (*output)[axis];
    const bool stays = has == gets && !has.is_unknown();
    if (!stays && (has != 1 || !gets.number())) return std::nullopt;
    repeats.push_back(stays ? 1 : *gets.number());
  }
  return repeats;
}

inline Draft::Value ExportExpand(const ExpandOp& op, Draft& draft,
                                 Draft::Value x) {
  const std::optional<Ints> repeats = RepeatsToExpand(op, draft);
  if (repeats && draft.opset() < 8) {
    const int64_t added =
        static_cast<int64_t>(repeats->size()) - op.input->type.shape->rank();
    if (added > 0) x = AddWithAxes(draft, "Unsqueeze", x, Range(0, added));
    return repeats->empty() ? x
                            : draft.Add("Tile", {x, draft.Vector(*repeats)});
  }
  draft.Need(8, "Expand of unknown extents");
  if (op.like != nullptr) {
    const Draft::Value like =
        AddCast(draft, draft.Input(*op.like), MoveCarrier(op.like->type.dtype));
    return draft.Add("Expand", {x, draft.Add(DType::kInt64, "Shape", {like})});
  }
  if (std::optional<Ints> values = op.target.values()) {
    for (int64_t& value : *values) value = value == -1 ? 1 : value;
    return draft.Add("Expand", {x, draft.Vector(*values)});
  }
  const Draft::Value target = ListTensor(draft, op.target);
  return draft.Add(
      "Expand", {x, op.minus_one_keeps ? draft.Add("Abs", {target}) : target});
}

// ONNX Runtime's Expand and Tile lack bfloat16.
constexpr DType RepeatCarrier(DType dtype) {
  return dtype == DType::kBFloat16 ? DType::kFloat32 : MoveCarrier(dtype);
}

inline Draft::Values ExportOp(const ExpandOp& op, Draft& draft) {
  return CarryAs(draft, *op.input, RepeatCarrier(op.input->type.dtype),
                 [&](Draft::Value x) { return ExportExpand(op, draft, x); });
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_EXPAND_H_
