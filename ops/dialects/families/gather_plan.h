// Plans Gather and GatherElements. Their kernels check the indices before they
// write, and no earlier step writes an output.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_GATHER_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_GATHER_PLAN_H_

#include "axial/ops/cast.h"
#include "axial/ops/dialects/families/gather.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/gather.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects {

inline void PlanOp(const GatherOp& op, Steps& steps) {
  const StepTensor x = steps.Input(*op.input);
  StepTensor indices = steps.Input(*op.indices);
  steps.Require(op.axis.resolved.has_value(), "axis");
  const StepTensor y = steps.Output(0);
  if (!steps.ok()) return;
  if (FlattensIndices(op)) {
    const bool is_scalar = indices.rank() == 0;
    indices = indices.As({indices.dtype(),
                          {is_scalar ? 1 : indices.shape()[0]},
                          {is_scalar ? 1 : indices.strides()[0]}});
  }
  if (indices.dtype() == DType::kInt16) {
    const StepTensor wide = steps.Temporary(DType::kInt32, indices.shape());
    steps.Add(PlanCast(indices, wide), {indices}, {wide});
    indices = wide;
  }
  steps.Add(
      PlanGather(x, indices, op.axis.resolved->front(), y, {op.batch_dims}),
      {x, indices}, {y});
}

inline void PlanOp(const GatherElementsOp& op, Steps& steps) {
  const StepTensor x = steps.Input(*op.input);
  const StepTensor indices = steps.Input(*op.indices);
  steps.Require(op.axis.resolved.has_value(), "axis");
  const StepTensor y = steps.Output(0);
  if (!steps.ok()) return;
  steps.Add(PlanGatherElements(x, indices, op.axis.resolved->front(), y),
            {x, indices}, {y});
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_GATHER_PLAN_H_
