// Plans the reductions.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_REDUCE_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_REDUCE_PLAN_H_

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "axial/ops/dialects/families/cast_plan.h"
#include "axial/ops/dialects/families/quantization.h"
#include "axial/ops/dialects/families/reduce.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/step_plan.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/reduce.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/widening.h"

namespace axial::internal::dialects {

// Turns exact sums of quantised values into quantised results.
struct Rescaling {
  // `terms` is the number of elements in each sum.
  Rescaling(const ReduceOp& op, int64_t terms)
      : offset(static_cast<double>(terms) *
               op.input->type.quantization->zero_point),
        divisor(op.kind == ReduceKind::kMean ? static_cast<double>(terms) : 1),
        factor(op.rescale_factor()),
        zero_point(op.quantization->zero_point),
        lowest(static_cast<double>(Lowest(op.dtype))),
        highest(static_cast<double>(Highest(op.dtype))) {}

  void Apply(int64_t* sums, int64_t count) const {
    for (int64_t i = 0; i < count; ++i) {
      const double steps =
          (static_cast<double>(sums[i]) - offset) / divisor * factor;
      sums[i] = static_cast<int64_t>(
          std::clamp(std::nearbyint(steps) + zero_point, lowest, highest));
    }
  }

  double offset;
  double divisor;
  double factor;
  double zero_point;
  double lowest;
  double highest;
};

inline void AddQuantized(const ReduceOp& op, const StepTensor& x,
                         const StepTensor& y, Steps& steps) {
  const StepTensor sums = steps.Temporary(DType::kInt64, y.shape());
  steps.Add(PlanReduce(ReduceKind::kSum, x, *op.axes.resolved, sums, op.keep()),
            {x}, {sums});
  const int64_t count = ElementCount(y.shape());
  if (count == 0) return;
  const Rescaling rescaling(op, ElementCount(x.shape()) / count);
  steps.AddHost(
      [rescaling, count](InputSpan /*from*/, OutputSpan to) {
        rescaling.Apply(static_cast<int64_t*>(to[0]), count);
      },
      {}, {sums});
  AddCast(steps, sums, y);
}

inline void PlanOp(const ReduceOp& op, Steps& steps) {
  const StepTensor x = steps.Input(*op.input);
  steps.Require(op.axes.resolved.has_value(), op.axes.list.name);
  StepTensor y = steps.Output(0);
  if (!steps.ok()) return;
  const Ints& axes = *op.axes.resolved;
  y = y.Reshaped(*InferReduceShape(x.shape(), axes, op.keep()));
  const auto reduce = [&](const StepTensor& from, const StepTensor& to) {
    steps.Add(PlanReduce(op.kind, from, axes, to, op.keep()), {from}, {to});
  };
  if (op.rescales()) return AddQuantized(op, x, y, steps);
  if (op.logs_in_float64()) {
    const StepTensor logs = steps.Temporary(DType::kFloat64, y.shape());
    reduce(CastInScratch(steps, x, DType::kFloat64), logs);
    return AddCast(steps, logs, y);
  }
  const bool kernel_casts =
      x.dtype() == op.dtype ||
      (IsSameOrWider(x.dtype(), op.dtype) && !IsLogical(op.kind));
  reduce(kernel_casts ? x : CastInScratch(steps, x, op.dtype, op.cast), y);
  if (op.coefficient == 1) return;
  steps.AddHost(
      [factor = op.coefficient, count = ElementCount(y.shape())](
          InputSpan /*from*/, OutputSpan to) {
        auto* const results = static_cast<float*>(to[0]);
        for (int64_t i = 0; i < count; ++i) results[i] *= factor;
      },
      {}, {y});
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_REDUCE_PLAN_H_
