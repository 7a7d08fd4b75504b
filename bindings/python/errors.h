// Turns statuses and bad arguments into Python exceptions.
#ifndef AXIAL_BINDINGS_PYTHON_ERRORS_H_
#define AXIAL_BINDINGS_PYTHON_ERRORS_H_

#include <nanobind/nanobind.h>

#include <string_view>

#include "axial/ops/status.h"

namespace axial::python {

namespace nb = nanobind;

// Names an argument in errors.
struct Argument {
  std::string_view op;
  std::string_view name;
};

inline nb::str ToStr(std::string_view text) {
  return nb::str(text.data(), text.size());
}

// Raises MemoryError for kResourceExhausted, and otherwise ValueError.
[[noreturn]] void Raise(const Status& error);

// Raises `type` with "op: name is `actual`, but must be `valid`".
[[noreturn]] void Refuse(PyObject* type, const Argument& argument,
                         nb::handle actual, std::string_view valid);

// Raises TypeError, naming the type of `value`.
[[noreturn]] void RefuseType(const Argument& argument, nb::handle value,
                             std::string_view valid);

inline void RaiseIfError(const Status& status) {
  if (!status.ok()) Raise(status);
}

template <typename T>
const T& ValueOrRaise(const Result<T>& result) {
  RaiseIfError(result.status());
  return *result;
}

// Owns a new reference from the C API, or raises the error that it has set.
inline nb::object StealOrRaise(PyObject* object) {
  if (object == nullptr) throw nb::python_error();
  return nb::steal(object);
}

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_ERRORS_H_
