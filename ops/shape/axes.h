// How ops name their axes, and the checks on them.
#ifndef AXIAL_OPS_SHAPE_AXES_H_
#define AXIAL_OPS_SHAPE_AXES_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <type_traits>

#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {

// One axis, where negative values count from the end, or kFlatten.
using Axis = std::optional<int64_t>;
// Treats the elements, in row-major order, as one axis.
inline constexpr Axis kFlatten = std::nullopt;

// A borrowed list of axes, or kAllAxes. An empty list names no axis.
class Axes {
 public:
  // NOLINTBEGIN(google-explicit-constructor): a view of what the caller has.
  constexpr Axes(const std::initializer_list<int64_t>& list) : list_(list) {}
  template <typename Container,
            typename = std::enable_if_t<
                std::is_convertible_v<const Container&, IntSpan>>>
  constexpr Axes(const Container& list) : list_(list) {}
  constexpr Axes(std::nullopt_t /*all*/) : all_(true) {}
  // NOLINTEND(google-explicit-constructor)

  constexpr bool all() const { return all_; }
  constexpr IntSpan list() const { return list_; }

 private:
  IntSpan list_;
  bool all_ = false;
};
inline constexpr Axes kAllAxes = std::nullopt;

// Whether a reduced axis stays in the shape with extent 1.
enum class KeepDims : bool { kNo, kYes };

namespace internal {

// Bit i stands for axis i.
using AxisSet = uint64_t;

constexpr bool Contains(AxisSet set, int axis) { return (set >> axis) & 1; }
constexpr AxisSet EveryAxis(int rank) { return (AxisSet{1} << rank) - 1; }
constexpr bool InRange(int64_t axis, int rank) {
  return axis >= -rank && axis < rank;
}
constexpr int WrapAxis(int64_t axis, int rank) {
  return static_cast<int>(axis < 0 ? axis + rank : axis);
}

// An argument's name in a message: "axis", or "axes[2]".
struct ArgumentName {
  std::string_view name;
  std::optional<size_t> position = std::nullopt;
};
constexpr void AppendTo(Message& message, const ArgumentName& argument) {
  message.Append(argument.name);
  if (argument.position)
    message.AppendList(IntSpan{static_cast<int64_t>(*argument.position)});
}

// Refuses an axis outside [-rank, rank). `input` is only for the message.
template <typename Dim>
constexpr Status CheckAxis(std::string_view op, const ArgumentName& argument,
                           int64_t axis, int rank,
                           const BasicShape<Dim>& input) {
  if (InRange(axis, rank)) return {};
  if (rank == 0) {
    return Invalid<Misuse::kAxis>(op, argument, " is ", axis,
                                  ", but input shape [] has no axes");
  }
  return Invalid<Misuse::kAxis>(op, argument, " is ", axis,
                                ", but must be in [", -rank, ", ", rank - 1,
                                "] for input shape ", input);
}

// Sets `set` to the axes of a tensor of `rank` that `axes` names. Refuses axes
// that are out of range or repeated.
template <typename Dim>
constexpr Status CollectAxes(std::string_view op, std::string_view argument,
                             IntSpan axes, int rank,
                             const BasicShape<Dim>& input, AxisSet& set) {
  set = 0;
  for (size_t i = 0; i < axes.size(); ++i) {
    if (!InRange(axes[i], rank)) {
      return CheckAxis(op, {argument, i}, axes[i], rank, input);
    }
    const int axis = WrapAxis(axes[i], rank);
    if (Contains(set, axis)) {
      return Invalid<Misuse::kRepeat>(op, ArgumentName{argument, i}, " is ",
                                      axes[i], ", which repeats axis ", axis,
                                      ", but each must appear once in ", axes);
    }
    set |= AxisSet{1} << axis;
  }
  return {};
}

// Checks `input`, and sets `set` to `axis`, or to every axis for kFlatten.
template <typename Dim>
constexpr Status CollectAxis(std::string_view op, Axis axis,
                             const BasicShape<Dim>& input, AxisSet& set) {
  AXIAL_RETURN_IF_ERROR(CheckShape(op, "input", input));
  const int rank = input.rank();
  if (axis && !InRange(*axis, rank)) {
    return CheckAxis(op, {"axis"}, *axis, rank, input);
  }
  set = axis ? AxisSet{1} << WrapAxis(*axis, rank) : EveryAxis(rank);
  return {};
}

}  // namespace internal
}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_AXES_H_
