// Inference for Flatten.
#ifndef AXIAL_OPS_SHAPE_FLATTEN_H_
#define AXIAL_OPS_SHAPE_FLATTEN_H_

#include <cstdint>

#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {

// Returns the 2-D shape that merges the axes before `axis`, and those from it
// on. InvalidArgument unless `axis` is in [-rank, rank].
//
//   InferFlattenShape(Shape{8, 21, 4})  // {8, 84}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferFlattenShape(
    const BasicShape<Dim>& input, int64_t axis = 1) {
  AXIAL_RETURN_IF_ERROR(internal::CheckShape("Flatten", "input", input));
  const int rank = input.rank();
  if (axis < -rank || axis > rank) {
    return internal::Invalid<internal::Misuse::kAxis>(
        "Flatten", "axis is ", axis, ", but must be in [", -rank, ", ", rank,
        "] for input shape ", input);
  }
  const int split = internal::WrapAxis(axis, rank);
  BasicShape<Dim> output{Dim(1), Dim(1)};
  for (int i = 0; i < rank; ++i) {
    Dim& side = output[i < split ? 0 : 1];
    side = internal::DimTraits<Dim>::Multiply(side, input[i]);
  }
  return output;
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_FLATTEN_H_
