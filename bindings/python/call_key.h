// Recognises a call that has been made before.
#ifndef AXIAL_BINDINGS_PYTHON_CALL_KEY_H_
#define AXIAL_BINDINGS_PYTHON_CALL_KEY_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "axial/bindings/python/errors.h"
#include "axial/ops/addresses.h"

namespace axial::python {

// All that some arguments say, except their arrays' addresses and elements.
// Making one neither allocates nor runs Python code.
class CallKey {
 public:
  static constexpr size_t kMostArrays = 64;

  // NOLINTNEXTLINE(modernize-use-equals-default): that could clear the words.
  CallKey() {}
  CallKey(const CallKey&) = delete;
  CallKey& operator=(const CallKey&) = delete;
  ~CallKey() {
    for (PyObject* const array : arrays()) Py_DECREF(array);
  }

  void Add(nb::handle value) { is_complete_ = is_complete_ && Read(value); }
  // For an object that is equal only to itself, and never changes.
  void AddIdentity(nb::handle object) {
    is_complete_ = is_complete_ && ReadIdentity(object);
  }

  // False unless the values are few, and are plain NumPy arrays, dtypes, or
  // built-in classes, scalars, strings, lists, tuples and dicts.
  bool is_complete() const { return is_complete_; }
  std::string_view bytes() const {
    return {reinterpret_cast<const char*>(words_.data()),
            size_ * sizeof(uint64_t)};
  }
  uint64_t hash() const { return hash_; }
  // Whoever keeps the bytes must keep these alive, since they stand in them by
  // their addresses.
  std::vector<nb::object> Identified() const;

  // In the order in which they were added. The key keeps them alive, and its
  // bytes say which are one object.
  internal::List<PyObject*> arrays() const {
    return {arrays_.data(), array_count_};
  }

 private:
  // Each returns false if the key cannot hold the value.
  bool Read(nb::handle handle);
  bool ReadIdentity(nb::handle object);
  bool ReadArray(PyObject* value);
  bool ReadText(char tag, const char* text, Py_ssize_t size);
  bool Append(char tag, uint64_t count) { return Append(count << 8 | tag); }
  bool Append(uint64_t word);

  // Not cleared, which would be a good part of a small call's time.
  std::array<uint64_t, 512> words_;
  std::array<PyObject*, 2 * kMostArrays> identified_;
  std::array<PyObject*, kMostArrays> arrays_;
  size_t size_ = 0;
  size_t identified_count_ = 0;
  size_t array_count_ = 0;
  uint64_t hash_ = 0;
  bool is_complete_ = true;
};

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_CALL_KEY_H_
