#include "axial/bindings/python/arguments.h"

#include <cstdint>

#include "axial/bindings/python/numpy_api.h"

namespace axial::python {
namespace {

int64_t ReadInt(const Argument& argument, nb::handle value, const char* valid) {
  if (PyBool_Check(value.ptr())) RefuseType(argument, value, valid);
  const nb::object index = PyLong_CheckExact(value.ptr())
                               ? nb::borrow(value)
                               : nb::steal(PyNumber_Index(value.ptr()));
  if (!index.is_valid()) {
    if (!PyErr_ExceptionMatches(PyExc_TypeError)) throw nb::python_error();
    PyErr_Clear();
    RefuseType(argument, value, valid);
  }
  int overflow = 0;
  const int64_t result = PyLong_AsLongLongAndOverflow(index.ptr(), &overflow);
  if (overflow != 0) {
    Refuse(PyExc_ValueError, argument, value, "in [-2^63, 2^63 - 1]");
  }
  return result;
}

}  // namespace

// Arrays and tensors of any rank have __index__, so ask for a length instead.
bool IsSequence(nb::handle value) {
  if (PyLong_CheckExact(value.ptr())) return false;
  if (PyUnicode_Check(value.ptr()) || PyBytes_Check(value.ptr())) return false;
  if (PySequence_Check(value.ptr()) == 0) return false;
  if (PySequence_Size(value.ptr()) >= 0) return true;
  PyErr_Clear();
  return false;
}

int64_t ToInt(const Argument& argument, nb::handle value) {
  return ReadInt(argument, value, "an int");
}

bool ToFlag(const Argument& argument, nb::handle value) {
  if (PyBool_Check(value.ptr())) return value.ptr() == Py_True;
  if (PyArray_IsScalar(value.ptr(), Bool)) return PyObject_IsTrue(value.ptr());
  const int64_t number = ReadInt(argument, value, "a bool");
  if (number != 0 && number != 1) {
    Refuse(PyExc_ValueError, argument, value, "a bool, 0 or 1");
  }
  return number == 1;
}

Axis ToAxis(const Argument& argument, nb::handle value) {
  if (value.is_none()) return kFlatten;
  return ReadInt(argument, value, "an int or None");
}

Shape ToInts(const Argument& argument, nb::handle value) {
  constexpr const char* kValid = "an int or a sequence of ints";
  if (!IsSequence(value)) return {ReadInt(argument, value, kValid)};
  const Py_ssize_t size = PySequence_Size(value.ptr());
  if (size > kMaxRank) {
    Raise(internal::Invalid(argument.op, argument.name, " has ", size,
                            " entries, but must have at most ", kMaxRank));
  }
  Shape list;
  for (Py_ssize_t i = 0; i < size; ++i) {
    const nb::object item = StealOrRaise(PySequence_GetItem(value.ptr(), i));
    list.push_back(ReadInt(argument, item, kValid));
  }
  return list;
}

internal::AxisSet ToNumpyAxes(std::string_view op, const AxesArgument& axes,
                              const Shape& shape) {
  if (axes.axes().all()) return internal::EveryAxis(shape.rank());
  for (const int64_t axis : axes.axes().list()) {
    if (internal::InRange(axis, shape.rank())) continue;
    const nb::object type =
        nb::module_::import_("numpy.exceptions").attr("AxisError");
    PyErr_SetObject(type.ptr(), type(axis, shape.rank(), ToStr(op)).ptr());
    throw nb::python_error();
  }
  internal::AxisSet set = 0;
  RaiseIfError(internal::CollectAxes(op, "axis", axes.axes().list(),
                                     shape.rank(), shape, set));
  return set;
}

}  // namespace axial::python
