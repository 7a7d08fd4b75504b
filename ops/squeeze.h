// Squeeze, as a view. Needs no kernel.
#ifndef AXIAL_OPS_SQUEEZE_H_
#define AXIAL_OPS_SQUEEZE_H_

#include "axial/ops/plan/checks.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/squeeze.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial {

// Returns a view of the same memory without `axes`, or without every extent of
// 1 for kAllAxes. InvalidArgument if an axis is out of range, repeated or not
// of extent 1.
//
//   Squeeze(TensorView(data, {1, 3, 1}))  // shape {3}
template <typename Void>
constexpr Result<BasicTensorView<Void>> Squeeze(
    const BasicTensorView<Void>& input, const Axes& axes = kAllAxes) {
  AXIAL_RETURN_IF_ERROR(internal::CheckSpec("Squeeze", "input", input));
  internal::AxisSet removed = 0;
  AXIAL_RETURN_IF_ERROR(
      internal::CollectSqueezedAxes(axes, input.shape(), removed));
  return BasicTensorView<Void>(
      input.data(), input.dtype(),
      internal::ReducedShape(input.shape(), removed, KeepDims::kNo),
      internal::ReducedShape(input.strides(), removed, KeepDims::kNo));
}

}  // namespace axial

#endif  // AXIAL_OPS_SQUEEZE_H_
