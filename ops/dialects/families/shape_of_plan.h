// Plans Shape, which never reads its input.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_SHAPE_OF_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_SHAPE_OF_PLAN_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "axial/ops/dialects/families/shape_of.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/step_plan.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects {

inline void PlanOp(const ShapeOfOp& op, Steps& steps) {
  const MaybeShape& input = op.input->type.shape;
  steps.Require(input.has_value(), "the input's shape");
  if (!input) return;
  const SliceRange axes = AxesOf(op);
  Ints extents;
  for (int i = 0; i < axes.count; ++i) {
    const std::optional<int64_t> extent =
        (*input)[static_cast<int>(axes.first) + i].number();
    steps.Require(extent.has_value(), "the input's shape");
    extents.push_back(extent.value_or(0));
  }
  const bool is_wide = op.dtype == DType::kInt64;
  steps.AddHost(
      [extents, is_wide](InputSpan /*inputs*/, OutputSpan outputs) {
        for (size_t i = 0; i < extents.size(); ++i) {
          if (is_wide) {
            static_cast<int64_t*>(outputs[0])[i] = extents[i];
          } else {
            static_cast<int32_t*>(outputs[0])[i] =
                static_cast<int32_t>(extents[i]);
          }
        }
      },
      {}, {steps.Output(0)});
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_SHAPE_OF_PLAN_H_
