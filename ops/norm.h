// LayerNorm, RMSNorm, Lp normalisation, GroupNorm and InstanceNorm.
#ifndef AXIAL_OPS_NORM_H_
#define AXIAL_OPS_NORM_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "axial/ops/plan.h"
#include "axial/ops/plan/norm.h"
#include "axial/ops/shape/normalize.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/normalize/norm.h"

namespace axial {

// What each line is divided by.
enum class NormKind : uint8_t {
  kLayer,  // sqrt(variance + epsilon), after its mean is taken out
  kRms,    // sqrt(mean of squares + epsilon)
  kL1,     // sum of magnitudes + epsilon
  kL2,     // sqrt(sum of squares + epsilon)
};

// Each tensor may be null, and has any float dtype unless stated. Planning
// reads none of their addresses. A plan runs on the input, the scale, the bias
// and the residual, and on the output, the sum, the mean and the inverse
// deviation.
struct NormOptions {
  // By default 1e-5, but 0 for kL1 and kL2.
  std::optional<double> epsilon = std::nullopt;
  // The result is multiplied by the scale, and then the bias is added.
  const TensorView* scale = nullptr;
  const TensorView* bias = nullptr;
  // Added to the input first. It broadcasts, and has the input's dtype.
  const TensorView* residual = nullptr;
  // Receives that sum, in the input's dtype. It may be the residual itself.
  const MutableTensorView* sum = nullptr;
  // Receive each line's mean, and the reciprocal of what it is divided by.
  const MutableTensorView* mean = nullptr;
  const MutableTensorView* inverse_deviation = nullptr;
};

namespace internal {

constexpr std::string_view OpName(NormKind kind) {
  constexpr std::string_view kNames[] = {"LayerNorm", "RmsNorm", "L1Normalize",
                                         "L2Normalize"};
  return kind <= NormKind::kL2 ? kNames[static_cast<int>(kind)] : "Norm";
}

constexpr std::string_view GroupNormName(std::optional<int64_t> groups) {
  return groups ? "GroupNorm" : "InstanceNorm";
}

inline NormRequest RequestOf(std::string_view op, NormKind kind,
                             const NormOptions& options) {
  const bool averages = kind == NormKind::kLayer || kind == NormKind::kRms;
  return {op,
          kind == NormKind::kLayer ? Statistic::kMoments
          : kind == NormKind::kL1  ? Statistic::kMagnitudes
                                   : Statistic::kSquares,
          averages,
          options.epsilon.value_or(averages ? 1e-5 : 0),
          options.scale,
          options.bias,
          options.residual,
          options.sum,
          options.mean,
          options.inverse_deviation};
}

inline Status PrepareNorm(NormKind kind, const TensorSpec& input,
                          const Axes& axes, const TensorSpec& output,
                          const NormOptions& options, NormPlan& plan) {
  if (kind > NormKind::kL2)
    return Invalid("Norm", "kind is ", static_cast<int>(kind),
                   ", but must be a NormKind");
  if (kind == NormKind::kL1 && options.inverse_deviation != nullptr)
    return Invalid(
        OpName(kind),
        "inverse_deviation is given, but must be null: this op takes no root");
  return PrepareNorm(RequestOf(OpName(kind), kind, options), input, axes,
                     output, plan);
}

inline Status PrepareGroupNorm(const TensorSpec& input,
                               std::optional<int64_t> groups, Channels channels,
                               const TensorSpec& output,
                               const NormOptions& options, NormPlan& plan) {
  return PrepareGroupNorm(
      RequestOf(GroupNormName(groups), NormKind::kLayer, options), input,
      groups, channels, output, plan);
}

inline Status RunNormOnce(const Status& prepared, const NormPlan& plan,
                          const TensorView& input,
                          const MutableTensorView& output,
                          const NormOptions& options, const Context& context) {
  const auto data = [](const auto* view) {
    return view != nullptr ? view->data() : nullptr;
  };
  return RunOnce(prepared, kNormExecutor, plan,
                 {{input.data(), data(options.scale), data(options.bias),
                   data(options.residual)},
                  {output.data(), data(options.sum), data(options.mean),
                   data(options.inverse_deviation)}},
                 context);
}

}  // namespace internal

// Normalises each line over `axes`. The input and the output have any float
// dtypes, and may be one tensor. The scale and the bias broadcast to the input.
// A statistic has InferReduceShape's shape, with or without the axes. 0 / 0
// gives 0. InvalidArgument if an axis is out of range or repeated, if a tensor
// does not broadcast, or if epsilon is negative.
//
//   Norm(NormKind::kRms, {x, {128, 576}}, {-1}, {y, {128, 576}}, {1e-6,
//   &weights})
inline Status Norm(NormKind kind, const TensorView& input, const Axes& axes,
                   const MutableTensorView& output,
                   const NormOptions& options = {},
                   const Context& context = {}) {
  internal::NormPlan plan;
  return internal::RunNormOnce(
      internal::PrepareNorm(kind, input, axes, output, options, plan), plan,
      input, output, options, context);
}

inline Result<Plan> PlanNorm(NormKind kind, const TensorSpec& input,
                             const Axes& axes, const TensorSpec& output,
                             const NormOptions& options = {}) {
  internal::NormPlan plan;
  return internal::MakePlan(
      internal::PrepareNorm(kind, input, axes, output, options, plan),
      internal::kNormExecutor, plan);
}

inline Status LayerNorm(const TensorView& input, const Axes& axes,
                        const MutableTensorView& output,
                        const NormOptions& options = {},
                        const Context& context = {}) {
  return Norm(NormKind::kLayer, input, axes, output, options, context);
}

inline Status RmsNorm(const TensorView& input, const Axes& axes,
                      const MutableTensorView& output,
                      const NormOptions& options = {},
                      const Context& context = {}) {
  return Norm(NormKind::kRms, input, axes, output, options, context);
}

// As `groups`, makes GroupNorm an InstanceNorm.
inline constexpr std::optional<int64_t> kEachChannel = std::nullopt;

// A LayerNorm of each group of adjacent channels, over all the axes but the
// batch. The scale and the bias are vectors, with a value for each channel or
// for each group. A statistic has the shape [batch, groups].
//
//   GroupNorm({x, {2, 320, 64, 64}}, 32, Channels::kFirst, {y, {2, 320, 64,
//   64}})
inline Status GroupNorm(const TensorView& input, std::optional<int64_t> groups,
                        Channels channels, const MutableTensorView& output,
                        const NormOptions& options = {},
                        const Context& context = {}) {
  internal::NormPlan plan;
  return internal::RunNormOnce(
      internal::PrepareGroupNorm(input, groups, channels, output, options,
                                 plan),
      plan, input, output, options, context);
}

inline Result<Plan> PlanGroupNorm(const TensorSpec& input,
                                  std::optional<int64_t> groups,
                                  Channels channels, const TensorSpec& output,
                                  const NormOptions& options = {}) {
  internal::NormPlan plan;
  return internal::MakePlan(internal::PrepareGroupNorm(input, groups, channels,
                                                       output, options, plan),
                            internal::kNormExecutor, plan);
}

inline Status InstanceNorm(const TensorView& input, Channels channels,
                           const MutableTensorView& output,
                           const NormOptions& options = {},
                           const Context& context = {}) {
  return GroupNorm(input, kEachChannel, channels, output, options, context);
}

}  // namespace axial

#endif  // AXIAL_OPS_NORM_H_
