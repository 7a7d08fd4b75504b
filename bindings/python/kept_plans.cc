#include "axial/bindings/python/kept_plans.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "axial/bindings/python/call_key.h"
#include "axial/bindings/python/numpy_api.h"
#include "axial/bindings/python/result_memory.h"
#include "axial/bindings/python/threads.h"
#include "axial/runtime/platform/aligned_memory.h"

namespace axial::python {
namespace {

constexpr int kSetBits = 6;
constexpr int kPlansPerSet = 4;

void ReadKey(const RawArguments& arguments, CallKey& key) {
  const size_t keywords =
      arguments.keywords != nullptr ? Py_SIZE(arguments.keywords) : 0;
  for (size_t i = 0; i < arguments.positional + keywords; ++i)
    key.Add(arguments.values[i]);
  for (size_t i = 0; i < keywords; ++i) {
    key.AddIdentity(
        PyTuple_GetItem(arguments.keywords, static_cast<Py_ssize_t>(i)));
  }
}

struct KeptPlan {
  uintptr_t function = 0;
  std::string key;
  std::vector<nb::object> identified;
  // Places among the key's arrays. Without an output, each call makes one.
  std::vector<size_t> inputs;
  std::optional<size_t> output;
  nb::object result_dtype;
  Shape result_shape;
  bool gives_scalar = false;
  bool is_small = true;
  size_t scratch_size = 0;
  std::vector<int64_t> storage;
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
  const RawArguments& arguments;
  const CallKey& key;
  std::shared_ptr<KeptPlan> answer = nullptr;
};
thread_local Request* request = nullptr;

// Returns null if the plan refuses, which it does before it writes anything.
nb::object Run(const KeptPlan& kept, const CallKey& key) {
  const std::unique_ptr<void, void (*)(void*)> scratch(
      kept.scratch_size > 0 ? internal::AllocateAligned(
                                  Plan::scratch_alignment(), kept.scratch_size)
                            : nullptr,
      internal::FreeAligned);
  if (kept.scratch_size > 0 && scratch == nullptr) throw std::bad_alloc();
  const void* from[CallKey::kMostArrays];
  for (size_t i = 0; i < kept.inputs.size(); ++i)
    from[i] = PyArray_DATA(AsArray(key.arrays()[kept.inputs[i]]));
  nb::object result = kept.output
                          ? nb::borrow(key.arrays()[*kept.output])
                          : NewArray(kept.result_dtype, kept.result_shape);
  void* const to = PyArray_DATA(AsArray(result));
  const bool ran = [&] {
    std::optional<nb::gil_scoped_release> release;
    if (!kept.is_small) release.emplace();
    return kept.plan
        .RunWith({from, kept.inputs.size()}, {to},
                 {nullptr, scratch.get(), kept.scratch_size})
        .ok();
  }();
  if (!ran) return {};
  if (!kept.gives_scalar) return result;
  return StealOrRaise(PyArray_Return(AsArray(result.release())));
}

PyObject* Call(PyObject* function, const RawArguments& arguments,
               Request* asked) {
  Request* const outer = std::exchange(request, asked);
  PyObject* const result = PyObject_Vectorcall(
      function, arguments.values, arguments.positional, arguments.keywords);
  request = outer;
  return result;
}

PyObject* Dispatch(uintptr_t id, PyObject* function,
                   const RawArguments& arguments) {
  CallKey key;
  ReadKey(arguments, key);
  if (!key.is_complete()) return Call(function, arguments, nullptr);
  const uint64_t hash = key.hash() + id * 0x9E3779B97F4A7C15;
  Set& set = SetOf(hash);
  for (Set::Slot& slot : set.slots) {
    if (slot.hash != hash) continue;
    const std::shared_ptr<const KeptPlan> kept = slot.kept;
    if (kept != nullptr && kept->function == id && kept->key == key.bytes()) {
      // The function itself words the refusal.
      nb::object result = Run(*kept, key);
      return result ? result.release().ptr()
                    : Call(function, arguments, nullptr);
    }
    Request asked = {arguments, key};
    PyObject* const result = Call(function, arguments, &asked);
    if (result == nullptr || asked.answer == nullptr) return result;
    asked.answer->function = id;
    asked.answer->gives_scalar = !PyArray_Check(result);
    slot = {hash, std::move(asked.answer)};
    return result;
  }
  set.oldest = (set.oldest + 1) % kPlansPerSet;
  set.slots[set.oldest] = {hash, nullptr};
  return Call(function, arguments, nullptr);
}

// An array that was copied or cast first is another object.
std::optional<size_t> PlaceOf(const Array& array, const CallKey& key) {
  for (size_t i = 0; i < key.arrays().size(); ++i) {
    if (array.object().is(key.arrays()[i])) return i;
  }
  return std::nullopt;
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

bool WantsPlanFor(Arrays inputs, const Array& output) {
  if (request == nullptr) return false;
  const CallKey& key = request->key;
  // Any other array, such as the axes, would be read only this once.
  const std::optional<size_t> given = PlaceOf(output, key);
  if (inputs.size() + given.has_value() != key.arrays().size()) return false;
  std::vector<size_t> places;
  bool is_small = IsSmall(output.view().shape());
  for (const Array* input : inputs) {
    const std::optional<size_t> place = PlaceOf(*input, key);
    if (!place) return false;
    places.push_back(*place);
    is_small &= IsSmall(input->view().shape());
  }
  // Another thread may have changed a list since.
  CallKey now;
  ReadKey(request->arguments, now);
  if (!now.is_complete() || now.bytes() != key.bytes()) return false;

  KeptPlan& kept = *(request->answer = std::make_shared<KeptPlan>());
  kept.key = now.bytes();
  kept.identified = now.Identified();
  kept.inputs = std::move(places);
  kept.output = given;
  kept.result_dtype = nb::borrow(output.numpy_dtype());
  kept.result_shape = output.view().shape();
  kept.is_small = is_small;
  return true;
}

PlanStorage KeptStorageFor(size_t count) {
  const size_t bytes = PlanStorage::SizeFor(count);
  std::vector<int64_t>& storage = request->answer->storage;
  storage.resize(bytes / sizeof(int64_t));
  return {storage.data(), bytes};
}

void KeepPlan(const Result<Plan>& plan) {
  if (!plan.ok()) return request->answer.reset();
  request->answer->scratch_size = plan->scratch_size();
  request->answer->plan = *plan;
}

}  // namespace axial::python
