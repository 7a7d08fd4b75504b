// Planning and running nodes. A plan has the outputs that inference gives, and
// a small one writes every byte of them and nothing else.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <vector>

#include "axial/ops/dialects/execution_registry.h"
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
  const Input& first = node.inputs[0];
  if (!first.slot.empty() || first.operands.empty()) return;
  const auto input = Allocate(first.operands[0].type, 1);
  // Two fills show a byte that is left unwritten.
  std::vector<std::vector<char>> results[2];
  for (const char fill : {0, 1}) {
    std::vector<void*> addresses;
    for (const TensorType& type : outputs) {
      const auto bytes = Allocate(type, fill);
      if (!input || !bytes) return;
      addresses.push_back(results[int{fill}].emplace_back(*bytes).data());
    }
    Require((*plan)->Run({input->data()}, addresses).ok(), "does not run",
            node);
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
