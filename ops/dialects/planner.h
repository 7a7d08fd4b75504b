// Hands a canonical op to the family that plans it.
#ifndef AXIAL_OPS_DIALECTS_PLANNER_H_
#define AXIAL_OPS_DIALECTS_PLANNER_H_

#include <memory>
#include <tuple>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "axial/ops/dialects/builtin.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/registry.h"
#include "axial/ops/dialects/steps.h"

namespace axial::internal::dialects {

template <typename Op>
bool PlanIfItIs(const CanonicalOp& op, Steps& steps) {
  const Op* const held = op.As<Op>();
  if (held != nullptr) PlanOp(*held, steps);
  return held != nullptr;
}

template <typename... Ops>
bool PlanIfAmong(const Family<Ops...>& /*family*/,
                 [[maybe_unused]] const CanonicalOp& op,
                 [[maybe_unused]] Steps& steps) {
  return (PlanIfItIs<Ops>(op, steps) || ...);
}

// The Planner for a list of families, whose PlanOp overloads must be in sight.
template <const auto& kList>
absl::StatusOr<std::unique_ptr<const NodePlan>> PlanNode(const ReadNode& read) {
  Steps steps(*read.node, read.inputs, read.outputs, read.wanted);
  const auto plan = [&](const auto&... family) {
    return (PlanIfAmong(family, read.op, steps) || ...);
  };
  if (std::apply(plan, kList)) return std::move(steps).Finish();
  return NodeError(*read.node, "has no kernel; axial only infers its outputs",
                   absl::StatusCode::kUnimplemented);
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_PLANNER_H_
