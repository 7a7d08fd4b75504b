// Inference for Gather and GatherElements.
#ifndef AXIAL_OPS_SHAPE_GATHER_H_
#define AXIAL_OPS_SHAPE_GATHER_H_

#include <algorithm>
#include <cstdint>
#include <optional>

#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/extents.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {

// Returns `input` with `axis` replaced by the shape of `indices`, less its
// first `batch_dims` axes, which it shares with the input and which come before
// `axis`. A negative `batch_dims` counts from the rank of `indices`.
// InvalidArgument if either is out of range, or if the shared extents differ.
//
//   InferGatherShape(Shape{30522, 384}, Shape{8, 128})  // {8, 128, 384}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferGatherShape(
    const BasicShape<Dim>& input, const BasicShape<Dim>& indices,
    int64_t axis = 0, int64_t batch_dims = 0) {
  using internal::Invalid;
  using internal::Misuse;
  using Traits = internal::DimTraits<Dim>;
  AXIAL_RETURN_IF_ERROR(internal::CheckShape("Gather", "input", input));
  AXIAL_RETURN_IF_ERROR(internal::CheckShape("Gather", "indices", indices));
  AXIAL_RETURN_IF_ERROR(
      internal::CheckAxis("Gather", {"axis"}, axis, input.rank(), input));
  const int along = internal::WrapAxis(axis, input.rank());
  const int64_t batch = batch_dims + (batch_dims < 0 ? indices.rank() : 0);
  const int most = std::min(along, indices.rank());
  if (batch < 0 || batch > most) {
    return Invalid<Misuse::kAxis>("Gather", "batch_dims is ", batch_dims,
                                  ", but must name 0 to ", most,
                                  " axes for axis ", axis, ", input shape ",
                                  input, " and indices shape ", indices);
  }
  BasicShape<Dim> output;
  for (int i = 0; i < along; ++i) {
    if (i < batch && !Traits::MayEqual(input[i], indices[i])) {
      return Invalid<Misuse::kExtent>(
          "Gather", "indices shape is ", indices, ", but must start with the ",
          batch, " batch extent(s) of input shape ", input);
    }
    output.push_back(i < batch ? Traits::Merge(input[i], indices[i])
                               : input[i]);
  }
  for (auto i = static_cast<int>(batch); i < indices.rank(); ++i)
    output.push_back(indices[i]);
  for (int i = along + 1; i < input.rank(); ++i) output.push_back(input[i]);
  return internal::CheckedOutput("Gather", output);
}

// Returns the shape of `indices`. InvalidArgument unless it has the rank of
// `input`, and no larger an extent on any axis but `axis`.
//
//   InferGatherElementsShape(Shape{8, 1000}, Shape{8, 5}, 1)  // {8, 5}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferGatherElementsShape(
    const BasicShape<Dim>& input, const BasicShape<Dim>& indices,
    int64_t axis = 0) {
  using internal::Invalid;
  using Traits = internal::DimTraits<Dim>;
  constexpr const char* kOp = "GatherElements";
  AXIAL_RETURN_IF_ERROR(internal::CheckShape(kOp, "input", input));
  AXIAL_RETURN_IF_ERROR(internal::CheckShape(kOp, "indices", indices));
  AXIAL_RETURN_IF_ERROR(
      internal::CheckAxis(kOp, {"axis"}, axis, input.rank(), input));
  if (indices.rank() != input.rank()) {
    return Invalid(kOp, "indices shape is ", indices,
                   ", but must have the rank of input shape ", input);
  }
  for (int i = 0; i < input.rank(); ++i) {
    const std::optional<int64_t> has = Traits::Known(input[i]);
    if (i != internal::WrapAxis(axis, input.rank()) && has &&
        Traits::Known(indices[i]).value_or(0) > *has) {
      return Invalid<internal::Misuse::kExtent>(
          kOp, "indices shape is ", indices, ", but its extent on axis ", i,
          " must be at most that of input shape ", input);
    }
  }
  return indices;
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_GATHER_H_
