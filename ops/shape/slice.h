// Inference for Slice.
#ifndef AXIAL_OPS_SHAPE_SLICE_H_
#define AXIAL_OPS_SHAPE_SLICE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {
namespace internal {

// The axis and the step of entry `i` of a checked slice.
constexpr int SlicedAxis(const Axes& axes, int i, int rank) {
  return axes.all() ? i : WrapAxis(axes.list()[i], rank);
}
constexpr int64_t SliceStep(IntSpan steps, int i) {
  return steps.empty() ? 1 : steps[i];
}

template <typename Dim>
constexpr Status CheckSlice(const BasicShape<Dim>& input, int starts, int ends,
                            const Axes& axes, IntSpan steps) {
  AXIAL_RETURN_IF_ERROR(CheckShape("Slice", "input", input));
  if (starts > input.rank()) {
    return Invalid("Slice", "starts has ", starts,
                   " entries, but must have at most ", input.rank(),
                   " for input shape ", input);
  }
  const auto check_length = [&](std::string_view name, size_t length) {
    if (length == static_cast<size_t>(starts)) return Status();
    return Invalid("Slice", name, " has ", length, " entries, but must have ",
                   starts, " like starts");
  };
  AXIAL_RETURN_IF_ERROR(check_length("ends", ends));
  if (!steps.empty()) {
    AXIAL_RETURN_IF_ERROR(check_length("steps", steps.size()));
  }
  for (size_t i = 0; i < steps.size(); ++i) {
    if (steps[i] == 0) {
      return Invalid("Slice", ArgumentName{"steps", i},
                     " is 0, but must be positive or negative");
    }
  }
  if (axes.all()) return {};
  AXIAL_RETURN_IF_ERROR(check_length("axes", axes.list().size()));
  AxisSet seen = 0;
  return CollectAxes("Slice", "axes", axes.list(), input.rank(), input, seen);
}

}  // namespace internal

// Returns the shape that is left when axes[i] runs from starts[i] up to but not
// including ends[i], by steps[i]. `axes` defaults to the first ones, and
// `steps` to 1s. A negative bound counts from the end, and any int64 is valid:
// bounds are clamped as in ONNX, to [0, extent], or for a negative step the
// start to [0, extent - 1] and the end to [-1, extent - 1]. InvalidArgument if
// the lists differ in length, a step is 0, or an axis is out of range or
// repeated.
//
//   InferSliceShape(Shape{8, 21}, {1}, {INT64_MAX}, {-1}, {2})  // {8, 10}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferSliceShape(const BasicShape<Dim>& input,
                                                  const BasicShape<Dim>& starts,
                                                  const BasicShape<Dim>& ends,
                                                  const Axes& axes = kAllAxes,
                                                  IntSpan steps = {}) {
  using Traits = internal::DimTraits<Dim>;
  AXIAL_RETURN_IF_ERROR(
      internal::CheckSlice(input, starts.rank(), ends.rank(), axes, steps));
  BasicShape<Dim> output = input;
  for (int i = 0; i < starts.rank(); ++i) {
    Dim& dim = output[internal::SlicedAxis(axes, i, input.rank())];
    const int64_t step = internal::SliceStep(steps, i);
    const std::optional<int64_t> extent = Traits::Known(dim);
    const std::optional<int64_t> start = Traits::Known(starts[i]);
    const std::optional<int64_t> end = Traits::Known(ends[i]);
    if (extent && start && end) {
      dim = Dim(internal::ClampSlice(*extent, *start, *end, step).count);
    } else if (extent != 0) {
      dim = Traits::SlicedExtent(dim, starts[i], ends[i], step);
    }
  }
  return output;
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_SLICE_H_
