// One op of a model, as the model's file describes it.
#ifndef AXIAL_OPS_DIALECTS_NODE_H_
#define AXIAL_OPS_DIALECTS_NODE_H_

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/shape/tensor_type.h"
#include "axial/ops/tensor.h"

namespace axial {

// A tensor that a node reads: its type, and as much of its value as is known.
struct Operand {
  // NOLINTBEGIN(google-explicit-constructor): either describes a tensor.
  Operand(TensorType type, std::string name = "")
      : type(std::move(type)), name(std::move(name)) {}
  // Borrows the data. A null address gives only the shape and the strides.
  Operand(const TensorView& view, std::string name = "")
      : name(std::move(name)), data(view.data()), strides(view.strides()) {
    type.dtype = view.dtype();
    type.shape.emplace(IntSpan(view.shape()));
    // A rank above the limit stays so, for the op to refuse.
    if (view.rank() > kMaxRank) type.shape->push_back(0);
  }
  // NOLINTEND(google-explicit-constructor)

  // A 1-D int64 tensor whose elements may be symbolic, as a Reshape target's.
  static Operand Ints(std::vector<SymbolicDim> elements,
                      std::string name = "") {
    const auto count = static_cast<int64_t>(elements.size());
    Operand operand(TensorType{DType::kInt64, SymbolicShape{count}},
                    std::move(name));
    operand.elements = std::move(elements);
    return operand;
  }

  TensorType type;
  // Its name in an exported graph.
  std::string name;
  const void* data = nullptr;
  // In elements. Nothing for a dense tensor.
  std::optional<Shape> strides;
  // The elements of an integer tensor that has no `data`.
  std::optional<std::vector<SymbolicDim>> elements;
};

// What a node passes in one of its op's slots: a tensor, a list of them, or
// nothing, which skips an optional slot. A variadic last slot takes one list,
// or all the remaining positional inputs.
struct Input {
  Input() = default;
  // NOLINTBEGIN(google-explicit-constructor): fills the slot at its position.
  Input(Operand operand) : operands{std::move(operand)} {}
  Input(const TensorType& type) : Input(Operand(type)) {}
  Input(const TensorView& view) : Input(Operand(view)) {}
  // NOLINTEND(google-explicit-constructor)
  Input(std::string slot, std::vector<Operand> operands)
      : slot(std::move(slot)), operands(std::move(operands)) {}

  // Empty for the slot at this input's position.
  std::string slot;
  std::vector<Operand> operands;
};

// An attribute's value. The default stands for any other type, which serves for
// a framework's bookkeeping.
struct Attribute {
  Attribute() = default;
  // NOLINTBEGIN(google-explicit-constructor): attributes are written as values.
  Attribute(bool flag) : value(flag) {}
  Attribute(int number) : value(int64_t{number}) {}
  Attribute(int64_t number) : value(number) {}
  Attribute(double number) : value(number) {}
  Attribute(const char* text) : value(std::string(text)) {}
  Attribute(std::string text) : value(std::move(text)) {}
  Attribute(DType dtype) : value(dtype) {}
  Attribute(std::vector<int64_t> list) : value(std::move(list)) {}
  Attribute(Operand tensor) : value(std::vector<Operand>{std::move(tensor)}) {}
  Attribute(std::vector<Operand> tensors) : value(std::move(tensors)) {}
  // NOLINTEND(google-explicit-constructor)

  std::variant<std::monostate, bool, int64_t, double, std::string, DType,
               std::vector<int64_t>, std::vector<Operand>>
      value;
};

// An ONNX opset, as {13}, or a framework's release, as {2, 4}.
struct Version {
  int64_t major = 0;
  int64_t minor = 0;
};

//   Node node{"onnx", "Transpose", {TensorType{DType::kFloat32, {{"N", 3}}}}};
//   node.attributes["perm"] = std::vector<int64_t>{1, 0};
struct Node {
  std::string dialect;
  std::string op;
  std::vector<Input> inputs = {};
  std::map<std::string, Attribute, std::less<>> attributes = {};
  // Nothing for the newest.
  std::optional<Version> version = std::nullopt;
  // How many outputs the node has, which are the op's first. Nothing for all of
  // them, the optional ones too.
  std::optional<int64_t> outputs = std::nullopt;
};

}  // namespace axial

#endif  // AXIAL_OPS_DIALECTS_NODE_H_
