// Turns a ModelProto into a graph::Model, without copying a weight.
#ifndef AXIAL_BINDINGS_ONNX_MODEL_READER_H_
#define AXIAL_BINDINGS_ONNX_MODEL_READER_H_

#include <onnx/onnx_pb.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "axial/ops/graph/expression.h"
#include "axial/ops/graph/model.h"

namespace axial::internal {

using ExternalData = std::function<std::optional<std::string>(
    const ONNX_NAMESPACE::TensorProto&)>;

// Calls `use`, if this release of ONNX has the fields that it names.
template <typename Proto, typename Use>
void IfPresent(Proto& proto, const Use& use) {
  if constexpr (std::is_invocable_v<Use, Proto&>) use(proto);
}

class ModelReader {
 public:
  explicit ModelReader(ExternalData external)
      : external_(std::move(external)) {}

  graph::Model Read(ONNX_NAMESPACE::ModelProto& proto) {
    graph::Model model;
    if (proto.has_graph()) model.graph = ReadGraph(*proto.mutable_graph(), 0);
    model.ir_version = proto.ir_version();
    model.opset = model.ir_version < 3 ? 1 : OpsetOf(proto);
    for (auto& function : *proto.mutable_functions()) {
      model.functions.push_back(ReadFunction(function));
    }
    return model;
  }

  // Each with the proto that it came from.
  const auto& subgraphs() const { return subgraphs_; }

 private:
  template <typename Proto>
  static int64_t OpsetOf(const Proto& proto) {
    int64_t opset = 0;
    for (const auto& entry : proto.opset_import()) {
      if (!entry.domain().empty() && entry.domain() != "ai.onnx") continue;
      opset = std::max<int64_t>(opset, entry.version());
    }
    return opset;
  }

  static graph::ValueType ReadType(const ONNX_NAMESPACE::TypeProto& whole) {
    const bool optional = whole.has_optional_type();
    const auto& outer = optional ? whole.optional_type().elem_type() : whole;
    const bool sequence = outer.has_sequence_type();
    const auto& inner = sequence ? outer.sequence_type().elem_type() : outer;
    if (!inner.has_tensor_type()) return {};
    graph::ValueType type{
        sequence ? graph::ValueType::kSequence : graph::ValueType::kTensor,
        static_cast<graph::ElementType>(inner.tensor_type().elem_type()),
        std::nullopt, optional};
    if (!inner.tensor_type().has_shape()) return type;
    type.shape.emplace();
    for (const auto& dim : inner.tensor_type().shape().dim()) {
      type.shape->push_back(dim.has_dim_value()
                                ? dim.dim_value()
                                : Expression::Name(dim.dim_param()));
    }
    return type;
  }

  template <typename Infos>
  static std::vector<graph::ValueInfo> ReadInfos(const Infos& infos) {
    std::vector<graph::ValueInfo> list;
    list.reserve(infos.size());
    for (const auto& info : infos) {
      list.push_back({info.name(), ReadType(info.type())});
    }
    return list;
  }

  graph::Constant ReadTensor(const ONNX_NAMESPACE::TensorProto& tensor) const {
    const auto type = static_cast<graph::ElementType>(tensor.data_type());
    graph::Constant constant{type,
                             {tensor.dims().begin(), tensor.dims().end()}};
    if (!graph::IsWorthReading(type, constant.dims)) return constant;
    if (tensor.data_location() == ONNX_NAMESPACE::TensorProto::EXTERNAL) {
      constant.read = [this, type, &tensor]() -> std::optional<graph::Numbers> {
        const auto bytes = external_ ? external_(tensor) : std::nullopt;
        if (!bytes) return std::nullopt;
        return graph::DecodeNumbers(type, *bytes);
      };
    } else if (tensor.has_raw_data()) {
      constant.elements = graph::DecodeNumbers(type, tensor.raw_data());
    } else {
      graph::Numbers& numbers = constant.elements.emplace();
      const auto append = [](auto& list, const auto& field) {
        list.insert(list.end(), field.begin(), field.end());
      };
      append(numbers.floats, tensor.float_data());
      append(numbers.floats, tensor.double_data());
      append(numbers.ints, tensor.int32_data());
      append(numbers.ints, tensor.int64_data());
      append(numbers.ints, tensor.uint64_data());
    }
    return constant;
  }

  static graph::Constant ReadSparse(
      const ONNX_NAMESPACE::SparseTensorProto& t) {
    return {static_cast<graph::ElementType>(t.values().data_type()),
            {t.dims().begin(), t.dims().end()}};
  }

  graph::Attribute ReadAttribute(ONNX_NAMESPACE::AttributeProto& a, int depth) {
    using Proto = ONNX_NAMESPACE::AttributeProto;
    graph::Attribute attribute{a.name(),
                               {a.ints().begin(), a.ints().end()},
                               {a.floats().begin(), a.floats().end()},
                               {a.strings().begin(), a.strings().end()}};
    attribute.reference = a.ref_attr_name();
    if (a.type() == Proto::INT) attribute.ints = {a.i()};
    if (a.type() == Proto::FLOAT) attribute.floats = {a.f()};
    if (a.type() == Proto::STRING) attribute.strings = {a.s()};
    if (a.has_t() || a.has_sparse_tensor()) {
      attribute.tensor = std::make_shared<graph::Constant>(
          a.has_t() ? ReadTensor(a.t()) : ReadSparse(a.sparse_tensor()));
    }
    if (a.has_tp()) {
      attribute.type = std::make_shared<graph::ValueType>(ReadType(a.tp()));
    }
    // One level too many is enough for inference to refuse it.
    if (a.has_g() && depth <= graph::kMaxNesting) {
      attribute.graph =
          std::make_shared<graph::Graph>(ReadGraph(*a.mutable_g(), depth + 1));
      subgraphs_.emplace_back(attribute.graph.get(), a.mutable_g());
    }
    return attribute;
  }

  template <typename Proto>
  std::vector<graph::Node> ReadNodes(Proto& owner, int depth) {
    std::vector<graph::Node> nodes;
    nodes.reserve(owner.node_size());
    for (auto& proto : *owner.mutable_node()) {
      graph::Node node{proto.op_type(),
                       {proto.input().begin(), proto.input().end()},
                       {proto.output().begin(), proto.output().end()},
                       {},
                       proto.domain(),
                       proto.name()};
      IfPresent(proto, [&](auto& p) -> decltype(void(p.overload())) {
        node.overload = p.overload();
      });
      for (auto& attribute : *proto.mutable_attribute()) {
        node.attributes.push_back(ReadAttribute(attribute, depth));
      }
      nodes.push_back(std::move(node));
    }
    return nodes;
  }

  graph::Graph ReadGraph(ONNX_NAMESPACE::GraphProto& proto, int depth) {
    graph::Graph result{ReadInfos(proto.input()),
                        ReadNodes(proto, depth),
                        ReadInfos(proto.output()),
                        {},
                        ReadInfos(proto.value_info())};
    for (const auto& tensor : proto.initializer()) {
      result.initializers.push_back({tensor.name(), ReadTensor(tensor)});
    }
    for (const auto& tensor : proto.sparse_initializer()) {
      result.initializers.push_back(
          {tensor.values().name(), ReadSparse(tensor)});
    }
    return result;
  }

  graph::Function ReadFunction(ONNX_NAMESPACE::FunctionProto& proto) {
    graph::Function function{proto.domain(), proto.name()};
    function.opset = OpsetOf(proto);
    graph::Graph& body = function.body;
    body.nodes = ReadNodes(proto, 0);
    for (const auto& name : proto.input()) body.inputs.push_back({name, {}});
    for (const auto& name : proto.output()) body.outputs.push_back({name, {}});
    IfPresent(proto, [&](auto& p) -> decltype(void(p.attribute_proto())) {
      for (auto& given : *p.mutable_attribute_proto()) {
        function.defaults.push_back(ReadAttribute(given, 0));
      }
    });
    IfPresent(proto, [&](auto& p) -> decltype(void(p.overload())) {
      function.overload = p.overload();
      body.declared = ReadInfos(p.value_info());
    });
    return function;
  }

  ExternalData external_;
  std::vector<std::pair<const graph::Graph*, ONNX_NAMESPACE::GraphProto*>>
      subgraphs_;
};

}  // namespace axial::internal

#endif  // AXIAL_BINDINGS_ONNX_MODEL_READER_H_
