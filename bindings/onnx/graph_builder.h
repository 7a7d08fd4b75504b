// A GraphBuilder over ONNX's protobuf classes.
#ifndef AXIAL_BINDINGS_ONNX_GRAPH_BUILDER_H_
#define AXIAL_BINDINGS_ONNX_GRAPH_BUILDER_H_

#include <onnx/onnx_pb.h>

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/graph_builder.h"

namespace axial {

// Appends to a graph that already has the values which the operands name. Keep
// one builder for a whole graph, and add no name behind its back that starts
// with "axial/".
//
//   OnnxGraphBuilder builder(*model.mutable_graph(), /*opset=*/13);
//   builder.SetOutputs({"y"});
//   absl::Status status = registry.ToOnnx(node, builder);
class OnnxGraphBuilder : public GraphBuilder {
 public:
  // The model's IR version must be at least 4, as constants are initializers.
  OnnxGraphBuilder(ONNX_NAMESPACE::GraphProto& graph, int opset)
      : graph_(graph), opset_(opset) {
    for (const auto& input : graph.input()) taken_.insert(input.name());
    for (const auto& tensor : graph.initializer()) taken_.insert(tensor.name());
    for (const auto& node : graph.node()) {
      taken_.insert(node.output().begin(), node.output().end());
    }
  }

  // Names the outputs of the next op, and gives the first one's declared dtype.
  void SetOutputs(std::vector<std::string> names,
                  std::optional<DType> declared = std::nullopt) {
    outputs_ = std::move(names);
    declared_ = declared;
    taken_.insert(outputs_.begin(), outputs_.end());
  }

  int opset() const override { return opset_; }
  std::string OutputName(int output) override {
    return static_cast<size_t>(output) < outputs_.size()
               ? outputs_[output]
               : TemporaryName("unused");
  }
  std::optional<DType> OutputDType(int output) const override {
    return output == 0 ? declared_ : std::nullopt;
  }

  std::string TemporaryName(std::string_view hint) override {
    const std::string prefix = "axial/" + std::string(hint) + "_";
    while (taken_.count(prefix + std::to_string(next_)) > 0) ++next_;
    return prefix + std::to_string(next_++);
  }

  void AddConstant(const std::string& name, const TensorView& value) override {
    ONNX_NAMESPACE::TensorProto& tensor = *graph_.add_initializer();
    tensor.set_name(name);
    if (internal::IsFloat8(value.dtype()) ||
        value.dtype() <= DType::kComplex128) {
      tensor.set_data_type(
          internal::dialects::kOnnxTypes[static_cast<int>(value.dtype())]);
    }
    for (const int64_t extent : value.shape()) tensor.add_dims(extent);
    const size_t size =
        internal::ElementCount(value.shape()) * SizeOf(value.dtype());
    if (size > 0) tensor.set_raw_data(value.data(), size);
  }

  void AddNode(const OnnxNode& node) override {
    using ONNX_NAMESPACE::AttributeProto;
    ONNX_NAMESPACE::NodeProto& proto = *graph_.add_node();
    proto.set_op_type(node.op_type);
    for (const std::string& name : node.inputs) proto.add_input(name);
    for (const std::string& name : node.outputs) proto.add_output(name);
    for (const auto& [name, value] : node.attributes) {
      AttributeProto& attribute = *proto.add_attribute();
      attribute.set_name(name);
      if (const auto* number = std::get_if<int64_t>(&value)) {
        attribute.set_type(AttributeProto::INT);
        attribute.set_i(*number);
      } else if (const auto* real = std::get_if<float>(&value)) {
        attribute.set_type(AttributeProto::FLOAT);
        attribute.set_f(*real);
      } else if (const auto* text = std::get_if<std::string>(&value)) {
        attribute.set_type(AttributeProto::STRING);
        attribute.set_s(*text);
      } else if (const auto* list = std::get_if<std::vector<int64_t>>(&value)) {
        attribute.set_type(AttributeProto::INTS);
        for (const int64_t item : *list) attribute.add_ints(item);
      }
    }
  }

 private:
  ONNX_NAMESPACE::GraphProto& graph_;
  int opset_;
  std::vector<std::string> outputs_;
  std::optional<DType> declared_;
  std::set<std::string> taken_;
  int64_t next_ = 0;
};

}  // namespace axial

#endif  // AXIAL_BINDINGS_ONNX_GRAPH_BUILDER_H_
