// Binds `run`. Reading and planning a node take far longer than a small op, so
// the plans of recent calls are kept.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "axial/bindings/python/array.h"
#include "axial/bindings/python/call.h"
#include "axial/bindings/python/call_key.h"
#include "axial/bindings/python/module.h"
#include "axial/bindings/python/node_argument.h"
#include "axial/bindings/python/numpy_api.h"
#include "axial/bindings/python/registry.h"
#include "axial/bindings/python/threads.h"

namespace axial::python {
namespace {

// These bound the cache's memory.
constexpr size_t kMostPlans = 256;
constexpr size_t kMostOutputs = 16;
constexpr size_t kMostSettingBytes = 1024;

struct PlannedCall {
  struct Output {
    nb::object numpy_dtype;
    Shape shape;
  };
  // The array of a CallKey that is one of the plan's inputs.
  struct Data {
    size_t array;
    size_t input;
  };
  // One that planning may have read, such as the axes, and what it held.
  struct Setting {
    size_t array;
    std::string bytes;
  };

  std::unique_ptr<const NodePlan> plan;
  std::vector<Output> outputs;
  // The addresses at planning. `data` says which of them a later call replaces.
  std::vector<const void*> inputs;
  std::vector<Data> data;
  std::vector<Setting> settings;
  // The arrays that ints in the arguments became.
  std::vector<nb::object> literals;
  // What its key has the addresses of.
  std::vector<nb::object> identified;
  bool is_small = true;
};

// Guarded by the GIL. A running call shares its entry.
using Cache =
    std::unordered_map<std::string, std::shared_ptr<const PlannedCall>>;
Cache& GetCache() {
  // Never destroyed, since its objects need the interpreter.
  static auto* const cache = new Cache;
  return *cache;
}

PlannedCall Plan(nb::handle description, const NodeArgument& argument) {
  auto planned = TheRegistry().Plan(argument.node());
  if (!planned.ok()) {
    // This error names a sub-byte type, where the other would say "opaque".
    RaiseIfError(TheRegistry().Plan(NodeArgument(description).node()).status());
    RaiseIfError(planned.status());
  }
  PlannedCall call;
  call.plan = *std::move(planned);
  call.inputs = argument.Addresses(*call.plan);
  for (const Array& input : argument.arrays())
    call.is_small &= IsSmall(input.view().shape());
  for (const TensorType& type : call.plan->outputs()) {
    call.outputs.push_back(
        {argument.NumpyDType(type.dtype), *type.concrete_shape()});
    call.is_small &= IsSmall(call.outputs.back().shape);
  }
  return call;
}

// Its elements if it is dense, and otherwise null.
std::string_view DenseBytes(nb::handle object) {
  PyArrayObject* const array = AsArray(object);
  if (!PyArray_IS_C_CONTIGUOUS(array)) return {};
  return {PyArray_BYTES(array), static_cast<size_t>(PyArray_NBYTES(array))};
}

// Finds where each array of `key` went. False if the call is not worth keeping.
bool Generalise(const CallKey& key, const NodeArgument& argument,
                PlannedCall& call) {
  if (!key.is_complete() || call.outputs.size() > kMostOutputs) return false;
  // An input is known by its address.
  std::unordered_set<const void*> addresses;
  for (const nb::handle array : key.arrays()) {
    if (!addresses.insert(PyArray_DATA(AsArray(array))).second) return false;
  }
  for (size_t i = 0; i < key.arrays().size(); ++i) {
    const nb::handle array = key.arrays()[i];
    const size_t input = std::find(call.inputs.begin(), call.inputs.end(),
                                   PyArray_DATA(AsArray(array))) -
                         call.inputs.begin();
    const std::string_view bytes = DenseBytes(array);
    if (input < call.inputs.size()) {
      call.data.push_back({i, input});
    } else if (bytes.data() != nullptr && bytes.size() <= kMostSettingBytes &&
               !PyDataType_REFCHK(PyArray_DESCR(AsArray(array)))) {
      call.settings.push_back({i, std::string(bytes)});
    } else {
      return false;
    }
  }
  for (const Array& input : argument.arrays()) {
    const auto is_it = [&](nb::handle array) {
      return array.is(input.object());
    };
    if (std::none_of(key.arrays().begin(), key.arrays().end(), is_it))
      call.literals.push_back(input.object());
  }
  return true;
}

std::shared_ptr<const PlannedCall> Recall(const CallKey& key) {
  if (!key.is_complete()) return nullptr;
  const auto found = GetCache().find(std::string(key.bytes()));
  if (found == GetCache().end()) return nullptr;
  for (const PlannedCall::Setting& setting : found->second->settings) {
    if (DenseBytes(key.arrays()[setting.array]) != setting.bytes)
      return nullptr;
  }
  return found->second;
}

nb::object Execute(const PlannedCall& call,
                   const std::vector<const void*>& inputs) {
  nb::list arrays;
  std::vector<void*> outputs;
  for (const auto& [numpy_dtype, shape] : call.outputs) {
    const Array output = Array::Empty(numpy_dtype, shape);
    arrays.append(output.object());
    outputs.push_back(output.view().data());
  }
  RaiseIfError([&] {
    std::optional<nb::gil_scoped_release> release;
    if (!call.is_small) release.emplace();
    return call.plan->Run(inputs, outputs);
  }());
  return std::move(arrays);
}

// `node_class` is axial._node.Node, which reads the other arguments.
nb::object Run(nb::handle node_class, nb::handle dialect, nb::handle op,
               nb::handle inputs, nb::handle version, nb::handle attributes) {
  CallKey key;
  for (const nb::handle value : {dialect, op, inputs, version, attributes})
    key.Add(value);
  if (const auto call = Recall(key)) {
    std::vector<const void*> addresses = call->inputs;
    for (const auto [array, input] : call->data)
      addresses[input] = PyArray_DATA(AsArray(key.arrays()[array]));
    return Execute(*call, addresses);
  }
  std::vector<nb::object> identified = key.Identified();
  const nb::object description =
      node_class(dialect, op, inputs, version, attributes).attr("description");
  const NodeArgument argument(description, SubByte::kOpaque);
  const auto call = std::make_shared<PlannedCall>(Plan(description, argument));
  if (Generalise(key, argument, *call)) {
    call->identified = std::move(identified);
    if (GetCache().size() >= kMostPlans) GetCache().clear();
    GetCache()[std::string(key.bytes())] = call;
  }
  return Execute(*call, call->inputs);
}

}  // namespace

void DefineRun(nb::module_& module) { Define(module, "run", Run); }

}  // namespace axial::python
