// Recognises a call that has been made before.
#ifndef AXIAL_BINDINGS_PYTHON_CALL_KEY_H_
#define AXIAL_BINDINGS_PYTHON_CALL_KEY_H_

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "axial/bindings/python/errors.h"

namespace axial::python {

// All that some arguments say, except their arrays' addresses and elements.
// Making one runs no Python code.
class CallKey {
 public:
  struct SeenArray {
    nb::object owner;
    const char* data;
    // Its elements if it is dense, and otherwise null.
    std::string_view dense_bytes;
  };

  explicit CallKey(std::initializer_list<nb::handle> arguments);

  // False unless the arguments are few, and are NumPy arrays at distinct
  // addresses, or built-in scalars, strings, lists, tuples and dicts.
  bool is_complete() const { return is_complete_; }
  const std::string& bytes() const { return bytes_; }
  // In the order in which they stand in the arguments.
  const std::vector<SeenArray>& arrays() const { return arrays_; }

 private:
  bool Add(PyObject* value);
  bool AddArray(PyObject* value);
  bool AddText(char tag, const char* text, Py_ssize_t size);
  template <typename Number>
  bool AddNumber(char tag, Number number);

  std::string bytes_;
  std::vector<SeenArray> arrays_;
  bool is_complete_ = true;
};

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_CALL_KEY_H_
