// The built-in dialects with their kernels. This links every op family.
#ifndef AXIAL_OPS_DIALECTS_EXECUTION_REGISTRY_H_
#define AXIAL_OPS_DIALECTS_EXECUTION_REGISTRY_H_

#include "axial/ops/dialects/builtin.h"
#include "axial/ops/dialects/families.h"
#include "axial/ops/dialects/families/plans.h"
#include "axial/ops/dialects/inference_registry.h"
#include "axial/ops/dialects/planner.h"
#include "axial/ops/dialects/registry.h"

namespace axial {

// Returns InferenceRegistry()'s ops, which here also plan and run.
inline Registry ExecutionRegistry() {
  using internal::dialects::kFamilies;
  return internal::dialects::BuiltinRegistry(
      kFamilies, internal::dialects::PlanNode<kFamilies>);
}

}  // namespace axial

#endif  // AXIAL_OPS_DIALECTS_EXECUTION_REGISTRY_H_
