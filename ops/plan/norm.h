// Plans the norms, Variance and StandardDeviation.
#ifndef AXIAL_OPS_PLAN_NORM_H_
#define AXIAL_OPS_PLAN_NORM_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "axial/ops/plan/built.h"
#include "axial/ops/plan/normalize.h"
#include "axial/ops/plan/normalize_layout.h"
#include "axial/ops/plan/number.h"
#include "axial/ops/shape/normalize.h"

namespace axial::internal {

struct NormPlan : NormalizePlan {
  Statistic statistic = Statistic::kMoments;
  double epsilon = 0;
  // Of the statistic's sum.
  double divisor = 1;
  // What the two outputs with a value for each line hold.
  LineValue line_values[2] = {LineValue::kMean, LineValue::kInverseDeviation};
  // A line whose sum is outside these bounds is taken again, in other units.
  double least_sum = 0;
  double greatest_sum = 0;
};

// What a norm is besides its input, its lines and its output.
struct NormRequest {
  std::string_view op;
  Statistic statistic;
  // Whether the sum is divided by the line's length.
  bool averages;
  double epsilon;
  const TensorSpec* scale = nullptr;
  const TensorSpec* bias = nullptr;
  const TensorSpec* residual = nullptr;
  const TensorSpec* sum = nullptr;
  const TensorSpec* mean = nullptr;
  const TensorSpec* inverse_deviation = nullptr;
};

// Above the least sum, what underflow takes from the terms is negligible. So is
// the whole of a smaller sum beside a larger epsilon.
inline void BoundSums(NormPlan& plan) {
  const bool wide = plan.accumulator == DType::kFloat64;
  if (plan.epsilon < (wide ? 0x1p-700 : 0x1p-60))
    plan.least_sum = wide ? 0x1p-800 : 0x1p-80;
  plan.greatest_sum = wide ? 0x1p1000 : 0x1p120;
}

inline Status CheckNormOptions(const NormRequest& request,
                               const TensorSpec& input) {
  const std::string_view op = request.op;
  if (!(request.epsilon >= 0 && std::isfinite(request.epsilon))) {
    return Invalid(op, "epsilon is ", Number{request.epsilon},
                   ", but must be finite and at least 0");
  }
  for (const auto& [name, spec] :
       {std::pair("input", &input),
        {"scale", request.scale},
        {"bias", request.bias},
        {"mean", request.mean},
        {"inverse_deviation", request.inverse_deviation}}) {
    if (spec == nullptr) continue;
    AXIAL_RETURN_IF_ERROR(CheckFloatDType(op, name, spec->dtype()));
  }
  for (const auto& [name, spec] :
       {std::pair("residual", request.residual), {"sum", request.sum}}) {
    if (spec == nullptr || spec->dtype() == input.dtype()) continue;
    return Invalid(op, name, " dtype is ", spec->dtype(),
                   ", but must be the input's dtype, ", input.dtype());
  }
  if (request.sum != nullptr && request.residual == nullptr)
    return Invalid(op, "sum is given, but must be null without a residual");
  if (request.mean != nullptr && request.statistic != Statistic::kMoments)
    return Invalid(op,
                   "mean is given, but must be null: this op takes none out");
  return {};
}

inline Status AddNormInputs(const NormRequest& request, const TensorSpec& input,
                            NormPlan& plan) {
  Operands& operands = plan.operands;
  operands.Begin(request.op);
  AXIAL_RETURN_IF_ERROR(operands.AddInput("input", input));
  AXIAL_RETURN_IF_ERROR(operands.AddOptionalInput("scale", request.scale));
  AXIAL_RETURN_IF_ERROR(operands.AddOptionalInput("bias", request.bias));
  AXIAL_RETURN_IF_ERROR(
      operands.AddOptionalInput("residual", request.residual));
  AXIAL_RETURN_IF_ERROR(CheckNormOptions(request, input));
  if (request.residual == nullptr) return {};
  return CheckBroadcast(request.op, "residual", request.residual->shape(),
                        input.shape());
}

// `shape_of(spec)` is the shape that a statistic must have.
template <typename ShapeOf>
Status AddNormOutputs(const NormRequest& request, const TensorSpec& input,
                      const TensorSpec& output, const ShapeOf& shape_of,
                      NormPlan& plan) {
  Operands& operands = plan.operands;
  AXIAL_RETURN_IF_ERROR(CheckFloatDType(request.op, "output", output.dtype()));
  AXIAL_RETURN_IF_ERROR(CheckBuilt(request.op, input, output));
  for (const auto& [name, spec] :
       {std::pair("scale", request.scale),
        {"bias", request.bias},
        {"residual", request.residual},
        {"mean", request.mean},
        {"inverse_deviation", request.inverse_deviation}}) {
    AXIAL_RETURN_IF_ERROR(CheckBuilt(request.op, name, spec));
  }
  AXIAL_RETURN_IF_ERROR(operands.AddOutput("output", output, input.shape()));
  AXIAL_RETURN_IF_ERROR(
      operands.AddOptionalOutput("sum", request.sum, input.shape()));
  for (const auto& [name, spec] :
       {std::pair("mean", request.mean),
        {"inverse_deviation", request.inverse_deviation}}) {
    AXIAL_RETURN_IF_ERROR(operands.AddOptionalOutput(
        name, spec, spec != nullptr ? shape_of(*spec) : input.shape()));
  }
  operands.AllowInPlace(0, 0, HaveOneLayout(input, output));
  if (request.sum != nullptr) {
    operands.AllowInPlace(1, 3,
                          request.residual->shape() == input.shape() &&
                              HaveOneLayout(*request.residual, *request.sum));
  }
  return {};
}

// For a plan whose length is set.
inline NormalizeLoops DescribeNorm(const NormRequest& request,
                                   const TensorSpec& input,
                                   const TensorSpec& output, NormPlan& plan) {
  plan.statistic = request.statistic;
  plan.epsilon = request.epsilon;
  plan.divisor = request.averages ? static_cast<double>(plan.length) : 1;
  plan.accumulator = std::max({input.dtype(), output.dtype(), DType::kFloat32});
  plan.prepares = request.residual != nullptr;
  plan.rounds = plan.prepares && input.dtype() != plan.accumulator;
  plan.has_whole_kernel = request.statistic != Statistic::kMagnitudes;
  plan.folded = 1 << kInput | 1 << kAddend;
  BoundSums(plan);
  NormalizeLoops loops(plan);
  loops.Set(kInput, 0, &input);
  loops.Set(kScaleOperand, 1, request.scale);
  loops.Set(kBiasOperand, 2, request.bias);
  loops.Set(kAddend, 3, request.residual);
  loops.Set(kOutput, 0, &output);
  loops.Set(kStoredSum, 1, request.sum);
  loops.Set(kFirstLineValue, 2, request.mean);
  loops.Set(kSecondLineValue, 3, request.inverse_deviation);
  return loops;
}

inline Status PrepareNorm(const NormRequest& request, const TensorSpec& input,
                          const Axes& axes, const TensorSpec& output,
                          NormPlan& plan) {
  const Shape& shape = input.shape();
  AXIAL_RETURN_IF_ERROR(AddNormInputs(request, input, plan));
  AxisSet along = 0;
  AXIAL_RETURN_IF_ERROR(CollectReducedAxes(request.op, axes, shape, along));
  for (const auto& [name, spec] :
       {std::pair("scale", request.scale), {"bias", request.bias}}) {
    if (spec == nullptr) continue;
    AXIAL_RETURN_IF_ERROR(
        CheckBroadcast(request.op, name, spec->shape(), shape));
  }
  const auto shape_of = [&](const TensorSpec& statistic) {
    return ReducedShape(
        shape, along, static_cast<KeepDims>(statistic.rank() == input.rank()));
  };
  AXIAL_RETURN_IF_ERROR(AddNormOutputs(request, input, output, shape_of, plan));
  if (plan.operands.writes_nothing()) return {};
  plan.length = LineLength(shape, along);
  DescribeNorm(request, input, output, plan).AddEveryAxis(along);
  LayOutLines(plan);
  return {};
}

// The channels are two loops: within a group, and across the groups.
inline void AddGroupLoops(int channel_axis, int64_t groups, int64_t each,
                          NormalizeLoops& loops) {
  const Shape& shape = loops.spec(kInput)->shape();
  for (int axis = shape.rank() - 1; axis >= 0; --axis) {
    NormalizeLoop loop = {shape[axis], loops.StridesAlong(axis, kScaleOperand)};
    if (axis == channel_axis) {
      NormalizeLoop within = {each, loop.stride};
      loop = {groups, loop.stride * (groups > 1 ? each : 0)};
      for (const int i : {kScaleOperand, kBiasOperand}) {
        const TensorSpec* const spec = loops.spec(i);
        if (spec == nullptr || each == 0) continue;
        const bool by_channel = spec->shape()[0] == shape[axis];
        within.stride[i] = by_channel ? ByteStride(*spec, 0) : 0;
        if (groups > 1)
          loop.stride[i] = ByteStride(*spec, 0) * (by_channel ? each : 1);
      }
      loops.Add(within, /*along=*/true);
    }
    const bool across = axis == 0 || axis == channel_axis;
    for (const int i : {kFirstLineValue, kSecondLineValue}) {
      if (across && loops.spec(i) != nullptr)
        loop.stride[i] = ByteStride(*loops.spec(i), axis == 0 ? 0 : 1);
    }
    loops.Add(loop, !across);
  }
}

// With no `groups`, each channel is one.
inline Status PrepareGroupNorm(const NormRequest& request,
                               const TensorSpec& input,
                               std::optional<int64_t> groups, Channels channels,
                               const TensorSpec& output, NormPlan& plan) {
  const Shape& shape = input.shape();
  AXIAL_RETURN_IF_ERROR(AddNormInputs(request, input, plan));
  AXIAL_RETURN_IF_ERROR(CheckGroups(request.op, shape, groups, channels));
  const int axis = ChannelAxis(channels, input.rank());
  const int64_t count = groups.value_or(shape[axis]);
  for (const auto& [name, spec] :
       {std::pair("scale", request.scale), {"bias", request.bias}}) {
    if (spec == nullptr || spec->shape() == Shape{shape[axis]} ||
        spec->shape() == Shape{count})
      continue;
    return Invalid(request.op, name, " shape is ", spec->shape(),
                   ", but must be [", shape[axis],
                   "], with a value for each channel",
                   groups ? ", or have one for each group" : "");
  }
  const auto shape_of = [&](const TensorSpec&) {
    return Shape{shape[0], count};
  };
  AXIAL_RETURN_IF_ERROR(AddNormOutputs(request, input, output, shape_of, plan));
  if (plan.operands.writes_nothing()) return {};
  const int64_t each = shape[axis] / count;
  plan.length = each * LineLength(shape, ~(AxisSet{1} | AxisSet{1} << axis));
  NormalizeLoops loops = DescribeNorm(request, input, output, plan);
  AddGroupLoops(axis, count, each, loops);
  LayOutLines(plan);
  return {};
}

constexpr std::string_view VarianceName(LineValue value) {
  return value == LineValue::kVariance ? "Variance" : "StandardDeviation";
}

// `value` is kVariance or kDeviation.
inline Status PrepareVariance(LineValue value, const TensorSpec& input,
                              const Axes& axes, const TensorSpec& output,
                              double correction, KeepDims keep_dims,
                              NormPlan& plan) {
  const std::string_view op = VarianceName(value);
  plan.operands.Begin(op);
  AXIAL_RETURN_IF_ERROR(plan.operands.AddInput("input", input));
  AxisSet along = 0;
  AXIAL_RETURN_IF_ERROR(CollectReducedAxes(op, axes, input.shape(), along));
  AXIAL_RETURN_IF_ERROR(CheckRealDType(op, "input", input.dtype()));
  AXIAL_RETURN_IF_ERROR(CheckFloatDType(op, "output", output.dtype()));
  AXIAL_RETURN_IF_ERROR(CheckBuilt(op, input, output));
  if (!std::isfinite(correction))
    return Invalid(op, "correction is ", Number{correction},
                   ", but must be finite");
  AXIAL_RETURN_IF_ERROR(plan.operands.AddOutput(
      "output", output, ReducedShape(input.shape(), along, keep_dims)));
  if (plan.operands.writes_nothing()) return {};

  const bool long_integers =
      IsInteger(input.dtype()) && SizeOf(input.dtype()) >= 4;
  plan.accumulator =
      long_integers
          ? DType::kFloat64
          : std::max({input.dtype(), output.dtype(), DType::kFloat32});
  plan.length = LineLength(input.shape(), along);
  plan.divisor = std::max(static_cast<double>(plan.length) - correction, 0.0);
  plan.line_values[0] = value;
  BoundSums(plan);
  NormalizeLoops loops(plan);
  loops.Set(kInput, 0, &input);
  loops.Set(kFirstLineValue, 0, &output);
  loops.AddEveryAxis(along);
  LayOutLines(plan);
  return {};
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_NORM_H_
