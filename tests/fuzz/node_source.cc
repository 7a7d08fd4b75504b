#include "axial/tests/fuzz/node_source.h"

#include <cmath>
#include <cstring>
#include <iterator>
#include <string>

#include "absl/strings/str_split.h"

namespace axial::test {
namespace {

constexpr int64_t kExtremes[] = {31,        32,        33,           -32,
                                 -33,       43,        INT32_MAX,    INT32_MIN,
                                 INT64_MAX, INT64_MIN, 1LL << 31,    1LL << 32,
                                 1LL << 59, 1LL << 62, INT64_MAX - 1};

// The names that the op lists when it refuses another, so that the fuzzer needs
// no copy of each schema.
std::vector<std::string> AttributesOf(const Registry& registry, Node node) {
  node.attributes = {{"?", 0}};
  const std::string message(registry.Infer(node).status().message());
  return absl::StrSplit(message.substr(message.rfind(" has ") + 5), ", ");
}

}  // namespace

int NodeSource::Below(size_t count) {
  if (left_ == 0) return 0;
  --left_;
  return static_cast<int>(*data_++ % count);
}

DType NodeSource::Type() {
  const int byte = Below(256);
  if (byte >= 200) return static_cast<DType>(byte - 200);
  return byte % 2 == 0 ? DType::kFloat32 : static_cast<DType>(byte / 2 % 15);
}

int64_t NodeSource::Number() {
  constexpr int64_t kModest[] = {0, 1, -1, 0, 1, 2, -2, 3, 6, -3, 4};
  const int byte = Below(256);
  return byte < 230 ? kModest[byte % std::size(kModest)]
                    : kExtremes[byte % std::size(kExtremes)];
}

int64_t NodeSource::Extent() {
  constexpr int64_t kModest[] = {1, 2, 3, 1, 2, 6, 1, 4, 0};
  const int byte = Below(256);
  return byte < 240 ? kModest[byte % std::size(kModest)] : Number();
}

std::vector<int64_t> NodeSource::List() {
  const int byte = Below(256);
  std::vector<int64_t> list(byte < 240 ? (byte + 1) % 4 : byte - 220);
  const bool in_order = Below(4) == 3;
  for (size_t i = 0; i < list.size(); ++i) list[i] = in_order ? i : Number();
  return list;
}

Operand NodeSource::Data() {
  TensorType type{Type(), SymbolicShape(), static_cast<Layout>(Below(3))};
  const int byte = Below(256);
  for (int rank = byte < 240 ? (byte + 2) % 5 : byte - 220; rank > 0; --rank) {
    type.shape->push_back(Extent());
  }
  if (Below(16) == 15) {
    type.dtype = Below(2) == 0 ? DType::kInt8 : type.dtype;
    type.quantization = {std::ldexp(1.0F, Below(256) * 2 - 200),
                         static_cast<int32_t>(Number())};
  }
  return {type, "x"};
}

Operand NodeSource::Ints(DType dtype) {
  const std::vector<int64_t> list = List();
  std::vector<int64_t>& storage = constants_.emplace_back(list);
  char* const bytes = reinterpret_cast<char*>(storage.data());
  for (size_t i = 0; dtype == DType::kInt32 && i < list.size(); ++i) {
    const auto narrow = static_cast<int32_t>(list[i]);
    std::memcpy(bytes + i * sizeof(narrow), &narrow, sizeof(narrow));
  }
  Shape shape = {static_cast<int64_t>(list.size())};
  const int form = Below(8);
  if (form == 6 && list.size() == 1) shape = {};
  if (form == 7) shape.push_back(1);
  if (form == 5 && list.size() % 2 == 0) shape = {shape[0] / 2, 2};
  return {TensorView(bytes, dtype, shape),
          "ints" + std::to_string(constants_.size())};
}

Attribute NodeSource::Value() {
  constexpr const char* kTexts[] = {"int32", "FLOAT",   "",   "ReduceL2",
                                    "sum",   "reflect", "CRD"};
  switch (Below(16)) {
    case 8:
    case 9:
    case 10:
      return List();
    case 11:
      return Below(2) == 1;
    case 12:
      return std::ldexp(static_cast<double>(Number()), Below(256) - 8);
    case 13:
      return kTexts[Below(std::size(kTexts))];
    case 14:
      return Type();
    case 15:
      return Ints(DType::kInt64);
    default:
      return Number();
  }
}

Node NodeSource::MakeNode(const Registry& registry) {
  Node node;
  node.dialect = registry.Dialects()[Below(4)];
  const std::vector<std::string> ops = registry.Ops(node.dialect);
  node.op = ops[Below(ops.size())];
  if (const int byte = Below(256); byte % 2 == 1) {
    node.version =
        byte < 200 ? Version{byte / 2 % 31} : Version{Number(), Number()};
  }
  node.inputs = {Data()};
  const DType index = node.dialect == "tflite" ? DType::kInt32 : DType::kInt64;
  const int form = Below(16);
  if (form == 14) node.inputs.emplace_back();
  if (form >= 6)
    node.inputs.emplace_back(Ints(form == 13 ? DType::kInt32 : index));
  if (form == 14 || form == 12) {
    node.inputs.back().operands.push_back(Ints(DType::kInt32));
  }
  if (form == 11) node.inputs.insert(node.inputs.end(), Below(3), Ints(index));
  // Ops with several lists, or several tensors that must agree.
  if (form == 9 || form == 10) {
    for (int more = 1 + Below(3); more > 0; --more) {
      node.inputs.emplace_back(form == 9 ? Ints(index)
                                         : node.inputs[1].operands[0]);
    }
  }
  if (form == 5)
    node.inputs.insert(node.inputs.end(), Below(20), Input(node.inputs[0]));
  if (form == 15) node.inputs.back().slot = Below(2) == 0 ? "axis" : "shape";
  for (const std::string& name :
       AttributesOf(registry, {node.dialect, node.op, {}, {}, node.version})) {
    if (name != "none" && Below(3) == 1) node.attributes[name] = Value();
  }
  if (Below(16) == 15) node.outputs = Number();
  return node;
}

}  // namespace axial::test
