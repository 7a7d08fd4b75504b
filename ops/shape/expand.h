// Inference for Expand.
#ifndef AXIAL_OPS_SHAPE_EXPAND_H_
#define AXIAL_OPS_SHAPE_EXPAND_H_

#include <algorithm>
#include <optional>

#include "axial/ops/shape/extents.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {
namespace internal {

// Nothing if the two differ and neither can be 1.
template <typename Dim>
constexpr std::optional<Dim> BroadcastExtent(const Dim& a, const Dim& b) {
  using Traits = DimTraits<Dim>;
  if (Traits::Known(a) == 1) return b;
  if (Traits::Known(b) == 1) return a;
  if (!Traits::MayEqual(a, b) && !Traits::MayEqual(a, Dim(1)) &&
      !Traits::MayEqual(b, Dim(1))) {
    return std::nullopt;
  }
  if (Traits::Known(a)) return a;
  if (Traits::Known(b)) return b;
  return Traits::Broadcast(a, b);
}

}  // namespace internal

// Returns what `input` and `shape` broadcast to: they are aligned at their last
// axes, and an extent of 1 in either gives way to the other's. InvalidArgument
// if two other extents differ.
//
//   InferExpandShape(Shape{2, 1}, {3})  // {2, 3}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferExpandShape(
    const BasicShape<Dim>& input, const BasicShape<Dim>& shape) {
  AXIAL_RETURN_IF_ERROR(internal::CheckShape("Expand", "input", input));
  AXIAL_RETURN_IF_ERROR(internal::CheckCounts("Expand", "shape", shape));
  AXIAL_RETURN_IF_ERROR(internal::CheckShape("Expand", "output", shape));
  BasicShape<Dim> output = input.rank() > shape.rank() ? input : shape;
  for (int back = std::min(input.rank(), shape.rank()); back > 0; --back) {
    const Dim& has = input[input.rank() - back];
    const Dim& wants = shape[shape.rank() - back];
    const std::optional<Dim> extent = internal::BroadcastExtent(has, wants);
    if (!extent) {
      return internal::Invalid<internal::Misuse::kExtent>(
          "Expand", "shape[", shape.rank() - back, "] is ", wants,
          ", but must be 1 or ", has, " for input shape ", input);
    }
    output[output.rank() - back] = *extent;
  }
  return internal::CheckedOutput("Expand", output);
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_EXPAND_H_
