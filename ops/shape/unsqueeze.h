// Inference for Unsqueeze.
#ifndef AXIAL_OPS_SHAPE_UNSQUEEZE_H_
#define AXIAL_OPS_SHAPE_UNSQUEEZE_H_

#include <cstddef>

#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {
namespace internal {

// Checks `input`, and sets `set` to the output axes that Unsqueeze adds.
template <typename Dim>
constexpr Status CollectInsertedAxes(IntSpan axes, const BasicShape<Dim>& input,
                                     AxisSet& set) {
  AXIAL_RETURN_IF_ERROR(CheckShape("Unsqueeze", "input", input));
  if (axes.size() > kMaxRank - input.size()) {
    return Invalid("Unsqueeze", "output rank is ", input.size() + axes.size(),
                   ", but must be at most ", kMaxRank);
  }
  const int rank = input.rank() + static_cast<int>(axes.size());
  return CollectAxes("Unsqueeze", "axes", axes, rank, input, set);
}

// Returns `list` with `fill` at each position in `inserted`.
template <typename Dim>
constexpr BasicShape<Dim> WithInserted(const BasicShape<Dim>& list,
                                       AxisSet inserted, const Dim& fill) {
  BasicShape<Dim> output;
  int next = 0;
  while (next < list.rank() || Contains(inserted, output.rank())) {
    output.push_back(Contains(inserted, output.rank()) ? fill : list[next++]);
  }
  return output;
}

}  // namespace internal

// Returns `input` with an extent of 1 at each of `axes`, which are positions in
// the output, in any order. InvalidArgument if one is out of range or repeated.
//
//   InferUnsqueezeShape(Shape{3, 4}, {0, -1})  // {1, 3, 4, 1}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferUnsqueezeShape(
    const BasicShape<Dim>& input, IntSpan axes) {
  internal::AxisSet inserted = 0;
  AXIAL_RETURN_IF_ERROR(internal::CollectInsertedAxes(axes, input, inserted));
  return internal::WithInserted(input, inserted, Dim(1));
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_UNSQUEEZE_H_
