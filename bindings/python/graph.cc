// Whole-model inference, on the lists that axial/_model_reader.py makes.
#include <nanobind/nanobind.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "axial/bindings/python/errors.h"
#include "axial/bindings/python/infer_model.h"
#include "axial/bindings/python/module.h"
#include "axial/ops/graph/expression.h"
#include "axial/ops/graph/inference.h"
#include "axial/ops/graph/model.h"

namespace axial::python {
namespace {

using graph::ElementType;
using graph::ValueType;

// Protobuf gives bytes for a string that is not UTF-8.
std::string ReadText(nb::handle text) {
  if (nb::isinstance<nb::bytes>(text)) {
    const auto bytes = nb::borrow<nb::bytes>(text);
    return {bytes.c_str(), bytes.size()};
  }
  Py_ssize_t size = 0;
  const char* data = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (data == nullptr) throw nb::python_error();
  return {data, static_cast<size_t>(size)};
}

nb::object WriteText(const std::string& text) {
  return StealOrRaise(PyUnicode_DecodeUTF8(
      text.data(), static_cast<Py_ssize_t>(text.size()), "backslashreplace"));
}

// A uint64 wraps.
int64_t ReadInt(nb::handle number) {
  const auto bits = PyLong_AsUnsignedLongLongMask(number.ptr());
  if (PyErr_Occurred() != nullptr) throw nb::python_error();
  return static_cast<int64_t>(bits);
}

double ReadFloat(nb::handle number) { return nb::cast<double>(number); }

// By index, since the iterators of protobuf's lists end with an exception.
template <typename Read>
auto ReadList(nb::handle list, const Read& read) {
  std::vector<decltype(read(list))> items;
  const size_t size = nb::len(list);
  items.reserve(size);
  for (size_t i = 0; i < size; ++i) items.push_back(read(list[i]));
  return items;
}

graph::Dims ReadDims(nb::handle dims) {
  return ReadList(dims, [](nb::handle dim) -> Expression {
    if (dim.is_none()) return Expression::Unknown();
    if (nb::isinstance<nb::int_>(dim)) return ReadInt(dim);
    return Expression::Name(ReadText(dim));
  });
}

// From (kind, element type, dims or None, optional).
ValueType ReadType(nb::handle type) {
  ValueType result{static_cast<ValueType::Kind>(ReadInt(type[0])),
                   static_cast<ElementType>(ReadInt(type[1]))};
  if (!type[2].is_none()) result.shape = ReadDims(type[2]);
  result.optional = ReadInt(type[3]) != 0;
  return result;
}

graph::ValueInfo ReadInfo(nb::handle info) {
  return {ReadText(info[0]), ReadType(info[1])};
}

std::optional<graph::Numbers> ReadNumbers(ElementType type, nb::handle data) {
  if (data.is_none()) return std::nullopt;
  if (nb::isinstance<nb::bytes>(data)) {
    return graph::DecodeNumbers(type, ReadText(data));
  }
  if (type == graph::kFloat32 || type == graph::kFloat64) {
    return graph::Numbers{{}, ReadList(data, ReadFloat)};
  }
  return graph::Numbers{ReadList(data, ReadInt)};
}

// From (element type, dims, elements or None, a function to read them or None).
graph::Constant ReadConstant(nb::handle tensor) {
  const auto type = static_cast<ElementType>(ReadInt(tensor[0]));
  graph::Constant constant{type, ReadList(tensor[1], ReadInt),
                           ReadNumbers(type, tensor[2])};
  if (const nb::object read = tensor[3]; !read.is_none()) {
    constant.read = [type, read] { return ReadNumbers(type, read()); };
  }
  return constant;
}

class ModelReader {
 public:
  graph::Model Read(nb::handle model) {
    return {ReadGraph(model[0]), ReadInt(model[1]),
            ReadList(model[2], [&](nb::handle f) { return ReadFunction(f); }),
            ReadInt(model[3])};
  }

  // With the object that each came with.
  std::vector<std::pair<const graph::Graph*, nb::object>> subgraphs;

 private:
  // The second entry is one of these, and the third its value.
  enum Field : uint8_t {
    kInts,
    kFloats,
    kStrings,
    kTensor,
    kGraph,
    kType,
    kReference
  };

  graph::Attribute ReadAttribute(nb::handle entry) {
    graph::Attribute attribute{ReadText(entry[0])};
    const int64_t field = ReadInt(entry[1]);
    const nb::object value = entry[2];
    if (field == kInts) attribute.ints = ReadList(value, ReadInt);
    if (field == kFloats) attribute.floats = ReadList(value, ReadFloat);
    if (field == kStrings) attribute.strings = ReadList(value, ReadText);
    if (field == kReference) attribute.reference = ReadText(value);
    if (field == kType)
      attribute.type = std::make_shared<ValueType>(ReadType(value));
    if (field == kTensor) {
      attribute.tensor = std::make_shared<graph::Constant>(ReadConstant(value));
    }
    if (field == kGraph) {
      attribute.graph = std::make_shared<graph::Graph>(ReadGraph(value));
      subgraphs.emplace_back(attribute.graph.get(), value[5]);
    }
    return attribute;
  }

  std::vector<graph::Attribute> ReadAttributes(nb::handle list) {
    return ReadList(list,
                    [&](nb::handle entry) { return ReadAttribute(entry); });
  }

  graph::Graph ReadGraph(nb::handle parts) {
    const auto node = [&](nb::handle n) -> graph::Node {
      return {ReadText(n[0]),
              ReadList(n[1], ReadText),
              ReadList(n[2], ReadText),
              ReadAttributes(n[3]),
              ReadText(n[4]),
              ReadText(n[5]),
              ReadText(n[6])};
    };
    const auto initializer = [](nb::handle entry) -> graph::Initializer {
      return {ReadText(entry[0]), ReadConstant(entry[1])};
    };
    return {ReadList(parts[0], ReadInfo), ReadList(parts[1], node),
            ReadList(parts[2], ReadInfo), ReadList(parts[3], initializer),
            ReadList(parts[4], ReadInfo)};
  }

  graph::Function ReadFunction(nb::handle f) {
    return {ReadText(f[0]),       ReadText(f[1]), ReadGraph(f[2]),
            ReadAttributes(f[3]), ReadInt(f[4]),  ReadText(f[5])};
  }
};

// Models have few distinct types, so values refer to them by index.
class TypeWriter {
 public:
  nb::tuple Write(const graph::GraphTypes& graph) {
    nb::list values;
    nb::list outputs;
    nb::list order;
    for (const graph::ValueInfo& value : graph.values) {
      values.append(nb::make_tuple(WriteText(value.name), IndexOf(value.type)));
    }
    for (const ValueType& type : graph.outputs) outputs.append(IndexOf(type));
    for (const size_t index : graph.order) order.append(index);
    return nb::make_tuple(values, outputs, order);
  }

  nb::list types;

 private:
  nb::object WriteDim(const Expression& dim) {
    if (dim.is_unknown()) return nb::none();
    if (dim.number()) return nb::int_(*dim.number());
    nb::object& text = texts_[dim];
    if (!text.is_valid()) text = WriteText(graph::DimParam(dim));
    return text;
  }

  nb::object IndexOf(const ValueType& type) {
    nb::object shape = nb::none();
    if (type.shape) {
      nb::list dims;
      for (const Expression& dim : *type.shape) dims.append(WriteDim(dim));
      shape = nb::tuple(dims);
    }
    const nb::tuple key = nb::make_tuple(int{type.kind}, int{type.element_type},
                                         shape, type.optional);
    if (!indices_.contains(key)) {
      indices_[key] = types.size();
      types.append(key);
    }
    return indices_[key];
  }

  nb::dict indices_;
  std::unordered_map<Expression, nb::object, internal::ExpressionHash> texts_;
};

nb::list WriteTexts(const std::vector<std::string>& texts) {
  nb::list list;
  for (const std::string& text : texts) list.append(WriteText(text));
  return list;
}

nb::dict InferModel(nb::handle parts, const nb::dict& overrides) {
  ModelReader reader;
  const graph::Model model = reader.Read(parts);
  graph::InputShapes inputs;
  for (const auto [name, dims] : overrides)
    inputs[ReadText(name)] = ReadDims(dims);
  const graph::Inference inference = Infer(model, inputs);
  if (!inference.ok()) {
    PyErr_SetObject(PyExc_ValueError, WriteText(inference.error).ptr());
    throw nb::python_error();
  }
  TypeWriter writer;
  nb::list graphs;
  for (const auto& [subgraph, proto] : reader.subgraphs) {
    const auto found = inference.subgraphs.find(subgraph);
    if (found == inference.subgraphs.end()) continue;
    graphs.append(nb::make_tuple(proto, writer.Write(found->second)));
  }
  graphs.append(nb::make_tuple(parts[0][5], writer.Write(inference.main)));
  nb::list losses;
  for (const graph::Loss& loss : inference.losses) {
    losses.append(nb::make_tuple(WriteText(loss.node), WriteText(loss.reason)));
  }
  nb::dict result;
  result["graphs"] = graphs;
  result["types"] = writer.types;
  result["values"] = inference.values;
  result["known"] = inference.known;
  result["new_names"] = WriteTexts(inference.new_names);
  result["losses"] = losses;
  result["unknown_ops"] = WriteTexts(inference.unknown_ops);
  result["disputed"] = inference.disputed;
  return result;
}

}  // namespace

void DefineGraph(nb::module_& module) {
  module.attr("max_constant_elements") = graph::kMaxConstantElements;
  module.attr("max_nesting") = graph::kMaxNesting;
  module.def("infer_model", InferModel);
}

}  // namespace axial::python
