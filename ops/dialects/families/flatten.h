// The two kinds of flatten.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_FLATTEN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_FLATTEN_H_

#include <algorithm>
#include <cstdint>
#include <optional>

#include "absl/strings/str_cat.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/families/move.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/carriers.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/flatten.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

// To rank 2, split before `axis`.
struct FlattenOp : Move {
  FlattenOp(const Move& move, int64_t axis) : Move(move), axis(axis) {}

  int64_t axis;
};

// Merges the axes from `start` to `stop`, inclusive. A scalar counts as [1].
struct MergeAxesOp : Move {
  MergeAxesOp(const Move& move, int64_t start, int64_t stop)
      : Move(move), start(start), stop(stop) {}

  int64_t start;
  int64_t stop;
};

// Both make their axes count from the start, if the rank is known.
inline Status InferOp(FlattenOp& op, OutputTypes& outputs) {
  const SymbolicDim unknown = SymbolicDim::Unknown();
  SymbolicShape shape = {op.axis == 0 ? 1 : unknown, unknown};
  if (const MaybeShape& input = op.input->type.shape) {
    const Result<SymbolicShape> flat = InferFlattenShape(*input, op.axis);
    AXIAL_RETURN_IF_ERROR(flat.status());
    shape = *flat;
    op.axis = WrapAxis(op.axis, input->rank());
  }
  outputs.push_back(MovedType(op, shape));
  return {};
}

inline Status InferOp(MergeAxesOp& op, OutputTypes& outputs) {
  const MaybeShape& input = op.input->type.shape;
  MaybeShape& shape = outputs.emplace_back(MovedType(op, std::nullopt)).shape;
  if (!input) {
    if (op.start == 0 && op.stop == -1) shape = Repeated(1);
    return {};
  }
  const int rank = std::max(input->rank(), 1);
  AXIAL_RETURN_IF_ERROR(CheckAxis("", {"start_axis"}, op.start, rank, *input));
  AXIAL_RETURN_IF_ERROR(CheckAxis("", {"stop_axis"}, op.stop, rank, *input));
  const int start = WrapAxis(op.start, rank);
  const int stop = WrapAxis(op.stop, rank);
  if (stop < start) {
    return Invalid("", "stop_axis is ", op.stop,
                   ", but must not come before start_axis, ", op.start,
                   ", in input shape ", *input);
  }
  op.start = start;
  op.stop = stop;
  shape = Repeated(rank - (stop - start), 1);
  for (int axis = 0; axis < input->rank(); ++axis) {
    SymbolicDim& extent =
        (*shape)[axis - std::clamp(axis - start, 0, stop - start)];
    extent =
        axis > start && axis <= stop ? extent * (*input)[axis] : (*input)[axis];
  }
  return {};
}

inline constexpr int kFlattenAnyTypeOpset = 9;

// Of ONNX's Flatten.
constexpr int FlattenOpset(DType dtype) {
  return IsFloat(dtype) ? OpsetOfType(dtype)
                        : std::max(OpsetToMove(dtype), kFlattenAnyTypeOpset);
}

inline bool CanFlatten(const Draft& draft, Draft::Value x) {
  return IsFloat(x.dtype) || draft.opset() >= kFlattenAnyTypeOpset;
}

// Merges the axes from bounds[i] up to bounds[i + 1] into the output's axis i.
inline Draft::Value ExportRegrouped(const Move& op, Draft& draft,
                                    Draft::Value x, const Ints& bounds) {
  const SymbolicShape& output = *draft.output(0).shape;
  const auto is_alone = [&](int i) { return bounds[i + 1] == bounds[i] + 1; };
  // An extent that stays in place is copied, and another may be inferred
  // unless a second could be 0.
  Ints target;
  int open = 0;
  bool inferred = false;
  for (int i = 0; i < output.rank(); ++i) {
    const int64_t extent = output[i].number().value_or(0);
    const bool stays = bounds[i] == i && is_alone(i);
    open += extent == 0 ? 1 : 0;
    inferred |= extent == 0 && !stays;
    target.push_back(stays ? 0 : extent == 0 ? -1 : extent);
  }
  if (!inferred || open == 1) return AddReshape(draft, x, target);
  if (output.rank() == 2 && CanFlatten(draft, x)) {
    return draft.Add("Flatten", {x}, {{"axis", bounds[1]}});
  }
  const Draft::Value shape = draft.Add(DType::kInt64, "Shape", {x});
  Draft::Values parts;
  for (int i = 0, end = 1; i < output.rank(); i = end++) {
    while (is_alone(i) && end < output.rank() && is_alone(end)) ++end;
    const Draft::Value extents = draft.Add(
        "Gather", {shape, draft.Vector(Range(bounds[i], bounds[end]))});
    parts.push_back(is_alone(i) ? extents : draft.Add("ReduceProd", {extents}));
  }
  return AddLiteralReshape(draft, x, MayBeEmpty(*op.input),
                           draft.Add("Concat", parts, {{"axis", int64_t{0}}}),
                           output.size());
}

inline Draft::Values ExportOp(const FlattenOp& op, Draft& draft) {
  const MaybeShape& input = op.input->type.shape;
  const auto flatten = [&](Draft::Value x) {
    if (op.axis < 0)
      draft.Need(kNegativeAxesOpset, "negative axes when the rank is unknown");
    if (!CanFlatten(draft, x)) {
      if (input)
        return ExportRegrouped(op, draft, x, {0, op.axis, input->rank()});
      draft.Need(kFlattenAnyTypeOpset,
                 absl::StrCat("Flatten of ", Text(x.dtype)));
    }
    return draft.Add("Flatten", {x}, {{"axis", op.axis}});
  };
  return {CarryMove(draft, draft.Input(*op.input), kNever, flatten)};
}

inline Draft::Values ExportOp(const MergeAxesOp& op, Draft& draft) {
  const auto merge = [&](Draft::Value x) {
    const MaybeShape& output = draft.output(0).shape;
    if (!output) return draft.Refuse(x, "merged axes when the rank is unknown");
    if (output->rank() == 1) return AddReshape(draft, x, {-1});
    if (op.start == op.stop) return x;
    Ints bounds = Range(0, op.input->type.shape->rank() + 1);
    bounds.erase(bounds.begin() + op.start + 1, bounds.begin() + op.stop + 1);
    return ExportRegrouped(op, draft, x, bounds);
  };
  return {CarryMove(draft, draft.Input(*op.input), kNever, merge)};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_FLATTEN_H_
