// Plans the scans.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_SCAN_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_SCAN_PLAN_H_

#include <cstdint>
#include <utility>

#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/cast_plan.h"
#include "axial/ops/dialects/families/scan.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/scan.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/widening.h"

namespace axial::internal::dialects {

// The bits of a float type's lowest finite value.
constexpr uint64_t LowestFiniteBits(DType dtype) {
  if (dtype == DType::kFloat16) return 0xFBFF;
  if (dtype == DType::kBFloat16) return 0xFF7F;
  return dtype == DType::kFloat32 ? 0xFF7FFFFF : 0xFFEFFFFFFFFFFFFF;
}

// Overwrites the first element of each line of `y`.
inline void AddLowestStart(Steps& steps, const StepTensor& y, int axis,
                           bool reverse) {
  if (ElementCount(y.shape()) == 0) return;
  Shape shape = y.shape();
  const int64_t last = std::exchange(shape[axis], 1) - 1;
  const DType dtype = y.dtype();
  const StepTensor starts =
      y.As({dtype, shape, y.strides()},
           reverse ? last * y.strides()[axis] * SizeOf(dtype) : 0);
  AddCast(steps, steps.Constant(dtype, shape, LowestFiniteBits(dtype)), starts);
}

inline void PlanOp(const ScanOp& op, Steps& steps) {
  StepTensor x = steps.Input(*op.input);
  steps.Require(op.axis.resolved.has_value(), op.axis.list.name);
  StepTensor y = steps.Output(0);
  if (!steps.ok()) return;
  const Axis axis = OnlyAxis(*op.axis.resolved);
  // This also gives a scalar an axis.
  if (axis == kFlatten) y = y.Reshaped({ElementCount(x.shape())});
  if (!IsSameOrWider(x.dtype(), op.dtype))
    x = CastInScratch(steps, x, op.dtype, op.cast);
  if (steps.Wants(1)) {
    const StepTensor indices = steps.Output(1).Reshaped(y.shape());
    steps.Add(PlanScan(op.kind, x, axis, y, &indices, op.options), {x},
              {y, indices});
  } else {
    steps.Add(PlanScan(op.kind, x, axis, y, nullptr, op.options), {x}, {y});
  }
  if (op.starts_at_lowest && op.options.exclusive) {
    AddLowestStart(steps, y, static_cast<int>(axis.value_or(0)),
                   op.options.reverse);
  }
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_SCAN_PLAN_H_
