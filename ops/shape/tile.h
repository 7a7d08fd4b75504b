// Inference for Tile.
#ifndef AXIAL_OPS_SHAPE_TILE_H_
#define AXIAL_OPS_SHAPE_TILE_H_

#include <optional>

#include "axial/ops/shape/extents.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {

// Returns `input` with each extent i multiplied by repeats[i]. InvalidArgument
// unless there is one count for each axis, and none is negative.
//
//   InferTileShape(Shape{2, 3}, {4, 1})  // {8, 3}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferTileShape(
    const BasicShape<Dim>& input, const BasicShape<Dim>& repeats) {
  AXIAL_RETURN_IF_ERROR(internal::CheckShape("Tile", "input", input));
  AXIAL_RETURN_IF_ERROR(
      internal::CheckOneForEachAxis("Tile", "repeats", repeats, input));
  AXIAL_RETURN_IF_ERROR(internal::CheckCounts("Tile", "repeats", repeats));
  BasicShape<Dim> output;
  for (int axis = 0; axis < input.rank(); ++axis) {
    const std::optional<Dim> extent =
        internal::CheckedProduct(input[axis], repeats[axis]);
    if (!extent) return internal::RefuseOverflow("Tile", axis);
    output.push_back(*extent);
  }
  return internal::CheckedOutput("Tile", output);
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_TILE_H_
