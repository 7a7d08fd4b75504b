// Inference for Squeeze.
#ifndef AXIAL_OPS_SHAPE_SQUEEZE_H_
#define AXIAL_OPS_SHAPE_SQUEEZE_H_

#include <cstddef>

#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {
namespace internal {

template <typename Dim>
constexpr Status CollectUnitAxes(const BasicShape<Dim>& input, AxisSet& set) {
  set = 0;
  for (int axis = 0; axis < input.rank(); ++axis) {
    if (DimTraits<Dim>::Known(input[axis]) == 1) {
      set |= AxisSet{1} << axis;
    } else if (DimTraits<Dim>::MayEqual(input[axis], Dim(1))) {
      return Status(
          StatusCode::kFailedPrecondition,
          Concat("Squeeze: the output rank depends on whether ", input[axis],
                 " is 1, so axes must be given for input shape ", input));
    }
  }
  return {};
}

// Checks `input`, and sets `set` to the axes that Squeeze removes.
template <typename Dim>
constexpr Status CollectSqueezedAxes(const Axes& axes,
                                     const BasicShape<Dim>& input,
                                     AxisSet& set) {
  AXIAL_RETURN_IF_ERROR(CheckShape("Squeeze", "input", input));
  if (axes.all()) return CollectUnitAxes(input, set);
  const IntSpan list = axes.list();
  AXIAL_RETURN_IF_ERROR(
      CollectAxes("Squeeze", "axes", list, input.rank(), input, set));
  for (size_t i = 0; i < list.size(); ++i) {
    const Dim& extent = input[WrapAxis(list[i], input.rank())];
    if (!DimTraits<Dim>::MayEqual(extent, Dim(1))) {
      return Invalid<Misuse::kExtent>(
          "Squeeze", ArgumentName{"axes", i}, " is ", list[i],
          ", whose extent is ", extent, ", but must name an axis of extent 1");
    }
  }
  return {};
}

}  // namespace internal

// Returns `input` without `axes`, or without every extent of 1 for kAllAxes.
// InvalidArgument if an axis is out of range, repeated or not of extent 1.
// FailedPrecondition for kAllAxes if a symbolic extent may or may not be 1.
//
//   InferSqueezeShape(Shape{1, 3, 1}, {-1})  // {1, 3}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferSqueezeShape(
    const BasicShape<Dim>& input, const Axes& axes = kAllAxes) {
  internal::AxisSet removed = 0;
  AXIAL_RETURN_IF_ERROR(internal::CollectSqueezedAxes(axes, input, removed));
  return internal::ReducedShape(input, removed, KeepDims::kNo);
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_SQUEEZE_H_
