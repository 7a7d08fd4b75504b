// Plans Softmax and LogSoftmax.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_SOFTMAX_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_SOFTMAX_PLAN_H_

#include <cstdint>
#include <limits>
#include <utility>

#include "axial/ops/argmax.h"
#include "axial/ops/dialects/families/cast_plan.h"
#include "axial/ops/dialects/families/requantize_plan.h"
#include "axial/ops/dialects/families/softmax.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/step_plan.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/reduce.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/widening.h"
#include "axial/ops/softmax.h"

namespace axial::internal::dialects {

// The kernel takes the logarithm of a rounded sum, which leaves few right
// digits in a result near 0. Only a line's likeliest element can have one, and
// it is log(1 - s) for the share s of the others. `y` is dense, and `axes`
// adjacent.
template <typename T>
void AddSmallLogs(Steps& steps, const StepTensor& y, const Ints& axes) {
  if (ElementCount(y.shape()) == 0) return;
  Shape shape = {1, 1, 1};
  for (int axis = 0; axis < y.rank(); ++axis)
    shape[axis < axes.front()   ? 0
          : axis <= axes.back() ? 1
                                : 2] *= y.shape()[axis];
  const StepTensor logs = y.Reshaped(shape);
  const int64_t lines = shape[0] * shape[2];
  const StepTensor places =
      steps.Temporary(DType::kInt64, {shape[0], shape[2]});
  // Two classes for each line: the others, and the likeliest.
  const StepTensor pairs = steps.Temporary(y.dtype(), {2, lines});
  const StepTensor shares = steps.Temporary(y.dtype(), {2, lines});
  const StepTensor others = pairs.Reshaped(places.shape());
  const auto likeliest = [length = shape[1], inner = shape[2]](
                             InputSpan from, OutputSpan to,
                             int64_t line) -> T& {
    const int64_t place = static_cast<const int64_t*>(from[0])[line];
    return static_cast<T*>(
        to[0])[(line / inner * length + place) * inner + line % inner];
  };
  steps.Add(PlanArgMax(logs, 1, places), {logs}, {places});
  steps.AddHost(
      [likeliest, lines](InputSpan from, OutputSpan to) {
        for (int64_t i = 0; i < lines; ++i) {
          static_cast<T*>(to[1])[lines + i] = std::exchange(
              likeliest(from, to, i), -std::numeric_limits<T>::infinity());
        }
      },
      {places}, {logs, pairs});
  steps.Add(PlanReduce(ReduceKind::kLogSumExp, logs, {1}, others), {logs},
            {others});
  steps.Add(PlanSoftmax(pairs, {0}, shares), {pairs, StepTensor()}, {shares});
  steps.AddHost(
      [likeliest, lines](InputSpan from, OutputSpan to) {
        // Below this, the fraction errs by less than the kernel does.
        constexpr T kSmall = sizeof(T) == 4 ? 0x1p-8 : 0x1p-18;
        for (int64_t i = 0; i < lines; ++i) {
          const T share = static_cast<const T*>(from[2])[i];
          likeliest(from, to, i) =
              share < kSmall ? 0 - share / (1 - share / 2)
                             : static_cast<const T*>(from[1])[lines + i];
        }
      },
      {places, pairs, shares}, {logs});
}

inline void PlanOp(const SoftmaxOp& op, Steps& steps) {
  StepTensor x = steps.Input(*op.input);
  steps.Require(op.axes.resolved.has_value(), op.axes.list.name);
  const StepTensor y = steps.Output(0);
  if (!steps.ok()) return;
  const DType dtype = op.quantization ? DType::kFloat64 : op.dtype;
  // The kernel widens a float itself.
  if (!IsFloat(x.dtype()) || !IsSameOrWider(x.dtype(), dtype))
    x = CastInScratch(steps, x, dtype);
  const StepTensor& result = op.quantization ? x : y;
  const auto plan = op.log ? PlanLogSoftmax : PlanSoftmax;
  steps.Add(plan(x, *op.axes.resolved, result, {op.factor()}),
            {x, StepTensor()}, {result});
  if (op.quantization) AddRequantization(steps, x, *op.quantization, y);
  if (!op.exact_near_zero) return;
  if (dtype == DType::kFloat32)
    AddSmallLogs<float>(steps, y, *op.axes.resolved);
  if (dtype == DType::kFloat64)
    AddSmallLogs<double>(steps, y, *op.axes.resolved);
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_SOFTMAX_PLAN_H_
