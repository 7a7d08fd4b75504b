#include "axial/bindings/onnx/infer_model.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <onnx/checker.h>
#include <onnx/defs/parser.h>
#include <onnx/onnx_pb.h>

#include <optional>
#include <string>
#include <vector>

namespace axial {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

onnx::ModelProto Parse(const std::string& text) {
  const std::string whole =
      R"(<ir_version: 8, opset_import: ["": 16, "local": 1]>)" + text;
  onnx::ModelProto model;
  const auto status = onnx::OnnxParser::Parse(model, whole.c_str());
  EXPECT_TRUE(status.IsOK()) << status.ErrorMessage();
  return model;
}

std::vector<std::string> DimsOf(const onnx::ValueInfoProto& info) {
  std::vector<std::string> dims;
  for (const auto& dim : info.type().tensor_type().shape().dim()) {
    dims.push_back(dim.has_dim_value() ? std::to_string(dim.dim_value())
                                       : dim.dim_param());
  }
  return dims;
}

TEST(InferOnnxModelTest, SortsNodesAndAnnotatesSubgraphsAndCalls) {
  onnx::ModelProto model = Parse(R"(
    g (float[n, 4] x, float[m, 4] z, bool c) => (float[7] y) {
      y = If(c) <then_branch = a () => (float[9] p) { p = Relu(j) },
                 else_branch = b () => (float[9] q) { q = Neg(j) }>
      j = local.Join <along = 0> (x, z)
    }
    <domain: "local", opset_import: ["": 16]>
    Join <along> (a, b) => (c) { c = Concat <axis: int = @along> (a, b) })");
  ASSERT_EQ(InferOnnxModel(model).error, "");
  const onnx::GraphProto& graph = model.graph();
  EXPECT_THAT(DimsOf(graph.output(0)), ElementsAre("m + n", "4"));
  EXPECT_THAT(DimsOf(graph.value_info(0)), ElementsAre("m + n", "4"));
  ASSERT_EQ(graph.node(1).op_type(), "If");
  EXPECT_THAT(DimsOf(graph.node(1).attribute(0).g().output(0)),
              ElementsAre("m + n", "4"));
  EXPECT_NO_THROW(onnx::checker::check_model(model));
}

TEST(InferOnnxModelTest, ReadsOnlyTheExternalDataThatAShapeNeeds) {
  onnx::ModelProto model = Parse(R"(
    g (float[n, 4] x) => (float[7] y)
      <int64[1] target = {0}, float[4] bias = {0.0, 0.0, 0.0, 0.0}> {
      sum = Add(x, bias)
      y = Reshape(sum, target)
    })");
  for (auto& tensor : *model.mutable_graph()->mutable_initializer()) {
    tensor.set_data_location(onnx::TensorProto::EXTERNAL);
  }
  std::vector<std::string> read;
  const auto minus_one = [&](const onnx::TensorProto& tensor) {
    read.push_back(tensor.name());
    return std::optional(std::string(8, '\xFF'));
  };
  ASSERT_EQ(InferOnnxModel(model, {{"x", {5, 4}}}, minus_one).error, "");
  EXPECT_THAT(read, ElementsAre("target"));
  EXPECT_THAT(DimsOf(model.graph().input(0)), ElementsAre("5", "4"));
  EXPECT_THAT(DimsOf(model.graph().output(0)), ElementsAre("20"));
}

TEST(InferOnnxModelTest, AnErrorLeavesTheModelAsItWas) {
  onnx::ModelProto model =
      Parse("g (float[n, 4] x) => (float[7] y) { y = MatMul(x, w) }");
  const std::string before = model.SerializeAsString();
  EXPECT_THAT(InferOnnxModel(model).error,
              HasSubstr(R"(input "w" is not defined)"));
  EXPECT_EQ(model.SerializeAsString(), before);
}

}  // namespace
}  // namespace axial
