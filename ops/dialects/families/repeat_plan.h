// Plans Expand and Tile.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_REPEAT_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_REPEAT_PLAN_H_

#include <cstdint>
#include <optional>

#include "axial/ops/copy.h"
#include "axial/ops/dialects/families/expand.h"
#include "axial/ops/dialects/families/tile.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/tile.h"

namespace axial::internal::dialects {

// A view of `x` with leading extents of 1, up to `rank` axes.
inline StepTensor WithLeadingAxes(const StepTensor& x, int rank) {
  Shape shape;
  Shape strides;
  for (int axis = x.rank() - rank; axis < x.rank(); ++axis) {
    shape.push_back(axis < 0 ? 1 : x.shape()[axis]);
    strides.push_back(axis < 0 || x.shape()[axis] == 1 ? 0 : x.strides()[axis]);
  }
  return x.As({x.dtype(), shape, strides});
}

inline void PlanOp(const ExpandOp& op, Steps& steps) {
  const StepTensor x = steps.Input(*op.input);
  steps.Require(op.like != nullptr || op.target.values(), op.target.name);
  const StepTensor y = steps.Output(0);
  if (!steps.ok()) return;
  const StepTensor from =
      x.As({x.dtype(), y.shape(), WithLeadingAxes(x, y.rank()).strides()});
  steps.Add(PlanCopy(from, y), {from}, {y});
}

inline void PlanOp(const TileOp& op, Steps& steps) {
  const StepTensor x = steps.Input(*op.input);
  const std::optional<Ints> given = op.repeats.values();
  steps.Require(given.has_value(), op.repeats.name);
  steps.Require(op.entries.has_value(), op.axes.name);
  const StepTensor y = steps.Output(0);
  if (!steps.ok()) return;
  Shape repeats;
  for (const int64_t entry : *op.entries)
    repeats.push_back(entry < 0 ? 1 : (*given)[entry]);
  const StepTensor from = WithLeadingAxes(x, y.rank());
  steps.Add(PlanTile(from, repeats, y), {from}, {y});
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_REPEAT_PLAN_H_
