// Plans casts, also for the families that cast their input first.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_CAST_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_CAST_PLAN_H_

#include <cstdint>

#include "axial/ops/cast.h"
#include "axial/ops/dialects/families/cast.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/reduce.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"

namespace axial::internal::dialects {

// The real (0) or imaginary (1) parts of a complex tensor.
inline StepTensor PartOf(const StepTensor& tensor, int64_t part) {
  const DType dtype = PartType(tensor.dtype());
  Shape strides = tensor.strides();
  for (int axis = 0; axis < tensor.rank(); ++axis) {
    // A stride that is never followed may be any number.
    const bool followed =
        tensor.shape()[axis] > 1 && ElementCount(tensor.shape()) > 0;
    strides[axis] = followed ? 2 * strides[axis] : 0;
  }
  return tensor.As({dtype, tensor.shape(), strides}, part * SizeOf(dtype));
}

// Whether either part is not 0. `to` is dense.
inline void AddAnyPart(Steps& steps, const StepTensor& from,
                       const StepTensor& to) {
  if (ElementCount(from.shape()) == 0) return;
  // Without the extents of 1, there is room for the axis of the parts.
  const StepTensor real = PartOf(from, 0);
  Shape shape;
  Shape strides;
  for (int axis = 0; axis < real.rank(); ++axis) {
    if (real.shape()[axis] == 1) continue;
    shape.push_back(real.shape()[axis]);
    strides.push_back(real.strides()[axis]);
  }
  const StepTensor flags = to.Reshaped(shape);
  shape.push_back(2);
  strides.push_back(1);
  const StepTensor pairs = real.As({real.dtype(), shape, strides});
  steps.Add(PlanReduce(ReduceKind::kAny, pairs, {-1}, flags), {pairs}, {flags});
}

// The Cast kernel takes no complex type, so those go part by part.
inline void AddCast(Steps& steps, const StepTensor& from, const StepTensor& to,
                    const CastRules& rules = {}) {
  const auto cast = [&](const StepTensor& x, const StepTensor& y) {
    steps.Add(PlanCastWith(x, y, rules.float8), {x}, {y});
  };
  const bool from_complex = IsComplex(from.dtype());
  if (from.dtype() == to.dtype() || !(from_complex || IsComplex(to.dtype()))) {
    cast(from, to);
  } else if (IsComplex(to.dtype())) {
    const StepTensor imaginary = PartOf(to, 1);
    cast(from_complex ? PartOf(from, 0) : from, PartOf(to, 0));
    cast(from_complex ? PartOf(from, 1)
                      : steps.Constant(imaginary.dtype(), to.shape(), 0),
         imaginary);
  } else if (to.dtype() == DType::kBool &&
             rules.complex == ComplexCast::kEitherPartIsTrue) {
    AddAnyPart(steps, from, to);
  } else {
    cast(PartOf(from, 0), to);
  }
}

// Returns `x` cast to `dtype`, in scratch.
inline StepTensor CastInScratch(Steps& steps, const StepTensor& x, DType dtype,
                                const CastRules& rules = {}) {
  const StepTensor cast = steps.Temporary(dtype, x.shape());
  if (steps.ok()) AddCast(steps, x, cast, rules);
  return cast;
}

inline void PlanOp(const CastOp& op, Steps& steps) {
  const StepTensor x = steps.Input(*op.input);
  const StepTensor y = steps.Output(0);
  if (steps.ok()) AddCast(steps, x, y, op.rules);
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_CAST_PLAN_H_
