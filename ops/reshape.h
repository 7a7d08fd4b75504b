// Reshape, as a view. Needs no kernel.
#ifndef AXIAL_OPS_RESHAPE_H_
#define AXIAL_OPS_RESHAPE_H_

#include <cstdint>
#include <string_view>

#include "axial/ops/plan/checks.h"
#include "axial/ops/shape/reshape.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial {
namespace internal {

// Sets the strides with which `shape` visits the elements of `input` in
// row-major order, or returns false if there are none. Both are checked, and
// have the same nonzero element count.
constexpr bool FindStrides(const TensorSpec& input, const Shape& shape,
                           Shape& strides) {
  // The evenly spaced elements that no output axis has yet taken.
  int64_t run = 1;
  int64_t step = 1;
  int source = input.rank();
  for (int axis = shape.rank() - 1; axis >= 0; --axis) {
    while (run % shape[axis] != 0) {
      const int64_t extent = input.shape()[--source];
      if (extent == 1) continue;
      if (run == 1) step = input.strides()[source];
      if (input.strides()[source] != run * step) return false;
      run *= extent;
    }
    strides[axis] = step;
    step *= shape[axis];
    run /= shape[axis];
  }
  return true;
}

template <typename Void>
constexpr Result<BasicTensorView<Void>> ViewAs(
    std::string_view op, const BasicTensorView<Void>& input,
    const Result<Shape>& shape) {
  AXIAL_RETURN_IF_ERROR(CheckSpec(op, "input", input));
  AXIAL_RETURN_IF_ERROR(shape.status());
  Shape strides = TensorSpec(input.dtype(), *shape).strides();
  if (ElementCount(*shape) > 0 && !FindStrides(input, *shape, strides)) {
    return Status(StatusCode::kFailedPrecondition,
                  Concat(op, ": shape ", *shape,
                         " needs a copy (ReshapeCopy) of an input with shape ",
                         input.shape(), " and strides ", input.strides()));
  }
  return BasicTensorView<Void>(input.data(), input.dtype(), *shape, strides);
}

}  // namespace internal

// Returns a view of the same elements, in row-major order, with `shape`. One
// extent may be -1, and is inferred; 0 is an extent of 0. InvalidArgument if
// the element counts differ. FailedPrecondition if no strides give such a view,
// in which case ReshapeCopy serves.
//
//   Reshape(TensorView(data, {8, 21, 4}), {-1, 4})  // shape {168, 4}
template <typename Void>
constexpr Result<BasicTensorView<Void>> Reshape(
    const BasicTensorView<Void>& input, IntSpan shape) {
  return internal::ViewAs("Reshape", input,
                          InferReshapeShape(input.shape(), Shape(shape)));
}

}  // namespace axial

#endif  // AXIAL_OPS_RESHAPE_H_
