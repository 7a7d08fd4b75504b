#include "axial/bindings/python/call_key.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "axial/bindings/python/numpy_api.h"

namespace axial::python {

std::vector<nb::object> CallKey::Identified() const {
  std::vector<nb::object> objects;
  objects.reserve(identified_count_);
  for (size_t i = 0; i < identified_count_; ++i)
    objects.push_back(nb::borrow(identified_[i]));
  return objects;
}

// Every value adds a word, so this also ends a list that holds itself.
bool CallKey::Append(uint64_t word) {
  if (size_ == words_.size()) return false;
  words_[size_++] = word;
  hash_ = (hash_ + word) * 0x9E3779B97F4A7C15;
  return true;
}

bool CallKey::ReadIdentity(nb::handle object) {
  if (identified_count_ == identified_.size()) return false;
  identified_[identified_count_++] = object.ptr();
  return Append('@', 0) && Append(reinterpret_cast<uintptr_t>(object.ptr()));
}

bool CallKey::ReadText(char tag, const char* text, Py_ssize_t size) {
  if (text == nullptr) PyErr_Clear();
  bool fits = text != nullptr && Append(tag, size);
  for (Py_ssize_t done = 0; fits && done < size; done += sizeof(uint64_t)) {
    uint64_t word = 0;
    std::memcpy(&word, text + done,
                std::min<size_t>(sizeof(word), size - done));
    fits = Append(word);
  }
  return fits;
}

bool CallKey::ReadArray(PyObject* value) {
  PyArrayObject* const array = AsArray(value);
  if (array_count_ == kMostArrays || !PyArray_ISNOTSWAPPED(array) ||
      !PyArray_ISALIGNED(array)) {
    return false;
  }
  arrays_[array_count_++] = Py_NewRef(value);
  const size_t first =
      std::find(arrays().begin(), arrays().end(), value) - arrays().begin();
  const int rank = PyArray_NDIM(array);
  bool fits = Append(PyArray_ISWRITEABLE(array) ? 'w' : 'r',
                     rank * kMostArrays + first);
  for (int axis = 0; axis < rank; ++axis) {
    fits = fits && Append(PyArray_DIM(array, axis)) &&
           Append(PyArray_STRIDE(array, axis));
  }
  // Each array that was unpickled has a dtype object of its own.
  PyArray_Descr* const dtype = PyArray_DESCR(array);
  const bool has_number = PyTypeNum_ISNUMBER(dtype->type_num) &&
                          PyDataType_METADATA(dtype) == nullptr;
  return fits &&
         (has_number ? Append('d', dtype->type_num)
                     : ReadIdentity(reinterpret_cast<PyObject*>(dtype)));
}

bool CallKey::Read(nb::handle handle) {
  PyObject* const value = handle.ptr();
  if (PyArray_CheckExact(value)) return ReadArray(value);
  if (PyLong_CheckExact(value)) {
    int overflow = 0;
    const int64_t number = PyLong_AsLongLongAndOverflow(value, &overflow);
    return overflow == 0 && Append('i', 0) && Append(number);
  }
  if (value == Py_None) return Append('n', 0);
  if (PyBool_Check(value)) return Append('?', value == Py_True);
  if (PyUnicode_CheckExact(value)) {
    Py_ssize_t size = 0;
    const char* const text = PyUnicode_AsUTF8AndSize(value, &size);
    return ReadText('s', text, size);
  }
  if (PyFloat_CheckExact(value)) {
    const double number = PyFloat_AsDouble(value);
    return ReadText('f', reinterpret_cast<const char*>(&number),
                    sizeof(number));
  }
  if (PyBytes_CheckExact(value))
    return ReadText('b', PyBytes_AsString(value), PyBytes_Size(value));
  if (PyDict_CheckExact(value)) {
    bool fits = Append('{', PyDict_Size(value));
    Py_ssize_t position = 0;
    PyObject* name = nullptr;
    PyObject* item = nullptr;
    while (fits && PyDict_Next(value, &position, &name, &item) != 0)
      fits = Read(name) && Read(item);
    return fits;
  }
  if (const bool is_list = PyList_CheckExact(value);
      is_list || PyTuple_CheckExact(value)) {
    const Py_ssize_t size = Py_SIZE(value);
    bool fits = Append(is_list ? '[' : '(', size);
    for (Py_ssize_t i = 0; fits && i < size; ++i)
      fits = Read((is_list ? PyList_GetItem : PyTuple_GetItem)(value, i));
    return fits;
  }
  // A class that Python code defines can change the dtype that it stands for.
  const bool is_fixed =
      PyType_Check(value)
          ? (PyType_GetFlags(reinterpret_cast<PyTypeObject*>(value)) &
             Py_TPFLAGS_HEAPTYPE) == 0
          : PyArray_DescrCheck(value);
  return is_fixed && ReadIdentity(value);
}

}  // namespace axial::python
