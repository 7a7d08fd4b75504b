// Inference for Split.
#ifndef AXIAL_OPS_SHAPE_SPLIT_H_
#define AXIAL_OPS_SHAPE_SPLIT_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>

#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/extents.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {
namespace internal {

template <typename Dim>
constexpr Status CheckSplit(const BasicShape<Dim>& input, int64_t axis,
                            int64_t count, int64_t part) {
  AXIAL_RETURN_IF_ERROR(CheckShape("Split", "input", input));
  AXIAL_RETURN_IF_ERROR(
      CheckAxis("Split", {"axis"}, axis, input.rank(), input));
  if (count < 1) {
    return Invalid("Split", "the number of parts is ", count,
                   ", but must be at least 1");
  }
  if (part < 0 || part >= count) {
    return Invalid("Split", "part is ", part, ", but must be in [0, ",
                   count - 1, "]");
  }
  return {};
}

}  // namespace internal

// Returns the shape of output number `part` when `axis` is cut into `sizes`, a
// container of extents. One may be -1, and takes what is left. InvalidArgument
// unless they add up to the input's extent.
//
//   InferSplitShape(Shape{8400, 84}, 1, {4, -1}, 1)  // {8400, 80}
template <typename Dim, typename Sizes = std::initializer_list<Dim>>
constexpr Result<BasicShape<Dim>> InferSplitShape(const BasicShape<Dim>& input,
                                                  int64_t axis,
                                                  const Sizes& sizes,
                                                  int64_t part) {
  using internal::Invalid;
  using internal::Misuse;
  using Traits = internal::DimTraits<Dim>;
  AXIAL_RETURN_IF_ERROR(internal::CheckSplit(
      input, axis, static_cast<int64_t>(sizes.size()), part));
  const int along = internal::WrapAxis(axis, input.rank());
  Dim total(0);
  bool has_rest = false;
  size_t position = 0;
  for (const auto& entry : sizes) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it converts.
    const Dim size(entry);
    const internal::ArgumentName name = {"sizes", position++};
    if (Traits::Known(size) == -1 && !has_rest) {
      has_rest = true;
      continue;
    }
    if (internal::IsNegative(size)) {
      return Invalid<Misuse::kExtent>(
          "Split", name, " is ", size,
          ", but must be at least 0, or the only -1");
    }
    const std::optional<Dim> sum = internal::CheckedSum(total, size);
    if (!sum) {
      return Invalid<Misuse::kExtent>(
          "Split", name, " is ", size, ", but the sizes must add up to the ",
          input[along], " on axis ", along, " of input shape ", input);
    }
    total = *sum;
  }
  const Dim rest = internal::Difference(input[along], total);
  if (has_rest ? internal::IsNegative(rest)
               : !Traits::MayEqual(total, input[along])) {
    return Invalid<Misuse::kExtent>(
        "Split", "sizes add up to ", total, ", but must add up to ",
        has_rest ? "at most " : "", "the ", input[along], " on axis ", along,
        " of input shape ", input);
  }
  BasicShape<Dim> output = input;
  const Dim size(*(sizes.begin() + part));
  output[along] = Traits::Known(size) == -1 ? rest : size;
  return output;
}

// The same for `count` parts of the extent divided by `count` and rounded up,
// except that the last takes what is left. InvalidArgument if the others
// already take more than there is, as for 7 into 5.
//
//   InferEvenSplitShape(Shape{7}, 0, 3, 2)  // {1}, after two of {3}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferEvenSplitShape(
    const BasicShape<Dim>& input, int64_t axis, int64_t count, int64_t part) {
  AXIAL_RETURN_IF_ERROR(internal::CheckSplit(input, axis, count, part));
  const int along = internal::WrapAxis(axis, input.rank());
  const Dim size = internal::DimTraits<Dim>::CeilDivide(input[along], count);
  const std::optional<Dim> others =
      internal::CheckedProduct(size, Dim(count - 1));
  const Dim last =
      others ? internal::Difference(input[along], *others) : Dim(-1);
  if (internal::IsNegative(last)) {
    return internal::Invalid<internal::Misuse::kExtent>(
        "Split", "the number of parts is ", count, ", but ", count - 1,
        " parts of ", size, " must fit in the ", input[along], " on axis ",
        along, " of input shape ", input);
  }
  BasicShape<Dim> output = input;
  output[along] = part == count - 1 ? last : size;
  return output;
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_SPLIT_H_
