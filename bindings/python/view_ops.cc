// Binds the ops that only change a shape.
#include "axial/bindings/python/arguments.h"
#include "axial/bindings/python/array.h"
#include "axial/bindings/python/module.h"
#include "axial/bindings/python/threads.h"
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

nb::object CallReshape(nb::handle x, nb::handle shape) {
  const Argument argument{"Reshape", "x"};
  const nb::object array = ToNumpy(argument, x);
  const Shape target = ToInts({argument.op, "shape"}, shape);
  const auto view = Reshape(ByteLayout(argument, array), target);
  if (view.status().code() != StatusCode::kFailedPrecondition) {
    return ViewOf(array, ValueOrRaise(view));
  }
  const Array input = Array::Input(argument, array);
  const Array output = Array::Empty(
      input.numpy_dtype(),
      ValueOrRaise(InferReshapeShape(input.view().shape(), target)));
  RunWithoutGil(nullptr, [&](const Context& context) {
    return ReshapeCopy(input.view(), output.view(), context);
  });
  return output.object();
}

}  // namespace

void DefineViewOps(nb::module_& module) {
  const auto any = nb::arg().none();
  module.def("unsqueeze", CallUnsqueeze, any, any);
  module.def("squeeze", CallSqueeze, any, any);
  module.def("reshape", CallReshape, any, any);
}

}  // namespace axial::python
