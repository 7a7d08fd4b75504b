// Reads a node's inputs for a dialect.
#ifndef AXIAL_OPS_DIALECTS_SLOT_READER_H_
#define AXIAL_OPS_DIALECTS_SLOT_READER_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/substitute.h"
#include "axial/ops/dialects/byte_range.h"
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

// The part of NodeReader that reads inputs, and keeps the first error.
class SlotReader {
 public:
  SlotReader(const Node& node, absl::string_view op) : node_(node), op_(op) {}

  const Node& node() const { return node_; }
  // The built-in op's name, even if a user has registered it under another.
  absl::string_view op() const { return op_; }

  // This only looks, and adds nothing to the schema.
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

 protected:
  using Operands = std::vector<const Operand*>;

  // Far above any rank, since some dialects merge repeats.
  static constexpr size_t kMaxItems = 1024;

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

#endif  // AXIAL_OPS_DIALECTS_SLOT_READER_H_
