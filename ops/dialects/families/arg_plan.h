// Plans the arg ops.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_ARG_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_ARG_PLAN_H_

#include "axial/ops/argmax.h"
#include "axial/ops/dialects/families/arg.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/shape/arg.h"
#include "axial/ops/shape/axes.h"

namespace axial::internal::dialects {

inline void PlanOp(const ArgOp& op, Steps& steps) {
  const StepTensor x = steps.Input(*op.input);
  steps.Require(op.axes.resolved.has_value(), op.axes.list.name);
  StepTensor y = steps.Output(0);
  if (!steps.ok()) return;
  const Axis axis = OnlyAxis(*op.axes.resolved);
  y = y.Reshaped(*InferArgShape(x.shape(), axis, op.keep()));
  const auto plan = op.kind == ArgKind::kMax ? PlanArgMax : PlanArgMin;
  steps.Add(plan(x, axis, y, {op.keep(), op.ties}), {x}, {y});
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_ARG_PLAN_H_
