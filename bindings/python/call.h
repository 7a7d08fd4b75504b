// What the ops that write an output share. The Python files name the
// parameters.
#ifndef AXIAL_BINDINGS_PYTHON_CALL_H_
#define AXIAL_BINDINGS_PYTHON_CALL_H_

#include <cstddef>
#include <string_view>
#include <utility>

#include "axial/bindings/python/array.h"
#include "axial/bindings/python/errors.h"
#include "axial/bindings/python/threads.h"
#include "axial/ops/addresses.h"
#include "axial/ops/context.h"
#include "axial/ops/options.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"

namespace axial::python {

// Refuses a dtype that no op computes in, while its name is still known.
Array NumericInput(const Argument& argument, nb::handle value);

// Returns `out`, or a new array if it is None. The op checks the shape.
Array OutputFor(const Argument& argument, nb::handle out,
                nb::handle numpy_dtype, const Shape& shape);

// The numpy.dtype that `dtype=` asks for; None asks for `standard`.
nb::object ResultDType(std::string_view op, nb::handle dtype, DType standard);

nb::object ToReturn(nb::handle out, const Array& output);
// The same, but a new result of rank 0 becomes a scalar, as in NumPy.
nb::object ToReturnOrScalar(nb::handle out, const Array& output);

// Calls `body(const Context&)`, and raises its Status.
template <typename Body>
void RunOp(ParallelFor* pool, const Array& input, const Array& output,
           const Body& body) {
  if (IsSmall(input.view().shape()) && IsSmall(output.view().shape())) {
    RaiseIfError(body(Context{pool}));
  } else {
    RunWithoutGil(pool, body);
  }
}

Ties ToTies(std::string_view op, nb::handle last);
KeepDims ToKeepDims(std::string_view op, nb::handle keepdims);

// The place among `names` of a str.
size_t ToChoice(const Argument& argument, nb::handle value,
                internal::List<std::string_view> names);

template <typename Function, size_t... kEach>
void Define(nb::module_& module, const char* name, Function function,
            std::index_sequence<kEach...> /*arguments*/) {
  module.def(name, function, (static_cast<void>(kEach), nb::arg().none())...);
}

// Binds a function of handles, any of which may be None.
template <typename... Handles>
void Define(nb::module_& module, const char* name,
            nb::object (*function)(Handles...)) {
  Define(module, name, function, std::index_sequence_for<Handles...>());
}

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_CALL_H_
