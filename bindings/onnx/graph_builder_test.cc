#include "axial/bindings/onnx/graph_builder.h"

#include <gtest/gtest.h>
#include <onnx/checker.h>
#include <onnx/shape_inference/implementation.h>

#include "axial/tests/dialects/support.h"

namespace axial::test {
namespace {

void Declare(onnx::ValueInfoProto& info, const char* name, int type,
             const IntList& shape) {
  info.set_name(name);
  auto& tensor = *info.mutable_type()->mutable_tensor_type();
  tensor.set_elem_type(type);
  auto& dims = *tensor.mutable_shape();
  for (const int64_t extent : shape) dims.add_dim()->set_dim_value(extent);
}

// Three ops of three dialects in one graph, each through a builder of its own.
onnx::ModelProto Convert(int opset, const IntList& declared_shape) {
  onnx::ModelProto model;
  model.set_ir_version(7);
  model.add_opset_import()->set_version(opset);
  onnx::GraphProto& graph = *model.mutable_graph();
  graph.set_name("converted");
  Declare(*graph.add_input(), "x", onnx::TensorProto::INT32, {2, 3});
  Declare(*graph.add_output(), "y", onnx::TensorProto::INT64, declared_shape);
  Operand value(TensorType{DType::kInt32, {{2, 3}}}, "x");
  const auto add = [&](Node node, const char* output) {
    node.inputs.insert(node.inputs.begin(), value);
    OnnxGraphBuilder builder(graph, opset);
    builder.SetOutputs({output}, DType::kInt64);
    EXPECT_EQ(Builtins().ToOnnx(node, builder), absl::OkStatus());
    value = {Builtins().Infer(node)->front(), output};
    value.type.dtype = DType::kInt64;
  };
  add({"paddle", "cumsum", {}, {{"flatten", true}, {"reverse", true}}}, "a");
  add({"mindspore", "Unsqueeze", {}, {{"axis", IntList{-1, 0}}}}, "b");
  add({"onnx", "ReduceSum", {Operand::Ints({2})}, {{"keepdims", 0}}}, "y");
  return model;
}

void CheckFully(onnx::ModelProto model) {
  onnx::checker::check_model(model);
  onnx::shape_inference::InferShapes(model, onnx::OpSchemaRegistry::Instance(),
                                     {/*check_type=*/true, /*error_mode=*/1});
}

TEST(OnnxGraphBuilderTest, PassesTheCheckerAtEveryOpsetThatItKnows) {
  for (int opset = 11; opset <= 17; ++opset) {
    EXPECT_NO_THROW(CheckFully(Convert(opset, {1, 6}))) << opset;
    EXPECT_ANY_THROW(CheckFully(Convert(opset, {6, 1}))) << opset;
  }
}

TEST(OnnxGraphBuilderTest, WritesEachTypeOfAttribute) {
  onnx::GraphProto graph;
  OnnxGraphBuilder(graph, 13).AddNode(
      {"Mine", {"x"}, {"y"}, {{"f", 0.5F}, {"s", std::string("text")}}});
  EXPECT_EQ(graph.node(0).attribute(0).f(), 0.5F);
  EXPECT_EQ(graph.node(0).attribute(1).s(), "text");
}

}  // namespace
}  // namespace axial::test
