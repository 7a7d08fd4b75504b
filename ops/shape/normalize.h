// Inference for Softmax, the norms and Variance.
#ifndef AXIAL_OPS_SHAPE_NORMALIZE_H_
#define AXIAL_OPS_SHAPE_NORMALIZE_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/channels.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {

namespace internal {

// Refuses a tensor that does not broadcast to `input`, by NumPy's rule.
template <typename Dim>
constexpr Status CheckBroadcast(std::string_view op, std::string_view argument,
                                const BasicShape<Dim>& shape,
                                const BasicShape<Dim>& input) {
  using Traits = DimTraits<Dim>;
  AXIAL_RETURN_IF_ERROR(CheckShape(op, argument, shape));
  const int skipped = input.rank() - shape.rank();
  bool fits = skipped >= 0;
  for (int axis = 0; fits && axis < shape.rank(); ++axis) {
    fits = Traits::MayEqual(shape[axis], Dim(1)) ||
           Traits::MayEqual(shape[axis], input[skipped + axis]);
  }
  if (fits) return {};
  return Invalid<Misuse::kExtent>(op, argument, " shape is ", shape,
                                  ", but must broadcast to input shape ",
                                  input);
}

constexpr int ChannelAxis(Channels channels, int rank) {
  return channels == Channels::kLast ? rank - 1 : 1;
}

// `groups` is nothing for one group a channel.
template <typename Dim>
constexpr Status CheckGroups(std::string_view op, const BasicShape<Dim>& input,
                             std::optional<int64_t> groups, Channels channels) {
  AXIAL_RETURN_IF_ERROR(CheckShape(op, "input", input));
  if (input.rank() < 2) {
    return Invalid(
        op, "input shape is ", input,
        ", but must have an axis each for the batch and the channels");
  }
  if (!groups) return {};
  const Dim& extent = input[ChannelAxis(channels, input.rank())];
  if (*groups >= 1 && DimTraits<Dim>::Known(extent).value_or(0) % *groups == 0)
    return {};
  return Invalid<Misuse::kExtent>(op, "groups is ", *groups,
                                  ", but must be at least 1 and divide the ",
                                  extent, " channels of input shape ", input);
}

}  // namespace internal

// Returns the shape of Softmax or of a norm over `axes`, which is the input's.
// `other` is that of a mask, a scale, a bias or a residual. InvalidArgument if
// an axis is out of range or repeated, or if `other` does not broadcast to the
// input. InferReduceShape gives the shape of Variance and of a norm's
// statistics.
//
//   InferNormalizeShape(Shape{8, 21, 4}, {-1}, Shape{4})  // {8, 21, 4}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferNormalizeShape(
    const BasicShape<Dim>& input, const Axes& axes,
    const BasicShape<Dim>& other = {}) {
  constexpr std::string_view kOp = "Normalize";
  internal::AxisSet set = 0;
  AXIAL_RETURN_IF_ERROR(internal::CollectReducedAxes(kOp, axes, input, set));
  AXIAL_RETURN_IF_ERROR(internal::CheckBroadcast(kOp, "other", other, input));
  return input;
}

// Returns the shape of GroupNorm's statistics; its output has the input's.
// InvalidArgument unless `groups` divides the channels.
//
//   InferGroupStatisticsShape(Shape{8, 64, 7, 7}, 32)  // {8, 32}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferGroupStatisticsShape(
    const BasicShape<Dim>& input, int64_t groups,
    Channels channels = Channels::kFirst) {
  AXIAL_RETURN_IF_ERROR(
      internal::CheckGroups("GroupNorm", input, groups, channels));
  return BasicShape<Dim>{input[0], Dim(groups)};
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_NORMALIZE_H_
