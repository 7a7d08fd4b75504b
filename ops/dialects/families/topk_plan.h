// Plans TopK.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_TOPK_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_TOPK_PLAN_H_

#include <cstdint>

#include "axial/ops/dialects/families/cast_plan.h"
#include "axial/ops/dialects/families/topk.h"
#include "axial/ops/dialects/step_plan.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/topk.h"

namespace axial::internal::dialects {

// Flips the sign bits of a dense float tensor, and so keeps each NaN's payload.
inline void AddSignFlip(Steps& steps, const StepTensor& x) {
  const int size = SizeOf(x.dtype());
  steps.AddHost(
      [size, count = ElementCount(x.shape())](InputSpan /*from*/,
                                              OutputSpan to) {
        auto* const bytes = static_cast<unsigned char*>(to[0]);
        for (int64_t i = 1; i <= count; ++i) bytes[i * size - 1] ^= 0x80;
      },
      {}, {x});
}

inline void PlanOp(const TopKOp& op, Steps& steps) {
  StepTensor x = steps.Input(*op.input);
  steps.Require(op.count().number().has_value(), op.k.name);
  steps.Require(op.axis.resolved.has_value(), op.axis.list.name);
  const bool has_values = op.outputs != TopKOp::kIndices;
  const bool has_indices = !has_values || steps.Wants(1);
  StepTensor values = has_values ? steps.Output(0) : StepTensor();
  StepTensor indices =
      has_indices ? steps.Output(has_values ? 1 : 0) : StepTensor();
  if (!steps.ok()) return;
  const int64_t axis = OnlyAxis(*op.axis.resolved).value_or(0);
  if (x.rank() == 0) {
    for (StepTensor* scalar : {&x, &values, &indices})
      *scalar = scalar->Reshaped({1});
  }
  // The kernel ranks NaN highest, and so last among the smallest.
  const bool negates = op.nan_first && !op.largest && IsFloat(x.dtype());
  if (negates) {
    x = CastInScratch(steps, x, x.dtype());
    if (!steps.ok()) return;
    AddSignFlip(steps, x);
  }
  const bool narrows = has_indices && op.index_dtype == DType::kInt16;
  const StepTensor places =
      narrows ? steps.Temporary(DType::kInt32, indices.shape()) : indices;
  steps.Add(
      PlanTopK(x, *op.count().number(), axis, has_values ? &values : nullptr,
               has_indices ? &places : nullptr, {op.largest || negates}),
      {x}, {values, places});
  if (negates && has_values) AddSignFlip(steps, values);
  if (narrows) AddCast(steps, places, indices);
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_TOPK_PLAN_H_
