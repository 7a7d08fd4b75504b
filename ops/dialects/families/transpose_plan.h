// Plans Transpose.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_TRANSPOSE_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_TRANSPOSE_PLAN_H_

#include "axial/ops/dialects/families/transpose.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/options.h"
#include "axial/ops/transpose.h"

namespace axial::internal::dialects {

inline void PlanOp(const TransposeOp& op, Steps& steps) {
  const StepTensor x = steps.Input(*op.input);
  steps.Require(op.perm.resolved.has_value(), op.perm.list.name);
  const StepTensor y = steps.Output(0);
  if (!steps.ok()) return;
  steps.Add(PlanTranspose(x, *op.perm.resolved, y,
                          static_cast<Conjugate>(op.conjugate)),
            {x}, {y});
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_TRANSPOSE_PLAN_H_
