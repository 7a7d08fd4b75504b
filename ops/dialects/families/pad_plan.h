// Plans Pad.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_PAD_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_PAD_PLAN_H_

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>

#include "axial/ops/cast.h"
#include "axial/ops/copy.h"
#include "axial/ops/dialects/families/cast_plan.h"
#include "axial/ops/dialects/families/pad.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/pad.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial::internal::dialects {

// For a constant whose value comes only with Run: fills `y`, and copies what
// the pads leave of `x` into it.
inline void AddFillAndCopy(Steps& steps, const StepTensor& x,
                           const StepTensor& given, const Shape& before,
                           const Shape& after, const StepTensor& y) {
  const DType dtype = y.dtype();
  const StepTensor value = CastInScratch(steps, given.Reshaped({}), dtype);
  const StepTensor fill = value.As({dtype, y.shape(), Ints(y.rank(), 0)});
  steps.Add(PlanCopy(fill, y), {fill}, {y});
  Shape kept;
  for (int axis = 0; axis < x.rank(); ++axis)
    kept.push_back(KeptExtent(x.shape()[axis], before[axis], after[axis]));
  if (ElementCount(kept) == 0) return;
  int64_t skipped = 0;
  int64_t padded = 0;
  for (int axis = 0; axis < x.rank(); ++axis) {
    skipped -= std::min<int64_t>(before[axis], 0) * x.strides()[axis];
    padded += std::max<int64_t>(before[axis], 0) * y.strides()[axis];
  }
  const StepTensor from =
      x.As({dtype, kept, x.strides()}, skipped * SizeOf(dtype));
  const StepTensor to =
      y.As({dtype, kept, y.strides()}, padded * SizeOf(dtype));
  steps.Add(PlanCopy(from, to), {from}, {to});
}

// Sets `element`, which has room for one and is all 0, to the op's constant.
inline Status StorePadValue(const PadOp& op, void* element) {
  const DType dtype = op.input->type.dtype;
  const DType given = op.value ? op.value->type.dtype : DType::kFloat64;
  if (op.value == nullptr && op.number == 0 && !std::signbit(op.number))
    return {};
  // Model files do not align their constants.
  alignas(kMaxElementSize) char bytes[kMaxElementSize] = {};
  std::memcpy(given == dtype ? element : bytes,
              op.value ? op.value->data : &op.number, SizeOf(given));
  if (given == dtype) return {};
  return axial::Cast(TensorView(bytes, given, {}),
                     MutableTensorView(element, PartType(dtype), {}));
}

inline void PlanOp(const PadOp& op, Steps& steps) {
  const StepTensor x = steps.Input(*op.input);
  const std::optional<Ints> pads = op.pads.values();
  steps.Require(pads.has_value(), op.pads.name);
  steps.Require(op.padded.has_value(), "axes");
  const StepTensor y = steps.Output(0);
  if (!steps.ok()) return;
  Shape before(Ints(x.rank(), 0));
  Shape after = before;
  for (const PaddedAxis& padded : *op.padded) {
    before[static_cast<int>(padded.axis)] = (*pads)[padded.before];
    after[static_cast<int>(padded.axis)] = (*pads)[padded.after];
  }
  if (op.value != nullptr && op.value->data == nullptr) {
    const StepTensor value = steps.Input(*op.value);
    if (steps.ok()) AddFillAndCopy(steps, x, value, before, after, y);
    return;
  }
  alignas(kMaxElementSize) char element[kMaxElementSize] = {};
  steps.Fail(StorePadValue(op, element));
  steps.Add(PlanPad(x, before, after, y, {op.mode, element}), {x}, {y});
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_PAD_PLAN_H_
