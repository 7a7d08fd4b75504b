// Inference for Transpose.
#ifndef AXIAL_OPS_SHAPE_TRANSPOSE_H_
#define AXIAL_OPS_SHAPE_TRANSPOSE_H_

#include <cstddef>
#include <cstdint>

#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {

// As a permutation, reverses the axes.
inline constexpr Axes kReverseAxes = kAllAxes;

namespace internal {

template <typename Dim>
constexpr Status CheckPermutation(const BasicShape<Dim>& input,
                                  const Axes& perm) {
  AXIAL_RETURN_IF_ERROR(CheckShape("Transpose", "input", input));
  if (perm.all()) return {};
  if (perm.list().size() != input.size()) {
    return Invalid<Misuse::kPermutation>(
        "Transpose", "perm has ", perm.list().size(),
        " entries, but must have ", input.rank(), " for input shape ", input,
        "; it is ", perm.list());
  }
  AxisSet seen = 0;
  return CollectAxes("Transpose", "perm", perm.list(), input.rank(), input,
                     seen);
}

// The input axis that becomes `output_axis`, for a checked `perm`.
constexpr int SourceAxis(const Axes& perm, int output_axis, int rank) {
  return perm.all() ? rank - 1 - output_axis
                    : WrapAxis(perm.list()[output_axis], rank);
}

template <typename Dim>
constexpr BasicShape<Dim> PermutedShape(const BasicShape<Dim>& input,
                                        const Axes& perm) {
  BasicShape<Dim> output;
  for (int axis = 0; axis < input.rank(); ++axis) {
    output.push_back(input[SourceAxis(perm, axis, input.rank())]);
  }
  return output;
}

}  // namespace internal

// Returns the shape whose extent i is input[perm[i]]. Negative entries count
// from the end. InvalidArgument unless `perm` names every axis once.
//
//   InferTransposeShape(Shape{480, 640, 3}, {2, 0, 1})  // {3, 480, 640}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferTransposeShape(
    const BasicShape<Dim>& input, const Axes& perm) {
  AXIAL_RETURN_IF_ERROR(internal::CheckPermutation(input, perm));
  return internal::PermutedShape(input, perm);
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_TRANSPOSE_H_
