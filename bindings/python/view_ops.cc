// Binds the ops that only change a shape.
#include <cstdint>

#include "axial/bindings/python/arguments.h"
#include "axial/bindings/python/array.h"
#include "axial/bindings/python/call.h"
#include "axial/bindings/python/module.h"
#include "axial/ops/flatten.h"
#include "axial/ops/reshape.h"
#include "axial/ops/reshape_copy.h"
#include "axial/ops/shape/reshape.h"
#include "axial/ops/squeeze.h"
#include "axial/ops/unsqueeze.h"

namespace axial::python {
namespace {

nb::object CallUnsqueeze(nb::handle x, nb::handle axes) {
  const Argument argument{"Unsqueeze", "x"};
  const nb::object array = ToNumpy(argument, x);
  const Shape list = ToInts({argument.op, "axes"}, axes);
  return ViewOf(array,
                ValueOrRaise(Unsqueeze(ByteLayout(argument, array), list)));
}

nb::object CallSqueeze(nb::handle x, nb::handle axes) {
  const Argument argument{"Squeeze", "x"};
  const nb::object array = ToNumpy(argument, x);
  const AxesArgument list({argument.op, "axes"}, axes);
  return ViewOf(
      array, ValueOrRaise(Squeeze(ByteLayout(argument, array), list.axes())));
}

// Returns `view` of `array`, or where no strides can express that, a copy in
// the shape `infer(the input's)`.
template <typename Infer>
nb::object ViewOrCopy(const Argument& argument, nb::handle array,
                      const Result<MutableTensorView>& view,
                      const Infer& infer) {
  if (view.status().code() != StatusCode::kFailedPrecondition) {
    return ViewOf(array, ValueOrRaise(view));
  }
  const Array input = Array::Input(argument, array);
  const Array output = Array::Empty(input.numpy_dtype(),
                                    ValueOrRaise(infer(input.view().shape())));
  RunOp(nullptr, input, output, [&](const Context& context) {
    return ReshapeCopy(input.view(), output.view(), context);
  });
  return output.object();
}

nb::object CallReshape(nb::handle x, nb::handle shape) {
  const Argument argument{"Reshape", "x"};
  const nb::object array = ToNumpy(argument, x);
  const Shape target = ToInts({argument.op, "shape"}, shape);
  return ViewOrCopy(
      argument, array, Reshape(ByteLayout(argument, array), target),
      [&](const Shape& input) { return InferReshapeShape(input, target); });
}

nb::object CallFlatten(nb::handle x, nb::handle axis) {
  const Argument argument{"Flatten", "x"};
  const nb::object array = ToNumpy(argument, x);
  const int64_t cut = ToInt({argument.op, "axis"}, axis);
  return ViewOrCopy(
      argument, array, Flatten(ByteLayout(argument, array), cut),
      [&](const Shape& input) { return InferFlattenShape(input, cut); });
}

}  // namespace

void DefineViewOps(nb::module_& module) {
  Define(module, "unsqueeze", CallUnsqueeze);
  Define(module, "squeeze", CallSqueeze);
  Define(module, "reshape", CallReshape);
  Define(module, "flatten", CallFlatten);
}

}  // namespace axial::python
