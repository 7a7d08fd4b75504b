// Plans Concat and Split.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_PARTS_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_PARTS_PLAN_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "axial/ops/concat.h"
#include "axial/ops/copy.h"
#include "axial/ops/dialects/families/concat.h"
#include "axial/ops/dialects/families/split.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/step_plan.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/split.h"
#include "axial/ops/tensor.h"
#include "axial/ops/tensor_list.h"

namespace axial::internal::dialects {

// A view with an extent of 1 at `axis`.
inline StepTensor WithUnitAxis(const StepTensor& tensor, int64_t axis) {
  Shape shape;
  Shape strides;
  for (int i = 0; i <= tensor.rank(); ++i) {
    const int from = i < axis ? i : i - 1;
    shape.push_back(i == axis ? 1 : tensor.shape()[from]);
    strides.push_back(i == axis ? 0 : tensor.strides()[from]);
  }
  return tensor.As({tensor.dtype(), shape, strides});
}

inline PlanStorage StorageFor(Steps& steps, size_t parts) {
  const size_t size = PlanStorage::SizeFor(parts);
  return {steps.Storage(size), size};
}

// Returns the uint8 `x` with each element replaced from `table`, in scratch.
inline StepTensor ConvertInScratch(Steps& steps, const StepTensor& x,
                                   const std::array<uint8_t, 256>& table) {
  const StepTensor copy = steps.Temporary(x.dtype(), x.shape());
  steps.Add(PlanCopy(x, copy), {x}, {copy});
  const int64_t count = ElementCount(copy.shape());
  steps.AddHost(
      [table, count](InputSpan /*inputs*/, OutputSpan outputs) {
        auto* const bytes = static_cast<uint8_t*>(outputs[0]);
        for (int64_t i = 0; i < count; ++i) bytes[i] = table[bytes[i]];
      },
      {}, {copy});
  return copy;
}

inline void PlanOp(const ConcatOp& op, Steps& steps) {
  std::vector<StepTensor> parts;
  parts.reserve(op.inputs.size());
  for (const Operand* input : op.inputs) parts.push_back(steps.Input(*input));
  steps.Require(op.axis.resolved.has_value(), "axis");
  const StepTensor y = steps.Output(0);
  if (!steps.ok()) return;
  const int64_t axis = op.axis.resolved->front();
  for (size_t i = 0; i < parts.size(); ++i) {
    if (IsConverted(op, *op.inputs[i])) {
      parts[i] = ConvertInScratch(
          steps, parts[i],
          ConversionTable(*op.inputs[i]->type.quantization, *op.converts_to));
    }
    if (op.stacks) parts[i] = WithUnitAxis(parts[i], axis);
  }
  const std::vector<TensorSpec> specs(parts.begin(), parts.end());
  steps.Add(PlanConcat(specs, axis, y, StorageFor(steps, specs.size())), parts,
            {y});
}

inline void PlanOp(const SplitOp& op, Steps& steps) {
  const StepTensor x = steps.Input(*op.input);
  steps.Require(op.axis.resolved.has_value(), "axis");
  steps.Require(op.sizes.values().has_value(), op.sizes.name);
  if (!steps.ok()) return;
  const int64_t axis = op.axis.resolved->front();
  std::vector<StepTensor> parts;
  for (int64_t part = 0; part < *op.count; ++part) {
    const StepTensor y = steps.Output(part);
    if (!steps.ok()) return;
    parts.push_back(op.parts == Parts::kUnstacked ? WithUnitAxis(y, axis) : y);
  }
  const std::vector<TensorSpec> specs(parts.begin(), parts.end());
  steps.Add(PlanSplit(x, axis, specs, StorageFor(steps, specs.size())), {x},
            parts);
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_PARTS_PLAN_H_
