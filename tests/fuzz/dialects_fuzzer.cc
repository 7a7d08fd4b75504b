// Inference and export of nodes with any attributes, inputs and versions. A
// node is refused by name or gives a valid graph, and hiding part of it never
// makes inference claim something false.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "axial/tests/dialects/support.h"
#include "axial/tests/fuzz/node_source.h"

namespace axial::test {
namespace {

void Print(const Node& node) {
  for (const Input& input : node.inputs) {
    for (const Operand& operand : input.operands) {
      const std::optional<SymbolicShape>& shape = operand.type.shape;
      std::cerr << " "
                << (shape ? internal::Concat(*shape).view() : "unranked");
    }
  }
  for (const auto& entry : node.attributes) std::cerr << " " << entry.first;
  std::cerr << " -> " << Inferred(node) << "\n";
}

void Require(bool holds, const char* claim, const Node& node,
             const Node& hidden) {
  if (holds) return;
  std::cerr << node.dialect << " " << node.op << ": " << claim << "\n";
  Print(node);
  Print(hidden);
  std::abort();
}

// Replaces some extents by names, whose values `names` gets, and hides others,
// whole ranks and constants.
void Hide(NodeSource& source, Operand& operand,
          std::map<std::string, int64_t>& names) {
  if (source.Below(2) == 1) operand.data = nullptr;
  if (source.Below(8) == 1) operand.type.shape.reset();
  for (size_t i = 0; operand.type.shape && i < operand.type.shape->size();
       ++i) {
    SymbolicDim& dim = (*operand.type.shape)[static_cast<int>(i)];
    const int choice = source.Below(6);
    if (choice == 1) dim = SymbolicDim::Unknown();
    if (choice < 4 || !dim.number()) continue;
    const int64_t factor = choice == 5 && *dim.number() % 2 == 0 ? 2 : 1;
    const std::string name = "n" + std::to_string(*dim.number() / factor);
    names[name] = *dim.number() / factor;
    dim = SymbolicDim(name) * factor;
  }
}

bool Describes(const SymbolicDim& claim, const SymbolicDim& truth,
               const std::map<std::string, int64_t>& names) {
  if (claim.is_unknown()) return true;
  SymbolicDim product = 1;
  for (const std::string& factor :
       std::vector<std::string>(absl::StrSplit(claim.ToString(), '*'))) {
    product = product * (names.count(factor) > 0 ? SymbolicDim(names.at(factor))
                                                 : SymbolicDim(factor));
  }
  return product == truth;
}

void CheckHidden(const Node& node, const Node& hidden,
                 const std::map<std::string, int64_t>& names,
                 const std::vector<TensorType>& truths) {
  const auto claims = Builtins().Infer(hidden);
  // Only an extent or the length of a list may have said how many there are.
  if (absl::EndsWith(claims.status().message(), "the number of outputs"))
    return;
  Require(claims.ok(), "refused once hidden", node, hidden);
  for (size_t i = 0; i < truths.size(); ++i) {
    const TensorType& claim = (*claims)[i];
    const std::optional<Shape> truth = truths[i].concrete_shape();
    Require(claim.dtype == truths[i].dtype, "another dtype", node, hidden);
    if (!claim.shape || !truth) continue;
    Require(claim.shape->rank() == truth->rank(), "another rank", node, hidden);
    for (int axis = 0; axis < truth->rank(); ++axis) {
      Require(Describes((*claim.shape)[axis], (*truth)[axis], names),
              "another extent", node, hidden);
    }
  }
}

void CheckExport(NodeSource& source, const Node& node) {
  const auto declared =
      source.Below(4) == 1 ? std::optional(source.Type()) : std::nullopt;
  const auto least = Builtins().MinOpset(node, declared);
  TextBuilder builder(source.Below(32), declared);
  const bool exported = Builtins().ToOnnx(node, builder).ok();
  Require(exported == (least.ok() && builder.opset() >= least->opset &&
                       builder.opset() <= 29),
          "export disagrees with the minimum opset", node, node);
  Require(
      exported ? builder.valid && builder.defines("y") : builder.text.empty(),
      "a broken graph", node, node);
}

void Check(NodeSource& source) {
  const Node node = source.MakeNode(Builtins());
  const auto types = Builtins().Infer(node);
  Require(types.ok() || absl::StartsWith(types.status().message(),
                                         node.dialect + " " + node.op + ": "),
          "an error without the op's name", node, node);
  Node hidden = node;
  std::map<std::string, int64_t> names;
  for (Input& input : hidden.inputs) {
    // These must have their value, and their rank picks the op's form.
    const bool is_setting =
        &input != hidden.inputs.data() &&
        (node.op == "Cast" ||
         (node.dialect == "tflite" && node.attributes.count("new_shape")));
    for (Operand& operand : input.operands) {
      if (!is_setting && input.slot.empty()) Hide(source, operand, names);
    }
  }
  if (types.ok()) CheckHidden(node, hidden, names, *types);
  CheckExport(source, node);
  CheckExport(source, hidden);
}

}  // namespace
}  // namespace axial::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  axial::test::NodeSource source(data, size);
  axial::test::Check(source);
  return 0;
}
