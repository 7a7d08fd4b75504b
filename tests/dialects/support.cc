#include "axial/tests/dialects/support.h"

#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "axial/ops/dialects/inference_registry.h"

namespace axial::test {

const Registry& Builtins() {
  static const Registry registry = InferenceRegistry();
  return registry;
}

std::string Inferred(const Node& node, const Registry& registry) {
  const auto types = registry.Infer(node);
  if (!types.ok()) return std::string(types.status().message());
  std::string text;
  for (const TensorType& type : *types) {
    if (!text.empty()) text += ", ";
    text += (type.shape ? internal::Concat(type.dtype, " ", *type.shape)
                        : internal::Concat(type.dtype, " of unknown rank"))
                .view();
  }
  return text;
}

std::string TextBuilder::InputName(const Operand& input) {
  shown_[input.name] = input.name;
  return input.name;
}

std::string TextBuilder::TemporaryName(std::string_view hint) {
  return hint == "constant" ? absl::StrCat("c", constants_++)
                            : absl::StrCat("t", temporaries_++);
}

void TextBuilder::AddConstant(const std::string& name,
                              const TensorView& value) {
  std::string shown(DTypeName(value.dtype()));
  if (value.dtype() == DType::kInt64) {
    const auto* const data = static_cast<const int64_t*>(value.data());
    shown =
        absl::StrJoin(data, data + internal::ElementCount(value.shape()), " ");
  }
  valid &=
      shown_.emplace(name, value.rank() ? "[" + shown + "]" : shown).second;
}

void TextBuilder::AddNode(const OnnxNode& node) {
  std::vector<std::string> inputs;
  for (const std::string& name : node.inputs) {
    valid &= name.empty() || defines(name);
    inputs.push_back(name.empty() ? "" : shown_[name]);
  }
  for (const std::string& name : node.outputs) {
    valid &= shown_.emplace(name, name).second;
  }
  absl::StrAppend(&text, absl::StrJoin(node.outputs, ", "), " = ", node.op_type,
                  "(", absl::StrJoin(inputs, ", "), ")");
  for (const auto& [name, value] : node.attributes) {
    absl::StrAppend(&text, " ", name, "=");
    if (const auto* list = std::get_if<IntList>(&value)) {
      absl::StrAppend(&text, "[", absl::StrJoin(*list, " "), "]");
    } else if (const auto* word = std::get_if<std::string>(&value)) {
      absl::StrAppend(&text, *word);
    } else if (const auto* real = std::get_if<float>(&value)) {
      absl::StrAppend(&text, *real);
    } else {
      absl::StrAppend(&text, std::get<int64_t>(value));
    }
  }
  text += "\n";
}

}  // namespace axial::test
