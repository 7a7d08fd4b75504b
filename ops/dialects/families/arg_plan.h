// Plans the arg ops.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_ARG_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_ARG_PLAN_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "axial/ops/argmax.h"
#include "axial/ops/dialects/families/arg.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/cast_plan.h"
#include "axial/ops/dialects/step_plan.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/shape/arg.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

// The first `k` of each line of a dense outer x length x inner tensor, ranked
// as ArgMax or ArgMin would pick them.
struct PartialSort {
  // `order` has room for `length` indices.
  void Apply(const double* input, int64_t* order, double* output) const {
    for (int64_t line = 0; line < outer * inner; ++line) {
      const int64_t block = line / inner;
      const double* const x = input + block * length * inner + line % inner;
      double* const y = output + block * k * inner + line % inner;
      std::iota(order, order + length, 0);
      std::partial_sort(order, order + k, order + length,
                        [&](int64_t i, int64_t j) {
                          const double a = x[i * inner];
                          const double b = x[j * inner];
                          if (std::isnan(a) != std::isnan(b))
                            return std::isnan(a);
                          if (a < b || a > b) return (a > b) == largest;
                          return i < j;
                        });
      for (int64_t i = 0; i < k; ++i) {
        y[i * inner] =
            indices ? static_cast<double>(order[i]) : x[order[i] * inner];
      }
    }
  }

  int64_t outer = 1;
  int64_t length = 1;
  int64_t inner = 1;
  int64_t k = 1;
  bool largest = true;
  bool indices = true;
};

// No kernel does this, so it is a partial sort of the input as float64.
inline void AddPartialSort(const ArgOp& op, const StepTensor& x,
                           const StepTensor& y, Steps& steps) {
  if (IsInteger(x.dtype()) && SizeOf(x.dtype()) == 8) {
    return steps.Fail(
        Invalid("", "input dtype is ", x.dtype(),
                ", but must not be a 64-bit integer if top_k is above 1"));
  }
  PartialSort sort;
  const int64_t along = op.axes.resolved->front();
  for (int axis = 0; axis < x.rank(); ++axis) {
    (axis < along   ? sort.outer
     : axis > along ? sort.inner
                    : sort.length) *= x.shape()[axis];
  }
  if (op.index_dtype == DType::kInt32 && sort.length - 1 > INT32_MAX) {
    return steps.Fail(
        Invalid("", "index dtype is int32, but must be int64 for an axis ",
                "of extent ", sort.length));
  }
  sort.k = op.top_k;
  sort.largest = op.kind == ArgKind::kMax;
  sort.indices = op.index_dtype.has_value();
  if (ElementCount(y.shape()) == 0) return;
  const StepTensor wide = CastInScratch(steps, x, DType::kFloat64);
  const StepTensor order = steps.Temporary(DType::kInt64, {sort.length});
  const StepTensor top = steps.Temporary(DType::kFloat64, y.shape());
  steps.AddHost(
      [sort](InputSpan from, OutputSpan to) {
        sort.Apply(static_cast<const double*>(from[0]),
                   static_cast<int64_t*>(to[0]), static_cast<double*>(to[1]));
      },
      {wide}, {order, top});
  AddCast(steps, top, y);
}

inline void PlanOp(const ArgOp& op, Steps& steps) {
  const StepTensor x = steps.Input(*op.input);
  steps.Require(op.axes.resolved.has_value(), op.axes.list.name);
  StepTensor y = steps.Output(0);
  if (!steps.ok()) return;
  if (op.top_k > 1) return AddPartialSort(op, x, y, steps);
  const Axis axis = OnlyAxis(*op.axes.resolved);
  y = y.Reshaped(*InferArgShape(x.shape(), axis, op.keep()));
  const auto plan = op.kind == ArgKind::kMax ? PlanArgMax : PlanArgMin;
  steps.Add(plan(x, axis, y, {op.keep(), op.ties}), {x}, {y});
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_ARG_PLAN_H_
