// Reads a node's inputs and attributes for a dialect.
#ifndef AXIAL_OPS_DIALECTS_READER_H_
#define AXIAL_OPS_DIALECTS_READER_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "absl/strings/substitute.h"
#include "axial/ops/dialects/byte_range.h"
#include "axial/ops/dialects/dtype_codes.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/names.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/shape/tensor_type.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial::internal::dialects {

// What a tensor of axes or extents must be.
struct IntTensorRule {
  std::optional<DType> dtype = std::nullopt;  // Otherwise int32 or int64.
  int min_rank = 0;
  int max_rank = 1;
};

// The first error sticks, and later reads give harmless values. What a dialect
// asks for is the op's schema: Finish() refuses everything else. Slots are
// numbered in the order in which they are asked for.
class NodeReader {
 public:
  NodeReader(const Node& node, absl::string_view op) : node_(node), op_(op) {}

  const Node& node() const { return node_; }
  // The built-in op's name, even if a user has registered it under another.
  absl::string_view op() const { return op_; }

  // These only look, and add nothing to the schema.
  bool HasAttribute(Names names) const {
    return std::any_of(
        node_.attributes.begin(), node_.attributes.end(),
        [&](const auto& entry) { return IsAmong(entry.first, names); });
  }
  bool HasSlot(Names names) const {
    return std::any_of(
        node_.inputs.begin(), node_.inputs.end(),
        [&](const Input& input) { return IsAmong(input.slot, names); });
  }

  void Fail(absl::string_view message) { Fail(NodeError(node_, message)); }
  void Fail(const absl::Status& status) { status_.Update(status); }
  // For a node of another op that has this name. It replaces any other error.
  void Disown(absl::string_view message) {
    other_op_ = NodeError(node_, message);
  }
  void Mistyped(absl::string_view name, absl::string_view actual,
                absl::string_view valid) {
    absl::Status error = NodeError(
        node_,
        absl::Substitute("$0 is $1, but must be $2", name, actual, valid));
    error.SetPayload(kMistyped, absl::Cord());
    Fail(error);
  }
  void Missing(Names names) {
    Fail(absl::StrCat(FirstName(names), " is missing, but is required"));
  }

  // These four give the tensors that an op computes on. Finish() checks their
  // dtypes and shapes, and refuses a quantised one that was not accepted.
  // Never null.
  const Operand* Data(Names names) {
    const Operand* const operand = Optional(names);
    if (operand == nullptr) Missing(names);
    return operand != nullptr ? operand : &missing_;
  }
  // Null if the node skips the slot.
  const Operand* Optional(Names names) {
    const Operand* const operand = Unchecked(names);
    if (operand != nullptr) NoteData(names, operand);
    return operand;
  }
  // The op's last slot: the remaining positional inputs, or one list. It must
  // not be empty, and the result never is.
  std::vector<const Operand*> Variadic(Names names) {
    variadic_ = true;
    return DataList(names);
  }
  // The same for a slot that holds a list, and need not be the last.
  std::vector<const Operand*> DataList(Names names) {
    Operands operands = Slot(names);
    for (const Operand* operand : operands) NoteData(names, operand);
    if (!operands.empty()) return operands;
    Missing(names);
    return {&missing_};
  }
  void AcceptQuantized(const Operand* operand) {
    quantized_.push_back(operand);
  }

  // A slot whose tensor may be anything. Null if the node skips it.
  const Operand* Unchecked(Names names) {
    const Operands operands = Slot(names);
    if (operands.size() > 1) {
      Mistyped(FirstName(names), absl::StrCat(operands.size(), " tensors"),
               "one tensor");
    }
    return operands.empty() ? nullptr : operands[0];
  }

  // These give the elements of integer tensors, such as axes.
  IntList IntsIn(Names names, const Operand* tensor,
                 const IntTensorRule& rule) {
    return ReadInts(names, tensor ? Operands{tensor} : Operands(), rule);
  }
  IntList Tensor(Names names, const IntTensorRule& rule) {
    return IntsIn(names, Unchecked(names), rule);
  }
  IntList TensorList(Names names) { return ReadInts(names, Slot(names), {}); }
  IntList VariadicInts(Names names) {
    return ReadInts(names, LastSlot(names), {});
  }

  // The number of outputs, if the caller states it. For an op whose result
  // depends on that; the others need not ask.
  std::optional<size_t> OutputCount() {
    if (!node_.outputs) return std::nullopt;
    if (*node_.outputs >= 1 &&
        static_cast<size_t>(*node_.outputs) <= kMaxItems) {
      return *node_.outputs;
    }
    Fail(absl::Substitute("outputs is $0, but must be in [1, $1]",
                          *node_.outputs, kMaxItems));
    return 1;
  }

  // Makes inference leave the outputs' shapes unset.
  void DeferShapes() { defers_shapes_ = true; }
  bool defers_shapes() const { return defers_shapes_; }

  // The operands of the slots so far, in order, and null for a skipped slot.
  const std::vector<const Operand*>& operands() const { return operands_; }

  IntList Required(Names names, IntList list) {
    if (list.name.empty()) Missing(names);
    return list;
  }

  // Refuses a list that has not exactly one item.
  IntList Single(IntList list) {
    if (!list.items) list.items.emplace(1, SymbolicDim::Unknown());
    if (list.items->size() == 1) return list;
    Fail(absl::Substitute("$0 has $1 elements, but must have one",
                          list.name.empty() ? "axis" : list.name,
                          list.items->size()));
    return IntList::Of({0});
  }

  void NonNegative(const IntList& list) {
    for (size_t i = 0; list.items && i < list.items->size(); ++i) {
      const int64_t item = (*list.items)[i].number().value_or(0);
      if (item >= 0) continue;
      Fail(absl::Substitute("$0[$1] is $2, but must be at least 0", list.name,
                            i, item));
    }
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
  using Operands = std::vector<const Operand*>;

  // Far above any rank, since some dialects merge repeats.
  static constexpr size_t kMaxItems = 1024;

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

  void Twice(Names names) {
    Fail(absl::Substitute("$0 is given twice, but must be given once",
                          FirstName(names)));
  }

  static Operands AddressesOf(const std::vector<Operand>& tensors) {
    Operands operands;
    operands.reserve(tensors.size());
    for (const Operand& tensor : tensors) operands.push_back(&tensor);
    return operands;
  }

  Operands LastSlot(Names names) {
    variadic_ = true;
    return Slot(names);
  }

  Operands Slot(Names names) {
    const size_t position = slots_.size();
    Operands found;
    bool is_whole = false;  // A list or a named input leaves room for no other.
    for (size_t i = 0; i < node_.inputs.size(); ++i) {
      const Input& input = node_.inputs[i];
      const bool named = !input.slot.empty();
      const bool matches = named ? IsAmong(input.slot, names)
                                 : i == position || (variadic_ && i > position);
      if (!matches || input.operands.empty()) continue;
      is_whole |= named || input.operands.size() > 1;
      if (is_whole && !found.empty()) {
        Twice(names);
      } else if (!named && i != position + found.size()) {
        Missing(absl::StrCat(FirstName(names), "[", found.size(), "]"));
      }
      for (const Operand& operand : input.operands) found.push_back(&operand);
    }
    slots_.push_back(names);
    operands_.insert(operands_.end(), found.begin(), found.end());
    if (found.empty()) operands_.push_back(nullptr);
    return found;
  }

  // The frameworks have many names for the first slot, and errors use one.
  void NoteData(Names names, const Operand* operand) {
    data_.emplace_back(slots_.size() == 1 ? "input" : FirstName(names),
                       operand);
  }

  Status CheckData(std::string_view name, const Operand& operand) const {
    const TensorType& type = operand.type;
    if (type.quantization &&
        std::count(quantized_.begin(), quantized_.end(), &operand) == 0) {
      return Invalid("", name, " is quantised, but must not be for this op");
    }
    if (ClassOf(type.dtype) == TypeClass::kInvalid) {
      return Invalid("", name, " dtype is ", static_cast<int>(type.dtype),
                     ", but must be a DType");
    }
    return type.shape ? CheckShape("", name, *type.shape) : Status();
  }

  bool CheckLength(Names names, size_t length) {
    if (length <= kMaxItems) return true;
    Fail(absl::Substitute("$0 has $1 elements, but must have at most $2",
                          FirstName(names), length, kMaxItems));
    return false;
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

  bool CheckIntTensor(absl::string_view name, const TensorType& type,
                      const IntTensorRule& rule) {
    const bool index =
        type.dtype == DType::kInt32 || type.dtype == DType::kInt64;
    if (rule.dtype ? type.dtype != *rule.dtype : !index) {
      Fail(absl::Substitute("$0 dtype is $1, but must be $2", name,
                            Text(type.dtype),
                            rule.dtype ? Text(*rule.dtype) : "int32 or int64"));
    }
    if (!type.shape) return status_.ok();
    const int rank = type.shape->rank();
    if (rank < rule.min_rank || rank > rule.max_rank) {
      Fail(absl::Substitute("$0 rank is $1, but must be in [$2, $3]", name,
                            rank, rule.min_rank, rule.max_rank));
    }
    Fail(NodeError(node_,
                   CheckShape("", std::string_view(name.data(), name.size()),
                              *type.shape)));
    return status_.ok();
  }

  // Appends the `count` elements of a checked tensor that has data.
  void Load(absl::string_view name, const Operand& tensor, const Shape& shape,
            int64_t count, std::vector<SymbolicDim>& items) {
    const DType dtype = tensor.type.dtype;
    const TensorSpec spec = tensor.strides
                                ? TensorSpec(dtype, shape, *tensor.strides)
                                : TensorSpec(dtype, shape);
    Fail(NodeError(node_, RangeOf({name.data(), name.size()}, spec).status()));
    for (int64_t i = 0; i < count && status_.ok(); ++i) {
      const char* element = static_cast<const char*>(tensor.data);
      int64_t rest = i;
      for (int axis = shape.rank() - 1; axis >= 0; rest /= shape[axis--]) {
        element += rest % shape[axis] * spec.strides()[axis] * SizeOf(dtype);
      }
      // Model files do not align their constants.
      int32_t narrow = 0;
      int64_t wide = 0;
      if (dtype == DType::kInt32) std::memcpy(&narrow, element, sizeof(narrow));
      if (dtype == DType::kInt64) std::memcpy(&wide, element, sizeof(wide));
      items.emplace_back(wide + narrow);
    }
  }

  IntList ReadInts(Names names, const Operands& tensors,
                   const IntTensorRule& rule) {
    IntList list;
    if (!tensors.empty()) list.name = FirstName(names);
    for (const Operand* source : tensors) {
      const Operand& tensor = *source;
      if (!CheckIntTensor(list.name, tensor.type, rule)) break;
      list.sources.push_back(source);
      const std::optional<Shape> shape = tensor.type.concrete_shape();
      if (!shape) list.items.reset();
      if (!list.items) continue;
      std::vector<SymbolicDim>& items = *list.items;
      const int64_t count = ElementCount(*shape);
      if (!CheckLength(names, items.size() + count)) break;
      if (tensor.data != nullptr) {
        Load(list.name, tensor, *shape, count, items);
      } else if (!tensor.elements) {
        items.insert(items.end(), count, SymbolicDim::Unknown());
      } else if (tensor.elements->size() == static_cast<size_t>(count)) {
        items.insert(items.end(), tensor.elements->begin(),
                     tensor.elements->end());
      } else {
        Fail(absl::Substitute("$0 has $1 elements, but its shape has $2",
                              list.name, tensor.elements->size(), count));
      }
    }
    return list;
  }

  const Node& node_;
  const absl::string_view op_;
  absl::Status status_;
  absl::Status other_op_;
  std::vector<Names> slots_;
  std::vector<Names> attributes_;
  bool variadic_ = false;
  bool defers_shapes_ = false;
  Operands operands_;
  std::vector<std::pair<absl::string_view, const Operand*>> data_;
  Operands quantized_;
  // Stands in for a required tensor, so that the other slots are still read
  // and an error can list them.
  const Operand missing_{TensorType()};
};

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_READER_H_
