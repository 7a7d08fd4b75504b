// Planning and running nodes. A plan has the outputs that inference gives, and
// a small one writes every byte of them and nothing else.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "axial/ops/dialects/execution_registry.h"
#include "axial/ops/dialects/step_plan.h"
#include "axial/tests/fuzz/node_source.h"

namespace axial::test {
namespace {

constexpr int64_t kMaxElements = 4096;

void Require(bool holds, const char* claim, const Node& node) {
  if (holds) return;
  std::cerr << node.dialect << " " << node.op << ": " << claim << "\n";
  std::abort();
}

// Nothing if the tensor is too large to run.
std::optional<std::vector<char>> Allocate(const TensorType& type, char fill) {
  const int64_t count = internal::ElementCount(*type.concrete_shape());
  if (count > kMaxElements) return std::nullopt;
  return std::vector<char>(count * SizeOf(type.dtype), fill);
}

void Check(const Node& node, const Registry& registry) {
  const auto plan = registry.Plan(node);
  if (!plan.ok()) return;
  const auto types = registry.Infer(node);
  Require(types.ok(), "planned but not inferred", node);
  const std::vector<TensorType>& outputs = (*plan)->outputs();
  for (size_t i = 0; i < outputs.size(); ++i) {
    const TensorType& type = (*types)[i];
    Require(type.dtype == outputs[i].dtype &&
                (!type.shape || type.shape == outputs[i].shape),
            "planned another type", node);
  }
  // Zeros are valid indices, unless the axis is empty.
  std::vector<std::vector<char>> storage;
  std::vector<const void*> inputs;
  const auto& steps = static_cast<const internal::dialects::StepPlan&>(**plan);
  for (const Operand* operand : steps.InputsIn(node)) {
    inputs.push_back(operand != nullptr ? operand->data : nullptr);
    if (operand == nullptr || operand->data != nullptr) continue;
    const auto bytes = Allocate(operand->type, storage.empty() ? 1 : 0);
    if (!bytes) return;
    inputs.back() = storage.emplace_back(*bytes).data();
  }
  // Two fills show a byte that is left unwritten.
  std::vector<std::vector<char>> results[2];
  for (const char fill : {0, 1}) {
    std::vector<void*> addresses;
    for (const TensorType& type : outputs) {
      const auto bytes = Allocate(type, fill);
      if (!bytes) return;
      addresses.push_back(results[int{fill}].emplace_back(*bytes).data());
    }
    const absl::Status status = (*plan)->Run(inputs, addresses);
    if (status.ok()) continue;
    Require(absl::StrContains(status.message(), ": indices"), "does not run",
            node);
    for (const std::vector<char>& bytes : results[int{fill}]) {
      Require(bytes == std::vector<char>(bytes.size(), fill),
              "writes before it finds a bad index", node);
    }
    if (fill == 1) return;
  }
  Require(results[0] == results[1], "leaves output unwritten", node);
}

}  // namespace
}  // namespace axial::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const axial::Registry registry = axial::ExecutionRegistry();
  axial::test::NodeSource source(data, size);
  axial::test::Check(source.MakeNode(registry), registry);
  return 0;
}
