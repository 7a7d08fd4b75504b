// Expand, as a view. Needs no kernel.
#ifndef AXIAL_OPS_EXPAND_H_
#define AXIAL_OPS_EXPAND_H_

#include <cstdint>

#include "axial/ops/plan/checks.h"
#include "axial/ops/shape/expand.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial {

// Returns a view of `input` broadcast against `shape`, with a stride of 0 on
// each axis that repeats. As in ONNX, a 1 in `shape` keeps the input's extent.
// InvalidArgument if two other extents differ, or if the view would have 2^60
// bytes.
//
//   Expand(TensorView(bias, {64}), {8, 1})  // shape {8, 64}, strides {0, 1}
template <typename Void>
constexpr Result<BasicTensorView<Void>> Expand(
    const BasicTensorView<Void>& input, IntSpan shape) {
  AXIAL_RETURN_IF_ERROR(internal::CheckSpec("Expand", "input", input));
  const Result<Shape> expanded = InferExpandShape(input.shape(), Shape(shape));
  AXIAL_RETURN_IF_ERROR(expanded.status());
  Shape strides;
  for (int axis = input.rank() - expanded->rank(); axis < input.rank();
       ++axis) {
    const bool repeats = axis < 0 || input.shape()[axis] == 1;
    strides.push_back(repeats ? 0 : input.strides()[axis]);
  }
  const BasicTensorView<Void> view(input.data(), input.dtype(), *expanded,
                                   strides);
  AXIAL_RETURN_IF_ERROR(internal::CheckSpec("Expand", "output", view));
  return view;
}

}  // namespace axial

#endif  // AXIAL_OPS_EXPAND_H_
