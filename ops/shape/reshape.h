// Inference for Reshape.
#ifndef AXIAL_OPS_SHAPE_RESHAPE_H_
#define AXIAL_OPS_SHAPE_RESHAPE_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {

// What a 0 in Reshape's target means: an extent of 0, or the input's extent at
// the same position.
enum class ReshapeZero : bool { kLiteral, kCopy };

namespace internal {

// A Reshape target, with its copies made and 1 in the place of -1.
template <typename Dim>
struct ReshapeTarget {
  BasicShape<Dim> shape;
  AxisSet copied = 0;
  int inferred = -1;
};

template <typename Dim>
constexpr Status ReadReshapeTarget(const BasicShape<Dim>& input,
                                   const BasicShape<Dim>& shape,
                                   ReshapeZero zero,
                                   ReshapeTarget<Dim>& target) {
  target.shape = shape;
  for (size_t i = 0; i < shape.size(); ++i) {
    const int axis = static_cast<int>(i);
    const int64_t extent = DimTraits<Dim>::Known(shape[axis]).value_or(1);
    if (extent < -1 || (extent == -1 && target.inferred >= 0)) {
      return Invalid<Misuse::kExtent>(
          "Reshape", ArgumentName{"shape", i}, " is ", extent,
          ", but must be at least 0, or the only -1 in ", shape);
    }
    if (extent == -1) {
      target.inferred = axis;
      target.shape[axis] = Dim(1);
    } else if (extent == 0 && zero == ReshapeZero::kCopy) {
      if (axis >= input.rank()) {
        return Invalid<Misuse::kExtent>(
            "Reshape", ArgumentName{"shape", i},
            " is 0, which copies an extent, but input shape ", input,
            " has no axis ", axis);
      }
      target.shape[axis] = input[axis];
      target.copied |= AxisSet{1} << axis;
    }
  }
  return CheckShape("Reshape", "output", target.shape);
}

}  // namespace internal

// Returns `shape` with its one -1, if any, set so that it has as many elements
// as `input`. InvalidArgument if no extent or every extent would do.
//
//   InferReshapeShape(Shape{8, 21, 4}, {-1, 4})  // {168, 4}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferReshapeShape(
    const BasicShape<Dim>& input, const BasicShape<Dim>& shape,
    ReshapeZero zero = ReshapeZero::kLiteral) {
  using internal::ElementCount;
  using internal::Invalid;
  using internal::Misuse;
  using Traits = internal::DimTraits<Dim>;
  AXIAL_RETURN_IF_ERROR(internal::CheckShape("Reshape", "input", input));
  internal::ReshapeTarget<Dim> target;
  AXIAL_RETURN_IF_ERROR(
      internal::ReadReshapeTarget(input, shape, zero, target));
  const Dim count = ElementCount(target.shape);
  if (target.inferred < 0) {
    if (Traits::MayEqual(count, ElementCount(input))) return target.shape;
    return Invalid<Misuse::kExtent>(
        "Reshape", "shape is ", shape, ", which has ", count,
        " elements, but must have the ", ElementCount(input),
        " of input shape ", input);
  }
  if (Traits::Known(count) == 0) {
    return Invalid<Misuse::kExtent>(
        "Reshape", "shape is ", shape,
        ", but -1 must not stand beside an extent of 0; input shape is ",
        input);
  }
  // Copied extents cancel, even unknown ones.
  const std::optional<Dim> extent = Traits::Divide(
      ElementCount(internal::ReducedShape(input, target.copied, KeepDims::kNo)),
      ElementCount(
          internal::ReducedShape(target.shape, target.copied, KeepDims::kNo)));
  if (!extent) {
    return Invalid<Misuse::kExtent>(
        "Reshape", "shape is ", shape,
        ", but the product of its other extents, ", count, ", must divide the ",
        ElementCount(input), " elements of input shape ", input);
  }
  target.shape[target.inferred] = *extent;
  return target.shape;
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_RESHAPE_H_
