// Binds Softmax, the norms and Variance.
#include <optional>
#include <string_view>

#include "axial/bindings/python/arguments.h"
#include "axial/bindings/python/call.h"
#include "axial/bindings/python/dtypes.h"
#include "axial/bindings/python/kept_plans.h"
#include "axial/bindings/python/module.h"
#include "axial/bindings/python/threads.h"
#include "axial/ops/norm.h"
#include "axial/ops/softmax.h"
#include "axial/ops/variance.h"

namespace axial::python {
namespace {

double ToFloat(const Argument& argument, nb::handle value) {
  const double number =
      PyBool_Check(value.ptr()) ? 0 : PyFloat_AsDouble(value.ptr());
  if (PyBool_Check(value.ptr()) ||
      (number == -1 && PyErr_Occurred() != nullptr)) {
    PyErr_Clear();
    RefuseType(argument, value, "a float");
  }
  return number;
}

// An array argument that may be None.
class OptionalInput {
 public:
  OptionalInput(const Argument& argument, nb::handle value) {
    if (value.is_none()) return;
    array_.emplace(NumericInput(argument, value));
    view_.emplace(array_->view());
  }

  const TensorView* view() const { return view_ ? &*view_ : nullptr; }

 private:
  std::optional<Array> array_;
  std::optional<TensorView> view_;
};

template <bool kLog>
nb::object CallSoftmax(nb::handle x, nb::handle axis, nb::handle scale,
                       nb::handle mask, nb::handle dtype, nb::handle out,
                       nb::handle threads) {
  constexpr std::string_view kOp = internal::SoftmaxName(kLog);
  const Array input = NumericInput({kOp, "x"}, x);
  const AxesArgument over({kOp, "axis"}, axis);
  const OptionalInput masking({kOp, "mask"}, mask);
  const SoftmaxOptions options = {ToFloat({kOp, "scale"}, scale),
                                  masking.view()};
  const auto pool = PoolFor(kOp, threads);
  const Array output = OutputFor({kOp, "out"}, out,
                                 ResultDType(kOp, dtype, input.view().dtype()),
                                 input.view().shape());
  OfferPlan(pool.get(), {&input}, output, [&] {
    return internal::PlanAnySoftmax(kLog, input.view(), over.axes(),
                                    output.view(), options);
  });
  RunOp(pool.get(), input, output, [&](const Context& context) {
    return (kLog ? LogSoftmax : Softmax)(input.view(), over.axes(),
                                         output.view(), options, context);
  });
  return ToReturn(out, output);
}

// The arguments that every norm has, or may have.
struct NormArguments {
  nb::handle x, out, threads;
  nb::handle epsilon = Py_None, scale = Py_None, bias = Py_None;
  nb::handle residual = Py_None, sum_out = Py_None;
};

// Calls `run(input, output, options, context)`.
template <typename Run>
nb::object CallAnyNorm(std::string_view op, const NormArguments& given,
                       const Run& run) {
  const Array input = NumericInput({op, "x"}, given.x);
  const OptionalInput scale({op, "scale"}, given.scale),
      bias({op, "bias"}, given.bias);
  const OptionalInput residual({op, "residual"}, given.residual);
  NormOptions options = {std::nullopt, scale.view(), bias.view(),
                         residual.view()};
  if (!given.epsilon.is_none())
    options.epsilon = ToFloat({op, "epsilon"}, given.epsilon);
  std::optional<Array> sum;
  if (!given.sum_out.is_none())
    options.sum =
        &sum.emplace(Array::Output({op, "sum_out"}, given.sum_out)).view();
  const auto pool = PoolFor(op, given.threads);
  const Array output = OutputFor({op, "out"}, given.out, input.numpy_dtype(),
                                 input.view().shape());
  RunOp(pool.get(), input, output, [&](const Context& context) {
    return run(input.view(), output.view(), options, context);
  });
  return ToReturn(given.out, output);
}

nb::object CallNormOver(NormKind kind, nb::handle axis,
                        const NormArguments& given) {
  const std::string_view op = internal::OpName(kind);
  const AxesArgument over({op, "axis"}, axis);
  return CallAnyNorm(
      op, given,
      [&](const TensorView& input, const MutableTensorView& output,
          const NormOptions& options, const Context& context) {
        return Norm(kind, input, over.axes(), output, options, context);
      });
}

template <NormKind kKind>
nb::object CallNorm(nb::handle x, nb::handle axis, nb::handle scale,
                    nb::handle bias, nb::handle residual, nb::handle epsilon,
                    nb::handle sum_out, nb::handle out, nb::handle threads) {
  return CallNormOver(
      kKind, axis, {x, out, threads, epsilon, scale, bias, residual, sum_out});
}

nb::object CallLpNormalize(nb::handle x, nb::handle axis, nb::handle p,
                           nb::handle out, nb::handle threads) {
  const Argument argument = {"LpNormalize", "p"};
  const double order = ToFloat(argument, p);
  if (order != 1 && order != 2) Refuse(PyExc_ValueError, argument, p, "1 or 2");
  return CallNormOver(order == 1 ? NormKind::kL1 : NormKind::kL2, axis,
                      {x, out, threads});
}

template <bool kGrouped>
nb::object CallGroupNorm(nb::handle x, nb::handle groups, nb::handle scale,
                         nb::handle bias, nb::handle epsilon,
                         nb::handle channels_last, nb::handle out,
                         nb::handle threads) {
  std::optional<int64_t> count = kEachChannel;
  if (kGrouped) count = ToInt({"GroupNorm", "groups"}, groups);
  const std::string_view op = internal::GroupNormName(count);
  const auto channels =
      static_cast<Channels>(ToFlag({op, "channels_last"}, channels_last));
  return CallAnyNorm(
      op, {x, out, threads, epsilon, scale, bias},
      [&](const TensorView& input, const MutableTensorView& output,
          const NormOptions& options, const Context& context) {
        return GroupNorm(input, count, channels, output, options, context);
      });
}

template <internal::LineValue kValue>
nb::object CallVariance(nb::handle x, nb::handle axis, nb::handle correction,
                        nb::handle keepdims, nb::handle out,
                        nb::handle threads) {
  constexpr std::string_view kOp = internal::VarianceName(kValue);
  const Array input = NumericInput({kOp, "x"}, FromArrayLike(x));
  const Shape& shape = input.view().shape();
  const AxesArgument over({kOp, "axis"}, axis);
  const VarianceOptions options = {ToFloat({kOp, "correction"}, correction),
                                   ToKeepDims(kOp, keepdims)};
  const auto pool = PoolFor(kOp, threads);
  const internal::AxisSet reduced = ToNumpyAxes(kOp, over, shape);
  const DType dtype = input.view().dtype();
  const Array output = OutputFor(
      {kOp, "out"}, out,
      ToNumpyDType(internal::IsFloat(dtype) ? dtype : DType::kFloat64),
      internal::ReducedShape(shape, reduced, options.keep_dims));
  OfferPlan(pool.get(), {&input}, output, [&] {
    return internal::PlanAnyVariance(kValue, input.view(), over.axes(),
                                     output.view(), options);
  });
  RunOp(pool.get(), input, output, [&](const Context& context) {
    return internal::AnyVariance(kValue, input.view(), over.axes(),
                                 output.view(), options, context);
  });
  return ToReturnOrScalar(out, output);
}

}  // namespace

void DefineNormalize(nb::module_& module) {
  Define(module, "softmax", CallSoftmax<false>);
  Define(module, "log_softmax", CallSoftmax<true>);
  Define(module, "layer_norm", CallNorm<NormKind::kLayer>);
  Define(module, "rms_norm", CallNorm<NormKind::kRms>);
  Define(module, "lp_normalize", CallLpNormalize);
  Define(module, "group_norm", CallGroupNorm<true>);
  Define(module, "instance_norm", CallGroupNorm<false>);
  Define(module, "var", CallVariance<internal::LineValue::kVariance>);
  Define(module, "std", CallVariance<internal::LineValue::kDeviation>);
}

}  // namespace axial::python
