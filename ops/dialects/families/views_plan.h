// Plans the ops that change only the shape. Their outputs are dense, so each
// is one copy.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_VIEWS_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_VIEWS_PLAN_H_

#include "axial/ops/dialects/families/flatten.h"
#include "axial/ops/dialects/families/move.h"
#include "axial/ops/dialects/families/reshape.h"
#include "axial/ops/dialects/families/squeeze.h"
#include "axial/ops/dialects/families/unsqueeze.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/reshape_copy.h"
#include "axial/ops/tensor.h"

namespace axial::internal::dialects {

// `list` has the op's axes or its target.
inline void AddReshapeCopy(const Move& op, const IntList& list, Steps& steps) {
  const StepTensor x = steps.Input(*op.input);
  steps.Require(list.values().has_value(), list.name);
  const StepTensor y = steps.Output(0);
  if (x.strides() == TensorSpec(x.dtype(), x.shape()).strides())
    steps.MarkAsView();
  steps.Add(PlanReshapeCopy(x, y), {x}, {y});
}

inline void PlanOp(const UnsqueezeOp& op, Steps& steps) {
  AddReshapeCopy(op, op.axes.list, steps);
}
inline void PlanOp(const SqueezeOp& op, Steps& steps) {
  AddReshapeCopy(op, op.axes.list, steps);
}
inline void PlanOp(const ReshapeOp& op, Steps& steps) {
  AddReshapeCopy(op, op.target, steps);
}
inline void PlanOp(const FlattenOp& op, Steps& steps) {
  AddReshapeCopy(op, {}, steps);
}
inline void PlanOp(const MergeAxesOp& op, Steps& steps) {
  AddReshapeCopy(op, {}, steps);
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_VIEWS_PLAN_H_
