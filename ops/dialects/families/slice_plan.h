// Plans Slice, as a copy of a view.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_SLICE_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_SLICE_PLAN_H_

#include <cstdint>

#include "axial/ops/copy.h"
#include "axial/ops/dialects/families/slice.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"

namespace axial::internal::dialects {

inline void PlanOp(const SliceOp& op, Steps& steps) {
  const StepTensor x = steps.Input(*op.input);
  for (const IntList* list : {&op.starts, &op.ends, &op.axes, &op.steps})
    steps.Require(list->values().has_value(), list->name);
  const StepTensor y = steps.Output(0);
  if (!steps.ok()) return;
  // The output in the input's rank, where a dropped axis has an extent of 1.
  Shape shape = x.shape();
  Shape strides = x.strides();
  int64_t offset = 0;
  for (const Cut& cut : *op.cuts) {
    const auto axis = static_cast<int>(cut.axis);
    shape[axis] = cut.range->count;
    // A stride or a step that is never followed may be large enough to
    // overflow.
    if (ElementCount(y.shape()) == 0) continue;
    offset += cut.range->first * strides[axis];
    if (shape[axis] > 1) strides[axis] *= *cut.step;
  }
  const StepTensor from =
      x.As({x.dtype(), shape, strides}, offset * SizeOf(x.dtype()));
  const StepTensor to = y.Reshaped(shape);
  steps.Add(PlanCopy(from, to), {from}, {to});
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_SLICE_PLAN_H_
