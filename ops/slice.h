// Slice, as a view. Needs no kernel.
#ifndef AXIAL_OPS_SLICE_H_
#define AXIAL_OPS_SLICE_H_

#include <cstdint>
#include <type_traits>

#include "axial/ops/plan/checks.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/slice.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial {

// Returns a view in which axes[i] runs from starts[i] up to but not including
// ends[i], by steps[i]. InferSliceShape gives the defaults, the clamping and
// the errors. Null data stays null.
//
//   Slice(TensorView(x, {8, 64}), {-1}, {INT64_MIN}, {1}, {-1})  // rows
//   reversed
template <typename Void>
constexpr Result<BasicTensorView<Void>> Slice(
    const BasicTensorView<Void>& input, IntSpan starts, IntSpan ends,
    const Axes& axes = kAllAxes, IntSpan steps = {}) {
  AXIAL_RETURN_IF_ERROR(internal::CheckSpec("Slice", "input", input));
  const Result<Shape> shape =
      InferSliceShape(input.shape(), Shape(starts), Shape(ends), axes, steps);
  AXIAL_RETURN_IF_ERROR(shape.status());
  Shape strides = input.strides();
  int64_t offset = 0;
  const bool empty = internal::ElementCount(*shape) == 0;
  for (int i = 0; !empty && i < static_cast<int>(starts.size()); ++i) {
    const int axis = internal::SlicedAxis(axes, i, input.rank());
    const int64_t step = internal::SliceStep(steps, i);
    const internal::SliceRange range =
        internal::ClampSlice(input.shape()[axis], starts[i], ends[i], step);
    offset += range.first * strides[axis];
    // A step that is never taken may be large enough to overflow.
    if (range.count > 1) strides[axis] *= step;
  }
  using Byte = std::conditional_t<std::is_const_v<Void>, const char, char>;
  Void* data = input.data();
  if (data != nullptr)
    data = static_cast<Byte*>(data) + offset * SizeOf(input.dtype());
  return BasicTensorView<Void>(data, input.dtype(), *shape, strides);
}

}  // namespace axial

#endif  // AXIAL_OPS_SLICE_H_
