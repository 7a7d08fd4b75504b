// Inference and export along one axis, which may be known only at run time.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_ONE_AXIS_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_ONE_AXIS_H_

#include <cstdint>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

// `list` has one item.
inline AxisArgument OneAxis(IntList list) {
  AxisArgument axis;
  axis.list = std::move(list);
  return axis;
}

// InferOverAxes for a rule that takes the axis as the node gives it.
inline Status InferAlong(AxisArgument& axis, const SymbolicShape& input,
                         absl::FunctionRef<Result<SymbolicShape>(int64_t)> rule,
                         MaybeShape& output, int added = 0) {
  const auto apply = [&](const SymbolicShape& /*input*/, Ints& axes) {
    Result<SymbolicShape> shape = rule(axes[0]);
    if (shape.ok()) WrapAxes(axes, input.rank() + added);
    return shape;
  };
  return InferOverAxes(axis, apply, input, output, added);
}

// Returns `axis`, which is negative only if the rank is unknown.
inline int64_t NeedAxis(Draft& draft, int64_t axis) {
  if (axis < 0)
    draft.Need(kNegativeAxesOpset, "negative axes when the rank is unknown");
  return axis;
}

// For an attribute. A run-time axis is refused.
inline int64_t ExportedAxis(Draft& draft, const AxisArgument& axis) {
  const std::optional<Ints> axes = ConstantAxes(draft, axis);
  if (!axes) draft.Refuse("a run-time axis");
  return axes ? axes->front() : 0;
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_ONE_AXIS_H_
