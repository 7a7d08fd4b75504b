// Unsqueeze, as a view. Needs no kernel.
#ifndef AXIAL_OPS_UNSQUEEZE_H_
#define AXIAL_OPS_UNSQUEEZE_H_

#include <cstdint>

#include "axial/ops/plan/checks.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/unsqueeze.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial {

// Returns a view of the same memory with an extent of 1 at each of `axes`,
// which are positions in the output, in any order. InvalidArgument if one is
// out of range or repeated.
//
//   Unsqueeze(TensorView(data, {3, 4}), {0})  // shape {1, 3, 4}
template <typename Void>
constexpr Result<BasicTensorView<Void>> Unsqueeze(
    const BasicTensorView<Void>& input, IntSpan axes) {
  AXIAL_RETURN_IF_ERROR(internal::CheckSpec("Unsqueeze", "input", input));
  internal::AxisSet inserted = 0;
  AXIAL_RETURN_IF_ERROR(
      internal::CollectInsertedAxes(axes, input.shape(), inserted));
  const Shape shape =
      internal::WithInserted(input.shape(), inserted, int64_t{1});
  Shape strides = internal::WithInserted(input.strides(), inserted, int64_t{1});
  // Any stride serves an extent of 1. These keep a dense tensor's strides
  // dense.
  const TensorSpec dense(input.dtype(), shape);
  for (int axis = 0; axis < shape.rank(); ++axis) {
    if (internal::Contains(inserted, axis))
      strides[axis] = dense.strides()[axis];
  }
  return BasicTensorView<Void>(input.data(), input.dtype(), shape, strides);
}

}  // namespace axial

#endif  // AXIAL_OPS_UNSQUEEZE_H_
