// Squeeze.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_SQUEEZE_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_SQUEEZE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>

#include "absl/strings/string_view.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/move.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/carriers.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/squeeze.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

struct SqueezeOp : Move {
  explicit SqueezeOp(const Move& move) : Move(move) {}

  AxisArgument axes;
  bool only_if_one = false;  // Keeps a listed axis of another extent.
};

inline Result<SymbolicShape> ResolveSqueeze(const SqueezeOp& op,
                                            const SymbolicShape& input,
                                            Ints& axes) {
  AxisSet set = 0;
  AXIAL_RETURN_IF_ERROR(CollectListed(op.axes, axes, input, set));
  if (op.only_if_one || (op.axes.empty_is_all && axes.empty())) {
    SymbolicShape listed = input;
    for (int axis = 0; axis < input.rank(); ++axis) {
      if (!Contains(set, axis)) listed[axis] = 0;
    }
    AXIAL_RETURN_IF_ERROR(CollectUnitAxes(listed, set));
  } else {
    // One at a time, so that an error shows the axis as it was given.
    for (size_t i = 0; i < axes.size(); ++i) {
      const SymbolicDim& extent = input[WrapAxis(axes[i], input.rank())];
      if (DimTraits<SymbolicDim>::MayEqual(extent, 1)) continue;
      return Invalid("", ArgumentName{op.axes.name(), i}, " is ", axes[i],
                     ", whose extent is ", extent,
                     ", but must name an axis of extent 1");
    }
  }
  axes = ListOf(set);
  return InferSqueezeShape(input, axes);
}

inline Status InferOp(SqueezeOp& op, OutputTypes& outputs) {
  MaybeShape shape;
  if (const MaybeShape& input = op.input->type.shape) {
    const size_t count = op.axes.list.items ? op.axes.list.items->size() : 0;
    if (!op.axes.merges_repeats && count > 0 && count <= input->size()) {
      shape = Repeated(input->size() - count);
    }
    const auto rule = [&](const SymbolicShape& extents, Ints& axes) {
      return ResolveSqueeze(op, extents, axes);
    };
    AXIAL_RETURN_IF_ERROR(InferOverAxes(op.axes, rule, *input, shape));
  }
  outputs.push_back(MovedType(op, shape));
  return {};
}

// For known axes, of which some have an unknown extent.
inline Draft::Value ExportIfOne(Draft& draft, Draft::Value x,
                                const SymbolicShape& input, const Ints& axes) {
  const int rank = input.rank();
  Ints drops(rank, -1);  // The extent at which each axis is dropped.
  for (const int64_t axis : axes) drops[WrapAxis(axis, rank)] = 1;
  SymbolicShape expected;
  // The places to which an extent of 0 could move.
  std::set<int64_t> places;
  for (int axis = 0; axis < rank; ++axis) {
    const SymbolicDim& extent = input[axis];
    if (extent.number().value_or(0) == 0) {
      for (const int64_t place : Range(expected.rank(), axis)) {
        places.insert(place);
      }
    }
    if (drops[axis] != 1 || !DimTraits<SymbolicDim>::MayEqual(extent, 1)) {
      expected.push_back(extent);
    }
  }
  draft.Expect(0, expected);
  const absl::string_view reason = "a squeeze of an unknown extent";
  draft.Need(places.empty() ? 9 : 10, reason);
  const Draft::Value shape = draft.Add(DType::kInt64, "Shape", {x});
  const Draft::Value kept = AddCast(
      draft, draft.Add("Sub", {shape, draft.Vector(drops)}), DType::kBool);
  const Draft::Value target = draft.Add("Compress", {shape, kept});
  if (draft.opset() >= kAllowZeroOpset) {
    return AddLiteralReshape(draft, x, /*may_be_empty=*/true, target,
                             std::nullopt);
  }
  if (!places.empty()) {
    // Gives Reshape a 0 to copy at each place. A size that is not 0 is at
    // least every extent, and so cuts nothing.
    Draft::Value ends = draft.Add("ReduceProd", {shape});
    if (places.size() > 1) {
      ends = draft.Add("Mul", {ends, draft.Vector(Ints(places.size(), 1))});
    }
    x = draft.Add("Slice", {x, draft.Vector(Ints(places.size(), 0)), ends,
                            draft.Vector(Ints(places.begin(), places.end()))});
  }
  return draft.Add("Reshape", {x, target});
}

// Marks each listed extent of 1 as -1 in the shape, then drops the marks.
inline Draft::Value ExportAnyIfOne(const SqueezeOp& op, Draft& draft,
                                   Draft::Value x) {
  draft.Need(11, "a squeeze whose axes or rank are unknown");
  const Draft::Value axes = ListTensor(draft, op.axes.list);
  const Draft::Value shape = draft.Add(DType::kInt64, "Shape", {x});
  const Draft::Value listed = draft.Add("Gather", {shape, axes});
  const Draft::Value mark = draft.Scalar(int64_t{-1});
  const Draft::Value is_one =
      draft.Add(DType::kBool, "Equal", {listed, draft.Scalar(int64_t{1})});
  const Draft::Value marks =
      draft.Add(DType::kInt64, "Where", {is_one, mark, listed});
  const Draft::Value marked =
      draft.Add("ScatterElements", {shape, axes, marks});
  const Draft::Value kept = draft.Add(DType::kBool, "Greater", {marked, mark});
  return AddLiteralReshape(draft, x, MayBeEmpty(*op.input),
                           draft.Add("Compress", {marked, kept}), std::nullopt);
}

inline Draft::Value ExportSqueeze(const SqueezeOp& op, Draft& draft,
                                  Draft::Value x) {
  const AxisArgument& axes = op.axes;
  if (IsScalar(*op.input)) return x;
  if (axes.resolved) {
    return axes.resolved->empty()
               ? x
               : AddWithAxes(draft, "Squeeze", x, *axes.resolved);
  }
  if (axes.list.empty())
    return axes.empty_is_all ? draft.Add("Squeeze", {x}) : x;
  if (!axes.list.items && axes.empty_is_all) {
    return draft.Refuse(x, "run-time axes that drop every 1 if there are none");
  }
  if (op.only_if_one) {
    const std::optional<Ints> values = axes.list.values();
    const MaybeShape& input = op.input->type.shape;
    return values && input ? ExportIfOne(draft, x, *input, *values)
                           : ExportAnyIfOne(op, draft, x);
  }
  if (const std::optional<Ints> values = ConstantAxes(draft, axes)) {
    return AddWithAxes(draft, "Squeeze", x, *values);
  }
  draft.Need(kSqueezeAxesInputOpset, "run-time axes of Squeeze");
  return draft.Add("Squeeze", {x, ListTensor(draft, axes.list)});
}

inline Draft::Values ExportOp(const SqueezeOp& op, Draft& draft) {
  return {CarryMove(draft, draft.Input(*op.input), kNever, [&](Draft::Value x) {
    return ExportSqueeze(op, draft, x);
  })};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_SQUEEZE_H_
