// Arithmetic on extents that refuses to overflow, and checks on lists of them.
#ifndef AXIAL_OPS_SHAPE_EXTENTS_H_
#define AXIAL_OPS_SHAPE_EXTENTS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "axial/ops/builtins.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial::internal {

// Nothing if two numbers overflow.
template <typename Dim>
constexpr std::optional<Dim> CheckedSum(const Dim& a, const Dim& b) {
  const std::optional<int64_t> x = DimTraits<Dim>::Known(a);
  const std::optional<int64_t> y = DimTraits<Dim>::Known(b);
  if (!x || !y) return DimTraits<Dim>::Add(a, b);
  int64_t sum = 0;
  if (AddOverflows(*x, *y, &sum)) return std::nullopt;
  return Dim(sum);
}

template <typename Dim>
constexpr std::optional<Dim> CheckedProduct(const Dim& a, const Dim& b) {
  const std::optional<int64_t> x = DimTraits<Dim>::Known(a);
  const std::optional<int64_t> y = DimTraits<Dim>::Known(b);
  if (!x || !y) return DimTraits<Dim>::Multiply(a, b);
  int64_t product = 0;
  if (MulOverflows(*x, *y, &product)) return std::nullopt;
  return Dim(product);
}

// Of two extents, which cannot overflow.
template <typename Dim>
constexpr Dim Difference(const Dim& a, const Dim& b) {
  return DimTraits<Dim>::Add(a, DimTraits<Dim>::Multiply(Dim(-1), b));
}

template <typename Dim>
constexpr bool IsNegative(const Dim& dim) {
  return DimTraits<Dim>::Known(dim).value_or(0) < 0;
}

constexpr Status RefuseOverflow(std::string_view op, int axis) {
  return Invalid<Misuse::kExtent>(op, "output extent on axis ", axis,
                                  " overflows, but must be below 2^63");
}

// Refuses a `list` that does not have one entry for each axis of `input`.
template <typename Dim>
constexpr Status CheckOneForEachAxis(std::string_view op,
                                     std::string_view argument,
                                     const BasicShape<Dim>& list,
                                     const BasicShape<Dim>& input) {
  if (list.rank() == input.rank()) return {};
  return Invalid(op, argument, " has ", list.rank(), " entries, but must have ",
                 input.rank(), " for input shape ", input, "; it is ", list);
}

// Refuses a negative entry.
template <typename Dim>
constexpr Status CheckCounts(std::string_view op, std::string_view argument,
                             const BasicShape<Dim>& list) {
  for (size_t i = 0; i < list.size(); ++i) {
    if (IsNegative(list.data()[i])) {
      return Invalid<Misuse::kExtent>(op, ArgumentName{argument, i}, " is ",
                                      list.data()[i],
                                      ", but must be at least 0");
    }
  }
  return {};
}

// `output`, unless it has too many axes or elements.
template <typename Dim>
constexpr Result<BasicShape<Dim>> CheckedOutput(std::string_view op,
                                                const BasicShape<Dim>& output) {
  AXIAL_RETURN_IF_ERROR(CheckShape(op, "output", output));
  return output;
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_SHAPE_EXTENTS_H_
