// The C API's Softmax, norms and Variance.
#include <string_view>

#include "axial/bindings/c/call.h"
#include "axial/bindings/c/execution.h"
#include "axial/c_api.h"
#include "axial/ops/norm.h"
#include "axial/ops/softmax.h"
#include "axial/ops/variance.h"

namespace {

using axial::Axes;
using axial::Context;
using axial::MutableTensorView;
using axial::NormKind;
using axial::TensorView;
using axial::internal::CCall;
using axial::internal::LineValue;

// CCall finds the name of a kind by its type.
enum class NormChoice : uint8_t { kLast = AXIAL_L2_NORMALIZE };
enum class SoftmaxKind : uint8_t { kPlain, kLog };
enum class VarianceKind : uint8_t { kVariance, kDeviation };

constexpr LineValue ValueOf(VarianceKind kind) {
  return kind == VarianceKind::kVariance ? LineValue::kVariance
                                         : LineValue::kDeviation;
}
constexpr std::string_view OpName(NormChoice kind) {
  return axial::internal::OpName(static_cast<NormKind>(kind));
}
constexpr std::string_view OpName(SoftmaxKind kind) {
  return axial::internal::SoftmaxName(kind == SoftmaxKind::kLog);
}
constexpr std::string_view OpName(VarianceKind kind) {
  return axial::internal::VarianceName(ValueOf(kind));
}

constexpr axial_flags kVarianceFlags = AXIAL_ALL_AXES | AXIAL_KEEP_DIMS;

// Reads a tensor into `view`, and returns that or null.
template <typename View>
const View* ReadOptional(CCall& call, std::string_view argument,
                         const DLTensor* tensor, View& view) {
  if (tensor == nullptr) return nullptr;
  view = call.ReadTensor(argument, tensor);
  return &view;
}

class NormArguments {
 public:
  NormArguments(CCall& call, double epsilon, const axial_norm_tensors* others) {
    const axial_norm_tensors given =
        others != nullptr ? *others : axial_norm_tensors{};
    options_ = {epsilon,
                ReadOptional(call, "scale", given.scale, inputs_[0]),
                ReadOptional(call, "bias", given.bias, inputs_[1]),
                ReadOptional(call, "residual", given.residual, inputs_[2]),
                ReadOptional(call, "sum", given.sum, outputs_[0]),
                ReadOptional(call, "mean", given.mean, outputs_[1]),
                ReadOptional(call, "inverse_deviation", given.inverse_deviation,
                             outputs_[2])};
  }

  const axial::NormOptions& options() const { return options_; }

 private:
  TensorView inputs_[3];
  MutableTensorView outputs_[3];
  axial::NormOptions options_;
};

axial::Channels ChannelsOf(const CCall& call) {
  return call.Has(AXIAL_CHANNELS_LAST) ? axial::Channels::kLast
                                       : axial::Channels::kFirst;
}

}  // namespace

axial_status axial_infer_normalize(const DLTensor* input, const int64_t* axes,
                                   size_t count, axial_flags flags,
                                   axial_tensor* output, axial_error* error) {
  CCall call("Normalize", input, flags, AXIAL_ALL_AXES);
  const Axes over = call.ReadAxes("axes", axes, count);
  const axial::DType dtype = call.input().dtype();
  call.Check(axial::internal::CheckFloatDType(call.op(), "input", dtype));
  call.WriteInferred(axial::InferNormalizeShape(call.input().shape(), over),
                     dtype, output);
  return call.Finish(error);
}

axial_status axial_softmax(int kind, const DLTensor* input,
                           const DLTensor* mask, const int64_t* axes,
                           size_t count, axial_flags flags, double scale,
                           const DLTensor* output, const axial_context* context,
                           axial_error* error) {
  CCall call("Softmax", kind, SoftmaxKind::kLog, input, flags, AXIAL_ALL_AXES);
  TensorView masking;
  const axial::SoftmaxOptions options = {
      scale, ReadOptional(call, "mask", mask, masking)};
  const Axes over = call.ReadAxes("axes", axes, count);
  const MutableTensorView result = call.ReadTensor("output", output);
  return RunOnce(call, context, error, [&](const Context& lent) {
    return axial::internal::AnySoftmax(kind == AXIAL_LOG_SOFTMAX, call.input(),
                                       over, result, options, lent);
  });
}

axial_status axial_plan_softmax(int kind, const DLTensor* input,
                                const DLTensor* mask, const int64_t* axes,
                                size_t count, axial_flags flags, double scale,
                                const DLTensor* output, axial_plan* plan,
                                size_t plan_size, axial_error* error) {
  CCall call("Softmax", kind, SoftmaxKind::kLog, input, flags, AXIAL_ALL_AXES);
  TensorView masking;
  const axial::SoftmaxOptions options = {
      scale, ReadOptional(call, "mask", mask, masking)};
  const Axes over = call.ReadAxes("axes", axes, count);
  const MutableTensorView result = call.ReadTensor("output", output);
  return StorePlan(
      call,
      axial::internal::PlanAnySoftmax(kind == AXIAL_LOG_SOFTMAX, call.input(),
                                      over, result, options),
      plan, plan_size, error);
}

axial_status axial_norm(int kind, const DLTensor* input, const int64_t* axes,
                        size_t count, axial_flags flags, double epsilon,
                        const axial_norm_tensors* others,
                        const DLTensor* output, const axial_context* context,
                        axial_error* error) {
  CCall call("Norm", kind, NormChoice::kLast, input, flags, AXIAL_ALL_AXES);
  const Axes over = call.ReadAxes("axes", axes, count);
  const NormArguments given(call, epsilon, others);
  const MutableTensorView result = call.ReadTensor("output", output);
  return RunOnce(call, context, error, [&](const Context& lent) {
    return axial::Norm(static_cast<NormKind>(kind), call.input(), over, result,
                       given.options(), lent);
  });
}

axial_status axial_plan_norm(int kind, const DLTensor* input,
                             const int64_t* axes, size_t count,
                             axial_flags flags, double epsilon,
                             const axial_norm_tensors* others,
                             const DLTensor* output, axial_plan* plan,
                             size_t plan_size, axial_error* error) {
  CCall call("Norm", kind, NormChoice::kLast, input, flags, AXIAL_ALL_AXES);
  const Axes over = call.ReadAxes("axes", axes, count);
  const NormArguments given(call, epsilon, others);
  const MutableTensorView result = call.ReadTensor("output", output);
  return StorePlan(call,
                   axial::PlanNorm(static_cast<NormKind>(kind), call.input(),
                                   over, result, given.options()),
                   plan, plan_size, error);
}

axial_status axial_group_norm(const DLTensor* input, int64_t groups,
                              axial_flags flags, double epsilon,
                              const axial_norm_tensors* others,
                              const DLTensor* output,
                              const axial_context* context,
                              axial_error* error) {
  CCall call("GroupNorm", input, flags, AXIAL_CHANNELS_LAST);
  const NormArguments given(call, epsilon, others);
  const MutableTensorView result = call.ReadTensor("output", output);
  return RunOnce(call, context, error, [&](const Context& lent) {
    return axial::GroupNorm(call.input(), groups, ChannelsOf(call), result,
                            given.options(), lent);
  });
}

axial_status axial_plan_group_norm(const DLTensor* input, int64_t groups,
                                   axial_flags flags, double epsilon,
                                   const axial_norm_tensors* others,
                                   const DLTensor* output, axial_plan* plan,
                                   size_t plan_size, axial_error* error) {
  CCall call("GroupNorm", input, flags, AXIAL_CHANNELS_LAST);
  const NormArguments given(call, epsilon, others);
  const MutableTensorView result = call.ReadTensor("output", output);
  return StorePlan(call,
                   axial::PlanGroupNorm(call.input(), groups, ChannelsOf(call),
                                        result, given.options()),
                   plan, plan_size, error);
}

axial_status axial_instance_norm(const DLTensor* input, axial_flags flags,
                                 double epsilon,
                                 const axial_norm_tensors* others,
                                 const DLTensor* output,
                                 const axial_context* context,
                                 axial_error* error) {
  CCall call("InstanceNorm", input, flags, AXIAL_CHANNELS_LAST);
  const NormArguments given(call, epsilon, others);
  const MutableTensorView result = call.ReadTensor("output", output);
  return RunOnce(call, context, error, [&](const Context& lent) {
    return axial::InstanceNorm(call.input(), ChannelsOf(call), result,
                               given.options(), lent);
  });
}

axial_status axial_plan_instance_norm(const DLTensor* input, axial_flags flags,
                                      double epsilon,
                                      const axial_norm_tensors* others,
                                      const DLTensor* output, axial_plan* plan,
                                      size_t plan_size, axial_error* error) {
  CCall call("InstanceNorm", input, flags, AXIAL_CHANNELS_LAST);
  const NormArguments given(call, epsilon, others);
  const MutableTensorView result = call.ReadTensor("output", output);
  return StorePlan(
      call,
      axial::PlanGroupNorm(call.input(), axial::kEachChannel, ChannelsOf(call),
                           result, given.options()),
      plan, plan_size, error);
}

axial_status axial_infer_variance(const DLTensor* input, const int64_t* axes,
                                  size_t count, axial_flags flags,
                                  axial_tensor* output, axial_error* error) {
  CCall call("Variance", input, flags, kVarianceFlags);
  const axial::Shape& shape = call.input().shape();
  const axial::DType dtype = call.input().dtype();
  axial::internal::AxisSet reduced = 0;
  call.Check(axial::internal::CollectReducedAxes(
      call.op(), call.ReadAxes("axes", axes, count), shape, reduced));
  call.Check(axial::internal::CheckRealDType(call.op(), "input", dtype));
  call.WriteInferred(
      axial::internal::ReducedShape(shape, reduced, call.keep_dims()),
      axial::internal::IsFloat(dtype) ? dtype : axial::DType::kFloat64, output);
  return call.Finish(error);
}

axial_status axial_variance(int kind, const DLTensor* input,
                            const int64_t* axes, size_t count,
                            axial_flags flags, double correction,
                            const DLTensor* output,
                            const axial_context* context, axial_error* error) {
  CCall call("Variance", kind, VarianceKind::kDeviation, input, flags,
             kVarianceFlags);
  const Axes over = call.ReadAxes("axes", axes, count);
  const MutableTensorView result = call.ReadTensor("output", output);
  return RunOnce(call, context, error, [&](const Context& lent) {
    return axial::internal::AnyVariance(
        ValueOf(static_cast<VarianceKind>(kind)), call.input(), over, result,
        {correction, call.keep_dims()}, lent);
  });
}

axial_status axial_plan_variance(int kind, const DLTensor* input,
                                 const int64_t* axes, size_t count,
                                 axial_flags flags, double correction,
                                 const DLTensor* output, axial_plan* plan,
                                 size_t plan_size, axial_error* error) {
  CCall call("Variance", kind, VarianceKind::kDeviation, input, flags,
             kVarianceFlags);
  const Axes over = call.ReadAxes("axes", axes, count);
  const MutableTensorView result = call.ReadTensor("output", output);
  return StorePlan(call,
                   axial::internal::PlanAnyVariance(
                       ValueOf(static_cast<VarianceKind>(kind)), call.input(),
                       over, result, {correction, call.keep_dims()}),
                   plan, plan_size, error);
}
