#include "axial/bindings/python/kept_plans.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>
#include <utility>
#include <vector>

#include "axial/bindings/python/numpy_api.h"
#include "axial/bindings/python/result_memory.h"
#include "axial/bindings/python/threads.h"
#include "axial/runtime/platform/aligned_memory.h"

namespace axial::python {
namespace {

constexpr int kSetBits = 6;
constexpr int kPlansPerSet = 4;

PyArrayObject* AsArray(PyObject* array) {
  return reinterpret_cast<PyArrayObject*>(array);
}

size_t CountKeywords(const RawArguments& arguments) {
  return arguments.keywords != nullptr ? Py_SIZE(arguments.keywords) : 0;
}

// The function, the layout of its array, and the addresses of the other
// arguments. Those tell their values while a kept plan holds them alive.
class Key {
 public:
  // False unless the first argument is an aligned ndarray, and all fits.
  bool Read(uintptr_t id, const RawArguments& arguments) {
    if (arguments.positional == 0 || !PyArray_CheckExact(arguments.values[0]))
      return false;
    PyArrayObject* const array = AsArray(arguments.values[0]);
    const size_t rank = PyArray_NDIM(array);
    const size_t keywords = CountKeywords(arguments);
    const size_t count = arguments.positional + keywords;
    if (4 + 2 * rank + count + keywords > words_.size() ||
        !PyArray_ISALIGNED(array)) {
      return false;
    }
    Add(id);
    Add(rank);
    Add(keywords);
    Add(PyArray_DESCR(array));
    for (size_t axis = 0; axis < rank; ++axis) {
      Add(PyArray_DIMS(array)[axis]);
      Add(PyArray_STRIDES(array)[axis]);
    }
    for (size_t i = 1; i < count; ++i) Add(arguments.values[i]);
    for (size_t i = 0; i < keywords; ++i)
      Add(PyTuple_GetItem(arguments.keywords, static_cast<Py_ssize_t>(i)));
    return true;
  }

  uint64_t hash() const { return hash_; }
  bool operator==(const Key& other) const {
    return size_ == other.size_ &&
           std::equal(words_.begin(), words_.begin() + size_,
                      other.words_.begin());
  }

 private:
  void Add(const void* object) { Add(reinterpret_cast<uintptr_t>(object)); }
  void Add(uintptr_t word) {
    words_[size_++] = word;
    hash_ = (hash_ + word) * 0x9E3779B97F4A7C15;
  }

  // Not cleared, which would be a good part of a call's time.
  std::array<uintptr_t, 32> words_;
  size_t size_ = 0;
  uint64_t hash_ = 0;
};

struct KeptPlan {
  Key key;
  // What the key has the addresses of.
  std::vector<nb::object> held;
  nb::object result_dtype;
  Shape result_shape;
  bool gives_scalar = false;
  bool is_small = false;
  size_t scratch_size = 0;
  Plan plan;
};

// The keys whose hashes start alike. Guarded by the GIL.
struct Set {
  struct Slot {
    uint64_t hash = 0;
    // Null until the hash comes again, so that a call that never does costs
    // little. A running call shares it.
    std::shared_ptr<const KeptPlan> kept;
  };
  Slot slots[kPlansPerSet];
  int oldest = 0;
};

Set& SetOf(uint64_t hash) {
  // Never destroyed, since its objects need the interpreter.
  static auto* const sets = new Set[1 << kSetBits];
  return sets[hash >> (64 - kSetBits)];
}

// Where the op of the innermost call on this thread leaves its plan.
struct Request {
  PyObject* input = nullptr;
  std::shared_ptr<KeptPlan> answer;
};
thread_local Request* request = nullptr;

bool IsConstant(PyObject* value) {
  if (PyTuple_CheckExact(value)) {
    const auto items = nb::borrow<nb::tuple>(value);
    for (const nb::handle item : items) {
      if (!PyLong_CheckExact(item.ptr())) return false;
    }
    return true;
  }
  // A class that Python code defines can change the dtype that it stands for.
  if (PyType_Check(value)) {
    return (PyType_GetFlags(reinterpret_cast<PyTypeObject*>(value)) &
            Py_TPFLAGS_HEAPTYPE) == 0;
  }
  return value == Py_None || PyBool_Check(value) || PyLong_CheckExact(value) ||
         PyFloat_CheckExact(value) || PyUnicode_CheckExact(value) ||
         PyArray_DescrCheck(value);
}

PyObject* Run(const KeptPlan& kept, PyObject* input) {
  const std::unique_ptr<void, void (*)(void*)> scratch(
      kept.scratch_size > 0 ? internal::AllocateAligned(
                                  Plan::scratch_alignment(), kept.scratch_size)
                            : nullptr,
      internal::FreeAligned);
  if (kept.scratch_size > 0 && scratch == nullptr) throw std::bad_alloc();
  nb::object result = NewArray(kept.result_dtype, kept.result_shape);
  const void* const from = PyArray_DATA(AsArray(input));
  void* const to = PyArray_DATA(AsArray(result.ptr()));
  RaiseIfError([&] {
    std::optional<nb::gil_scoped_release> release;
    if (!kept.is_small) release.emplace();
    return kept.plan.Run(from, to, {nullptr, scratch.get(), kept.scratch_size});
  }());
  PyObject* const array = result.release().ptr();
  return kept.gives_scalar ? PyArray_Return(AsArray(array)) : array;
}

PyObject* Call(PyObject* function, const RawArguments& arguments,
               Request* asked) {
  Request* const outer = std::exchange(request, asked);
  PyObject* const result = PyObject_Vectorcall(
      function, arguments.values, arguments.positional, arguments.keywords);
  request = outer;
  return result;
}

PyObject* CallAndKeep(PyObject* function, const RawArguments& arguments,
                      const Key& key, Set::Slot& slot) {
  PyObject* const* const others = arguments.values + 1;
  PyObject* const* const end =
      arguments.values + arguments.positional + CountKeywords(arguments);
  if (!std::all_of(others, end, IsConstant))
    return Call(function, arguments, nullptr);
  Request asked = {arguments.values[0], nullptr};
  std::vector<nb::object> held = {nb::borrow(arguments.keywords),
                                  nb::borrow(reinterpret_cast<PyObject*>(
                                      PyArray_DESCR(AsArray(asked.input))))};
  for (PyObject* const* other = others; other != end; ++other)
    held.push_back(nb::borrow(*other));
  PyObject* const result = Call(function, arguments, &asked);
  if (result == nullptr || asked.answer == nullptr) return result;
  asked.answer->key = key;
  asked.answer->held = std::move(held);
  asked.answer->gives_scalar = !PyArray_Check(result);
  slot = {key.hash(), std::move(asked.answer)};
  return result;
}

PyObject* Dispatch(uintptr_t id, PyObject* function,
                   const RawArguments& arguments) {
  Key key;
  if (!key.Read(id, arguments)) return Call(function, arguments, nullptr);
  Set& set = SetOf(key.hash());
  for (Set::Slot& slot : set.slots) {
    if (slot.hash != key.hash()) continue;
    const std::shared_ptr<const KeptPlan> kept = slot.kept;
    return kept != nullptr && kept->key == key
               ? Run(*kept, arguments.values[0])
               : CallAndKeep(function, arguments, key, slot);
  }
  set.oldest = (set.oldest + 1) % kPlansPerSet;
  set.slots[set.oldest] = {key.hash(), nullptr};
  return Call(function, arguments, nullptr);
}

}  // namespace

PyObject* CallKeepingPlan(uintptr_t id, PyObject* function,
                          const RawArguments& arguments) {
  try {
    return Dispatch(id, function, arguments);
  } catch (nb::python_error& error) {
    error.restore();
    return nullptr;
  } catch (const std::bad_alloc&) {
    return PyErr_NoMemory();
  }
}

// An input that was copied or cast first is another object.
bool WantsPlanFor(const Array& input) {
  return request != nullptr && request->input == input.object().ptr();
}

void KeepPlan(const Result<Plan>& plan, const Array& output) {
  if (!plan.ok()) return;
  const auto kept = std::make_shared<KeptPlan>();
  kept->result_dtype = nb::borrow(output.numpy_dtype());
  kept->result_shape = output.view().shape();
  kept->is_small =
      PyArray_SIZE(AsArray(request->input)) <= kMostSmallElements &&
      IsSmall(kept->result_shape);
  kept->scratch_size = plan->scratch_size();
  kept->plan = *plan;
  request->answer = kept;
}

}  // namespace axial::python
