#include "axial/bindings/python/call_key.h"

#include <cstddef>
#include <cstdint>

#include "axial/bindings/python/numpy_api.h"

namespace axial::python {
namespace {

// Every value adds to the key, so this also ends a list that holds itself.
constexpr size_t kMostBytes = 1000;

}  // namespace

CallKey::CallKey(std::initializer_list<nb::handle> arguments) {
  bytes_.reserve(kMostBytes);
  for (const nb::handle argument : arguments)
    is_complete_ = is_complete_ && Add(argument.ptr());
}

template <typename Number>
bool CallKey::AddNumber(char tag, Number number) {
  bytes_.push_back(tag);
  bytes_.append(reinterpret_cast<const char*>(&number), sizeof(number));
  return bytes_.size() <= kMostBytes;
}

bool CallKey::AddText(char tag, const char* text, Py_ssize_t size) {
  if (text == nullptr) PyErr_Clear();
  if (text == nullptr || static_cast<size_t>(size) > kMostBytes) return false;
  const bool fits = AddNumber(tag, size);
  bytes_.append(text, size);
  return fits;
}

bool CallKey::AddArray(PyObject* value) {
  auto* const array = reinterpret_cast<PyArrayObject*>(value);
  // A number identifies only these types.
  const int type = PyArray_TYPE(array);
  if (!PyTypeNum_ISNUMBER(type) && !PyTypeNum_ISUSERDEF(type)) return false;
  if (!PyArray_ISNOTSWAPPED(array) || !PyArray_ISALIGNED(array)) return false;
  const char* const data = PyArray_BYTES(array);
  for (const SeenArray& earlier : arrays_) {
    if (earlier.data == data) return false;
  }
  arrays_.push_back({nb::borrow(value), data, {}});
  if (PyArray_IS_C_CONTIGUOUS(array))
    arrays_.back().dense_bytes = std::string_view(data, PyArray_NBYTES(array));
  for (int axis = 0; axis < PyArray_NDIM(array); ++axis) {
    AddNumber('e', PyArray_DIM(array, axis));
    AddNumber('/', PyArray_STRIDE(array, axis));
  }
  return AddNumber('a', type);
}

bool CallKey::Add(PyObject* value) {
  if (PyArray_CheckExact(value)) return AddArray(value);
  if (PyUnicode_CheckExact(value)) {
    Py_ssize_t size = 0;
    const char* const text = PyUnicode_AsUTF8AndSize(value, &size);
    return AddText('s', text, size);
  }
  if (PyLong_CheckExact(value)) {
    int overflow = 0;
    const int64_t number = PyLong_AsLongLongAndOverflow(value, &overflow);
    return overflow == 0 && AddNumber('i', number);
  }
  if (value == Py_None) return AddNumber('n', false);
  if (PyBool_Check(value)) return AddNumber('?', value == Py_True);
  if (PyFloat_CheckExact(value)) return AddNumber('f', PyFloat_AsDouble(value));
  if (PyBytes_CheckExact(value))
    return AddText('b', PyBytes_AsString(value), PyBytes_Size(value));
  if (PyDict_CheckExact(value)) {
    bool complete = AddNumber('{', PyDict_Size(value));
    Py_ssize_t position = 0;
    PyObject* name = nullptr;
    PyObject* item = nullptr;
    while (complete && PyDict_Next(value, &position, &name, &item) != 0)
      complete = Add(name) && Add(item);
    return complete;
  }
  const bool is_list = PyList_CheckExact(value);
  if (!is_list && !PyTuple_CheckExact(value)) return false;
  const Py_ssize_t size = is_list ? PyList_Size(value) : PyTuple_Size(value);
  bool complete = AddNumber(is_list ? '[' : '(', size);
  for (Py_ssize_t i = 0; complete && i < size; ++i)
    complete = Add((is_list ? PyList_GetItem : PyTuple_GetItem)(value, i));
  return complete;
}

}  // namespace axial::python
