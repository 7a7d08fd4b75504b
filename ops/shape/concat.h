// Inference for Concat.
#ifndef AXIAL_OPS_SHAPE_CONCAT_H_
#define AXIAL_OPS_SHAPE_CONCAT_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <type_traits>

#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/extents.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {
namespace internal {

// Joins `part`, which is `name` in its list, to the parts before it.
template <typename Dim>
constexpr Status JoinShape(std::string_view op, const ArgumentName& name,
                           const BasicShape<Dim>& part, int64_t axis,
                           BasicShape<Dim>& whole) {
  AXIAL_RETURN_IF_ERROR(CheckShape(op, name, part));
  if (name.position == size_t{0}) {
    whole = part;
    return CheckAxis(op, {"axis"}, axis, part.rank(), part);
  }
  if (part.rank() != whole.rank()) {
    return Invalid(op, name, " shape is ", part, ", but must have rank ",
                   whole.rank(), " like those before it");
  }
  const int along = WrapAxis(axis, whole.rank());
  for (int i = 0; i < whole.rank(); ++i) {
    if (i == along) continue;
    if (!DimTraits<Dim>::MayEqual(whole[i], part[i])) {
      return Invalid<Misuse::kExtent>(op, name, " shape is ", part,
                                      ", but must have the extent ", whole[i],
                                      " on axis ", i, " like those before it");
    }
    whole[i] = DimTraits<Dim>::Merge(whole[i], part[i]);
  }
  const std::optional<Dim> sum = CheckedSum(whole[along], part[along]);
  if (!sum) return RefuseOverflow(op, along);
  whole[along] = *sum;
  return {};
}

constexpr Status RefuseEmptyList(std::string_view op, std::string_view name) {
  return Invalid(op, name, " has 0 entries, but must have at least 1");
}

}  // namespace internal

// Returns the shape of `inputs`, a container of shapes, joined along `axis`.
// InvalidArgument if there are none, or if they differ on another axis.
//
//   InferConcatShape({Shape{8400, 4}, Shape{8400, 80}}, 1)  // {8400, 84}
template <typename Shapes>
constexpr auto InferConcatShape(const Shapes& inputs, int64_t axis = 0)
    -> Result<std::decay_t<decltype(*inputs.begin())>> {
  std::decay_t<decltype(*inputs.begin())> output;
  size_t count = 0;
  for (const auto& input : inputs) {
    AXIAL_RETURN_IF_ERROR(internal::JoinShape("Concat", {"inputs", count++},
                                              input, axis, output));
  }
  if (count == 0) return internal::RefuseEmptyList("Concat", "inputs");
  return internal::CheckedOutput("Concat", output);
}

template <typename Dim>
constexpr Result<BasicShape<Dim>> InferConcatShape(
    std::initializer_list<BasicShape<Dim>> inputs, int64_t axis = 0) {
  return InferConcatShape<decltype(inputs)>(inputs, axis);
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_CONCAT_H_
