// Reads a node's inputs and attributes for a dialect.
#ifndef AXIAL_OPS_DIALECTS_READER_H_
#define AXIAL_OPS_DIALECTS_READER_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/strings/substitute.h"
#include "axial/ops/dialects/dtype_codes.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/names.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/slot_reader.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/tensor_type.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial::internal::dialects {

// The first error sticks, and later reads give harmless values. What a dialect
// asks for is the op's schema: Finish() refuses everything else. Slots are
// numbered in the order in which they are asked for.
class NodeReader : public SlotReader {
 public:
  using SlotReader::SlotReader;

  // This only looks, and adds nothing to the schema.
  bool HasAttribute(Names names) const {
    return std::any_of(
        node_.attributes.begin(), node_.attributes.end(),
        [&](const auto& entry) { return IsAmong(entry.first, names); });
  }

  // Null if the node has no such attribute.
  const Attribute* Find(Names names) {
    attributes_.push_back(names);
    const Attribute* found = nullptr;
    for (const auto& [name, attribute] : node_.attributes) {
      if (!IsAmong(name, names)) continue;
      if (found != nullptr) Twice(names);
      found = &attribute;
    }
    return found;
  }

  bool Flag(Names names, bool otherwise = false) {
    const Attribute* const attribute = Find(names);
    if (attribute == nullptr) return otherwise;
    if (const auto* flag = std::get_if<bool>(&attribute->value)) return *flag;
    const int64_t number = AsInt(names, *attribute, "a bool, 0 or 1");
    if (number != 0 && number != 1) {
      Fail(absl::Substitute("$0 is $1, but must be 0 or 1", Spelling(names),
                            number));
    }
    return number == 1;
  }

  int64_t Int(Names names, int64_t otherwise) {
    const Attribute* const attribute = Find(names);
    return attribute ? AsInt(names, *attribute, "an int") : otherwise;
  }

  double Float(Names names, double otherwise) {
    const Attribute* const attribute = Find(names);
    if (attribute == nullptr) return otherwise;
    if (const auto* real = std::get_if<double>(&attribute->value)) return *real;
    return static_cast<double>(AsInt(names, *attribute, "a float"));
  }

  // An int attribute as a list of one axis.
  IntList IntAsList(Names names, int64_t otherwise) {
    IntList list = IntList::Of({Int(names, otherwise)});
    list.name = Spelling(names);
    return list;
  }

  enum Forms : uint8_t { kList, kListOrInt, kListIntOrTensors };

  // A constant tensor always serves as a list.
  IntList List(Names names, Forms forms) {
    const Attribute* const attribute = Find(names);
    if (attribute == nullptr) return {};
    IntList list;
    const auto& value = attribute->value;
    const auto* const number = std::get_if<int64_t>(&value);
    bool valid = true;
    if (const auto* numbers = std::get_if<Ints>(&value)) {
      if (CheckLength(names, numbers->size())) list = IntList::Of(*numbers);
    } else if (const auto* tensors =
                   std::get_if<std::vector<Operand>>(&value)) {
      list = ReadInts(names, AddressesOf(*tensors), {});
      valid = forms == kListIntOrTensors || list.values();
    } else if (number != nullptr && forms != kList) {
      list = IntList::Of({*number});
    } else {
      valid = false;
    }
    constexpr const char* kValid[] = {"a list of ints",
                                      "an int or a list of ints",
                                      "an int, a list of ints or a tensor"};
    if (!valid) Mistyped(Spelling(names), Describe(*attribute), kValid[forms]);
    list.name = Spelling(names);
    return list;
  }

  // A DType, its name, or the framework's number for it. -1, `undefined` and
  // Paddle's names for that leave it unset.
  std::optional<DType> Type(Names names, const DTypeCodes& codes,
                            int undefined = -1) {
    const Attribute* const attribute = Find(names);
    if (attribute == nullptr) return std::nullopt;
    if (const auto* dtype = std::get_if<DType>(&attribute->value)) {
      return *dtype;
    }
    if (const auto* text = std::get_if<std::string>(&attribute->value)) {
      return TypeNamed(names, *text, codes);
    }
    const int64_t code = AsInt(names, *attribute, "a dtype");
    if (code == -1 || code == undefined) return std::nullopt;
    return TypeNumbered(Spelling(names), code, codes);
  }

  DType TypeNumbered(absl::string_view name, int64_t code,
                     const DTypeCodes& codes) {
    std::vector<std::string> valid;
    for (size_t i = 0; i < std::size(codes); ++i) {
      const auto dtype = static_cast<DType>(i);
      if (codes[i] < 0) continue;
      if (codes[i] == code) return dtype;
      valid.push_back(absl::StrCat(int{codes[i]}, " (", Text(dtype), ")"));
    }
    Fail(absl::Substitute("$0 is $1, but must be one of $2", name, code,
                          absl::StrJoin(valid, ", ")));
    return DType::kFloat32;
  }

  // Refuses what was not asked for, except the attributes in `bookkeeping` and
  // those that start with "__". That comes first, as a misspelt name is the
  // likely cause of any other error.
  absl::Status Finish(Names bookkeeping) const {
    if (!other_op_.ok()) return other_op_;
    for (const auto& [name, attribute] : node_.attributes) {
      if (IsAsked(name, attributes_) || IsAmong(name, bookkeeping) ||
          absl::StartsWith(name, "__")) {
        continue;
      }
      return Unknown("attribute", name, attributes_);
    }
    for (size_t i = 0; i < node_.inputs.size(); ++i) {
      const Input& input = node_.inputs[i];
      if (input.operands.empty()) continue;
      if (input.slot.empty() ? i >= slots_.size() && !variadic_
                             : !IsAsked(input.slot, slots_)) {
        return Unknown(
            "input", input.slot.empty() ? absl::StrCat(i) : input.slot, slots_);
      }
    }
    if (!status_.ok()) return status_;
    for (const auto& [name, operand] : data_) {
      const Status status = CheckData({name.data(), name.size()}, *operand);
      if (!status.ok()) return NodeError(node_, status);
    }
    return {};
  }

 private:
  static bool IsAsked(absl::string_view name, const std::vector<Names>& asked) {
    return std::any_of(asked.begin(), asked.end(),
                       [&](Names names) { return IsAmong(name, names); });
  }

  static const char* Describe(const Attribute& attribute) {
    constexpr const char* kKinds[] = {"of an unsupported type",
                                      "a bool",
                                      "an int",
                                      "a float",
                                      "a string",
                                      "a dtype",
                                      "a list of ints",
                                      "a tensor"};
    return kKinds[attribute.value.index()];
  }

  absl::Status Unknown(absl::string_view kind, absl::string_view name,
                       const std::vector<Names>& asked) const {
    std::string valid;
    for (const Names names : asked) {
      absl::StrAppend(&valid, valid.empty() ? "" : ", ", FirstName(names));
    }
    return NodeError(
        node_,
        absl::Substitute("$0 '$1' is unknown; $2 has $3", kind, name,
                         node_.version ? "this version of the op" : "the op",
                         valid.empty() ? "none" : valid));
  }

  // The name that the node uses.
  absl::string_view Spelling(Names names) const {
    for (const auto& entry : node_.attributes) {
      if (IsAmong(entry.first, names)) return entry.first;
    }
    return FirstName(names);
  }

  int64_t AsInt(Names names, const Attribute& attribute, const char* valid) {
    if (const auto* number = std::get_if<int64_t>(&attribute.value)) {
      return *number;
    }
    if (const auto* tensors =
            std::get_if<std::vector<Operand>>(&attribute.value)) {
      const std::optional<Ints> values =
          ReadInts(names, AddressesOf(*tensors), {}).values();
      if (values && values->size() == 1) return values->front();
    }
    Mistyped(Spelling(names), Describe(attribute), valid);
    return 0;
  }

  std::optional<DType> TypeNamed(Names names, absl::string_view text,
                                 const DTypeCodes& codes) {
    // ONNX's and older Paddle's names, where they are not NumPy's.
    constexpr std::pair<Names, DType> kAliases[] = {
        {"FLOAT FP32", DType::kFloat32},
        {"DOUBLE FP64", DType::kFloat64},
        {"FP16", DType::kFloat16},
        {"BF16", DType::kBFloat16},
        {"FP8_E4M3FN", DType::kFloat8E4M3FN},
        {"FP8_E5M2", DType::kFloat8E5M2}};
    absl::string_view name = text;
    for (const char* scope : {"paddle.", "DataType.", "VarType."}) {
      absl::ConsumePrefix(&name, scope);
    }
    if (IsAmong(name, "UNDEFINED ALL_DTYPE Undefined(ALL_DTYPE)"))
      return std::nullopt;
    for (const auto& [aliases, dtype] : kAliases) {
      if (IsAmong(name, aliases)) return dtype;
    }
    std::vector<absl::string_view> valid;
    for (size_t i = 0; i < codes.size(); ++i) {
      const auto dtype = static_cast<DType>(i);
      if (absl::EqualsIgnoreCase(name, Text(dtype))) return dtype;
      if (codes[i] >= 0) valid.push_back(Text(dtype));
    }
    Fail(absl::Substitute("$0 is '$1', but must be one of $2", Spelling(names),
                          text, absl::StrJoin(valid, ", ")));
    return DType::kFloat32;
  }

  std::vector<Names> attributes_;
};

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_READER_H_
