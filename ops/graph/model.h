// An ONNX model as plain data, with only what inference reads.
#ifndef AXIAL_OPS_GRAPH_MODEL_H_
#define AXIAL_OPS_GRAPH_MODEL_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "axial/ops/graph/expression.h"

namespace axial::graph {

// A number of ONNX's TensorProto.DataType. Those without a name here are as
// valid as the others.
enum ElementType : int32_t {
  kUndefined = 0,
  kFloat32 = 1,
  kUInt8 = 2,
  kInt8 = 3,
  kUInt16 = 4,
  kInt16 = 5,
  kInt32 = 6,
  kInt64 = 7,
  kString = 8,
  kBool = 9,
  kFloat16 = 10,
  kFloat64 = 11,
  kUInt32 = 12,
  kUInt64 = 13,
};

// The most elements that inference reads from one constant.
inline constexpr int64_t kMaxConstantElements = 1024;
// An extent with more parts than this gets a new name.
inline constexpr int kMaxExtentSize = 128;
// How deep subgraphs and calls of functions may nest.
inline constexpr int kMaxNesting = 24;

using Dims = std::vector<Expression>;

struct ValueType {
  enum Kind : uint8_t { kUnknown, kTensor, kSequence };

  static ValueType Tensor(ElementType element_type, Dims shape) {
    return {kTensor, element_type, std::move(shape)};
  }

  Kind kind = kUnknown;
  ElementType element_type = kUndefined;
  // Nothing if even the rank is unknown. A model declares a dim_param as
  // Expression::Name(text). A sequence has the extents that all its tensors
  // share, and Expression::Unknown() for the rest.
  std::optional<Dims> shape = std::nullopt;
  bool optional = false;
};

struct ValueInfo {
  std::string name;
  ValueType type;
};

// Row-major elements: `floats` for float32 and float64, `ints` for the
// integers and bool.
struct Numbers {
  std::vector<int64_t> ints = {};
  std::vector<double> floats = {};
};

struct Constant {
  ElementType element_type = kUndefined;
  std::vector<int64_t> dims = {};
  // Leave it out for a weight.
  std::optional<Numbers> elements = std::nullopt;
  // Otherwise this is called, at most once, if a shape needs the elements.
  std::function<std::optional<Numbers>()> read = nullptr;
};

struct Graph;

// One number or string is a list of one.
struct Attribute {
  std::string name;
  std::vector<int64_t> ints = {};
  std::vector<double> floats = {};
  std::vector<std::string> strings = {};
  std::shared_ptr<const Constant> tensor = nullptr;
  std::shared_ptr<const Graph> graph = nullptr;
  std::shared_ptr<const ValueType> type = nullptr;
  // In a function's body, the function's attribute that gives the value.
  std::string reference = {};
};

struct Node {
  std::string op;
  // "" stands for an optional one that is left out.
  std::vector<std::string> inputs = {};
  std::vector<std::string> outputs = {};
  std::vector<Attribute> attributes = {};
  std::string domain = {};
  std::string name = {};
  std::string overload = {};
};

struct Initializer {
  std::string name;
  Constant value;
};

struct Graph {
  std::vector<ValueInfo> inputs = {};
  std::vector<Node> nodes = {};  // In any order.
  std::vector<ValueInfo> outputs = {};
  std::vector<Initializer> initializers = {};
  std::vector<ValueInfo> declared = {};  // ONNX's value_info.
};

struct Function {
  std::string domain;
  std::string name;
  Graph body = {};
  std::vector<Attribute> defaults = {};
  int64_t opset = 0;  // Of the default domain; 0 for the model's.
  std::string overload = {};
};

struct Model {
  Graph graph;
  int64_t opset = 0;  // Of the default domain.
  std::vector<Function> functions = {};
  // From 4 on, an initializer that is also an input is only a default.
  int64_t ir_version = 4;
};

// The bytes in an element that inference can read, or 0 for other types.
constexpr size_t ReadableSize(ElementType type) {
  constexpr size_t kSizes[] = {0, 4, 1, 1, 2, 2, 4, 8, 0, 1, 0, 8, 4, 8};
  return type >= 0 && type <= kUInt64 ? kSizes[type] : 0;
}

// Whether inference could use the elements of such a constant.
inline bool IsWorthReading(ElementType type, const std::vector<int64_t>& dims) {
  // Longer lists of other types are biases, scales and zero points.
  const bool index = type == kInt32 || type == kInt64;
  const int64_t limit = index ? kMaxConstantElements : 2 * kMaxRank;
  int64_t count = 1;
  for (const int64_t dim : dims) {
    if (dim < 0 || dim > limit || count * dim > limit) return false;
    count *= dim;
  }
  return ReadableSize(type) != 0;
}

// The elements in ONNX's raw_data, which is little-endian.
inline Numbers DecodeNumbers(ElementType type, std::string_view bytes) {
  Numbers numbers;
  const size_t size = ReadableSize(type);
  for (; size != 0 && bytes.size() >= size; bytes.remove_prefix(size)) {
    uint64_t bits = 0;
    for (size_t i = size; i-- > 0;) {
      bits = bits << 8 | static_cast<unsigned char>(bytes[i]);
    }
    if (type == kFloat32) {
      const auto word = static_cast<uint32_t>(bits);
      float real = 0;
      std::memcpy(&real, &word, sizeof real);
      numbers.floats.push_back(real);
    } else if (type == kFloat64) {
      std::memcpy(&numbers.floats.emplace_back(), &bits, sizeof bits);
    } else {
      const bool is_signed = type == kInt8 || type == kInt16 || type == kInt32;
      const uint64_t sign = is_signed ? uint64_t{1} << (8 * size - 1) : 0;
      numbers.ints.push_back(static_cast<int64_t>((bits ^ sign) - sign));
    }
  }
  return numbers;
}

// New shapes for inputs, by name. An unknown extent keeps the declared one.
using InputShapes = std::map<std::string, Dims>;

// An extent as a dim_param: a lone name as it is, and otherwise ToString().
inline std::string DimParam(const Expression& extent) {
  return extent.name() ? std::string(*extent.name()) : extent.ToString();
}

}  // namespace axial::graph

#endif  // AXIAL_OPS_GRAPH_MODEL_H_
