// Inference for TopK.
#ifndef AXIAL_OPS_SHAPE_TOPK_H_
#define AXIAL_OPS_SHAPE_TOPK_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {
namespace internal {

inline constexpr std::string_view kTopK = "TopK";

}  // namespace internal

// Returns the shape of TopK's values and of its indices. InvalidArgument if
// `axis` is out of range, or `k` is negative or above that axis's extent. With
// symbolic shapes, `k` may be symbolic too.
//
//   InferTopKShape(Shape{8, 32000}, 40)  // {8, 40}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferTopKShape(
    const BasicShape<Dim>& input, const std::common_type_t<Dim>& k,
    int64_t axis = -1) {
  using internal::kTopK;
  using Traits = internal::DimTraits<Dim>;
  AXIAL_RETURN_IF_ERROR(internal::CheckShape(kTopK, "input", input));
  AXIAL_RETURN_IF_ERROR(
      internal::CheckAxis(kTopK, {"axis"}, axis, input.rank(), input));
  const int along = internal::WrapAxis(axis, input.rank());
  const int64_t count = Traits::Known(k).value_or(0);
  if (count < 0 || count > Traits::Known(input[along]).value_or(count)) {
    return internal::Invalid<internal::Misuse::kExtent>(
        kTopK, "k is ", k, ", but must be in [0, ", input[along], "] for axis ",
        axis, " of input shape ", input);
  }
  BasicShape<Dim> output = input;
  output[along] = k;
  return output;
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_TOPK_H_
