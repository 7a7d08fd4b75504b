// Plans variance and standard deviation.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_VARIANCE_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_VARIANCE_PLAN_H_

#include "axial/ops/dialects/families/variance.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/reduce.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/variance.h"

namespace axial::internal::dialects {

inline void PlanOp(const VarianceOp& op, Steps& steps) {
  const StepTensor x = steps.Input(*op.input);
  steps.Require(op.axes.resolved.has_value(), op.axes.list.name);
  const StepTensor y = steps.Output(0);
  if (!steps.ok()) return;
  const Ints& axes = *op.axes.resolved;
  const auto plan = op.root ? PlanStandardDeviation : PlanVariance;
  steps.Add(plan(x, axes, y, {op.correction, op.keep()}), {x}, {y});
  if (!steps.Wants(1)) return;
  const StepTensor mean = steps.Output(1);
  steps.Add(PlanReduce(ReduceKind::kMean, x, axes, mean, op.keep()), {x},
            {mean});
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_VARIANCE_PLAN_H_
