#include "axial/bindings/python/errors.h"

#include <string_view>

namespace axial::python {

void Raise(const Status& error) {
  PyErr_SetObject(error.code() == StatusCode::kResourceExhausted
                      ? PyExc_MemoryError
                      : PyExc_ValueError,
                  ToStr(error.message()).ptr());
  throw nb::python_error();
}

void Refuse(PyObject* type, const Argument& argument, nb::handle actual,
            std::string_view valid) {
  const nb::str message = nb::str("{}: {} is {}, but must be {}")
                              .format(ToStr(argument.op), ToStr(argument.name),
                                      actual, ToStr(valid));
  PyErr_SetObject(type, message.ptr());
  throw nb::python_error();
}

void RefuseType(const Argument& argument, nb::handle value,
                std::string_view valid) {
  Refuse(PyExc_TypeError, argument,
         nb::str("of type {}").format(nb::inst_name(value)), valid);
}

}  // namespace axial::python
