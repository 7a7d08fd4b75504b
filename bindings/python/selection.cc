// Binds TopK and Sample.
#include <cstdint>
#include <optional>
#include <type_traits>

#include "axial/bindings/python/arguments.h"
#include "axial/bindings/python/call.h"
#include "axial/bindings/python/module.h"
#include "axial/bindings/python/threads.h"
#include "axial/ops/sample.h"
#include "axial/ops/topk.h"

namespace axial::python {
namespace {

using internal::kSample;
using internal::kTopK;

nb::object CallTopK(nb::handle x, nb::handle k, nb::handle axis,
                    nb::handle largest, nb::handle dtype, nb::handle out,
                    nb::handle threads) {
  const Array input = NumericInput({kTopK, "x"}, x);
  const int64_t count = ToInt({kTopK, "k"}, k);
  const int64_t along = ToInt({kTopK, "axis"}, axis);
  const TopKOptions options = {ToFlag({kTopK, "largest"}, largest)};
  const auto pool = PoolFor(kTopK, threads);
  nb::object given[] = {nb::none(), nb::none()};
  if (!out.is_none()) {
    if (!PyTuple_Check(out.ptr()) || nb::len(out) != 2)
      RefuseType({kTopK, "out"}, out, "a tuple of two arrays");
    given[0] = out[0];
    given[1] = out[1];
  }
  const Shape shape =
      ValueOrRaise(InferTopKShape(input.view().shape(), count, along));
  const Array values =
      OutputFor({kTopK, "out[0]"}, given[0], input.numpy_dtype(), shape);
  const Array indices =
      OutputFor({kTopK, "out[1]"}, given[1],
                ResultDType(kTopK, dtype, DType::kInt64), shape);
  RunOp(pool.get(), input, values, [&](const Context& context) {
    return TopK(input.view(), count, along, values.view(), indices.view(),
                options, context);
  });
  return nb::make_tuple(ToReturn(given[0], values),
                        ToReturn(given[1], indices));
}

// A number or an array. None leaves `option` as it is. The result keeps the
// array alive.
template <typename T>
std::optional<Array> ReadOption(const char* name, nb::handle value,
                                PerRow<T>& option) {
  const Argument argument = {kSample, name};
  if (value.is_none()) return std::nullopt;
  if (nb::hasattr(value, "__dlpack__")) {
    Array array = NumericInput(argument, value);
    option = array.view();
    return array;
  }
  if constexpr (std::is_integral_v<T>) {
    option = ToInt(argument, value);
  } else {
    const double number = PyFloat_AsDouble(value.ptr());
    if (PyErr_Occurred() != nullptr || PyBool_Check(value.ptr())) {
      PyErr_Clear();
      RefuseType(argument, value, "a float or an array");
    }
    option = number;
  }
  return std::nullopt;
}

nb::object CallSample(nb::handle logits, nb::handle uniform,
                      nb::handle temperature, nb::handle top_k,
                      nb::handle top_p, nb::handle min_p, nb::handle out,
                      nb::handle threads) {
  const Array input = NumericInput({kSample, "logits"}, logits);
  const double number =
      PyFloat_Check(uniform.ptr()) ? PyFloat_AsDouble(uniform.ptr()) : 0;
  std::optional<Array> random;
  if (!PyFloat_Check(uniform.ptr()))
    random = NumericInput({kSample, "uniform"}, uniform);
  SampleOptions options;
  const std::optional<Array> held[] = {
      ReadOption("temperature", temperature, options.temperature),
      ReadOption("top_k", top_k, options.top_k),
      ReadOption("top_p", top_p, options.top_p),
      ReadOption("min_p", min_p, options.min_p)};
  const auto pool = PoolFor(kSample, threads);
  const Array tokens = OutputFor(
      {kSample, "out"}, out, ResultDType(kSample, nb::none(), DType::kInt64),
      ValueOrRaise(InferSampleShape(input.view().shape())));
  RunOp(pool.get(), input, tokens, [&](const Context& context) {
    return Sample(input.view(),
                  random ? TensorView(random->view()) : TensorView(&number, {}),
                  tokens.view(), options, context);
  });
  return ToReturn(out, tokens);
}

}  // namespace

void DefineSelection(nb::module_& module) {
  Define(module, "topk", CallTopK);
  Define(module, "sample", CallSample);
}

}  // namespace axial::python
