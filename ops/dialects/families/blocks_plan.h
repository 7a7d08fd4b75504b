// Plans DepthToSpace and SpaceToDepth.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_BLOCKS_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_BLOCKS_PLAN_H_

#include "axial/ops/depth_to_space.h"
#include "axial/ops/dialects/families/blocks.h"
#include "axial/ops/dialects/steps.h"

namespace axial::internal::dialects {

inline void PlanOp(const BlocksOp& op, Steps& steps) {
  const StepTensor x = steps.Input(*op.input);
  const StepTensor y = steps.Output(0);
  if (!steps.ok()) return;
  steps.Add(op.to_space ? PlanDepthToSpace(x, op.block, y, op.options)
                        : PlanSpaceToDepth(x, op.block, y, op.options),
            {x}, {y});
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_BLOCKS_PLAN_H_
