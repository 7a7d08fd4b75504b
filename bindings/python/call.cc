#include "axial/bindings/python/call.h"

#include <algorithm>
#include <string>

#include "axial/bindings/python/arguments.h"
#include "axial/bindings/python/dtypes.h"

namespace axial::python {
namespace {

// For "x dtype" and its like.
std::string DTypeOf(const Argument& argument) {
  return std::string(argument.name) + " dtype";
}

}  // namespace

Array NumericInput(const Argument& argument, nb::handle value) {
  Array input = Array::Input(argument, value);
  if (input.view().dtype() > DType::kComplex128) {
    Refuse(PyExc_TypeError, {argument.op, DTypeOf(argument)},
           input.numpy_dtype(),
           "bool, an integer, float16, bfloat16, float32, float64, complex64 "
           "or complex128");
  }
  return input;
}

Array OutputFor(const Argument& argument, nb::handle out,
                nb::handle numpy_dtype, const Shape& shape) {
  if (out.is_none()) return Array::Empty(numpy_dtype, shape);
  Array output = Array::Output(argument, out);
  if (!output.numpy_dtype().is(numpy_dtype) &&
      !output.numpy_dtype().equal(numpy_dtype)) {
    Refuse(PyExc_ValueError, {argument.op, DTypeOf(argument)},
           output.numpy_dtype(),
           nb::str("the result's dtype, {}").format(numpy_dtype).c_str());
  }
  return output;
}

nb::object ResultDType(std::string_view op, nb::handle dtype, DType standard) {
  return ToNumpyDType(dtype.is_none() ? standard
                                      : ToNumericDType({op, "dtype"}, dtype));
}

nb::object ToReturn(nb::handle out, const Array& output) {
  return out.is_none() ? output.object() : nb::borrow(out);
}

nb::object ToReturnOrScalar(nb::handle out, const Array& output) {
  return out.is_none() ? output.ArrayOrScalar() : nb::borrow(out);
}

Ties ToTies(std::string_view op, nb::handle last) {
  return ToFlag({op, "last"}, last) ? Ties::kLast : Ties::kFirst;
}

KeepDims ToKeepDims(std::string_view op, nb::handle keepdims) {
  return ToFlag({op, "keepdims"}, keepdims) ? KeepDims::kYes : KeepDims::kNo;
}

size_t ToChoice(const Argument& argument, nb::handle value,
                internal::List<std::string_view> names) {
  if (!PyUnicode_Check(value.ptr())) RefuseType(argument, value, "a str");
  Py_ssize_t size = 0;
  const char* const text = PyUnicode_AsUTF8AndSize(value.ptr(), &size);
  if (text == nullptr) throw nb::python_error();
  const auto* const found =
      std::find(names.begin(), names.end(), std::string_view(text, size));
  if (found != names.end()) return found - names.begin();
  internal::Message valid = internal::Concat("one of ");
  valid.AppendList(names);
  Refuse(PyExc_ValueError, argument, nb::repr(value), valid.view());
}

}  // namespace axial::python
