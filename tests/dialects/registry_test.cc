// The registry as a converter uses it, with no kernel linked. This is also the
// record of its C++ surface. tests/python covers each dialect's rules.
#include "axial/ops/dialects/registry.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "axial/tests/dialects/support.h"

namespace axial::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::StartsWith;

Operand X(SymbolicShape shape, DType dtype = DType::kFloat32) {
  return {TensorType{dtype, shape}, "x"};
}

std::string Exported(const Node& node, int opset,
                     std::optional<DType> declared = std::nullopt) {
  TextBuilder builder(opset, declared);
  const absl::Status status = Builtins().ToOnnx(node, builder);
  EXPECT_TRUE(builder.valid);
  return builder.text + std::string(status.message());
}

TEST(RegistryTest, ListsAndRefusesByName) {
  EXPECT_THAT(Builtins().Dialects(),
              ElementsAre("mindspore", "onnx", "paddle", "tflite"));
  EXPECT_THAT(Builtins().Ops("paddle"), Contains("squeeze2"));
  EXPECT_TRUE(absl::IsNotFound(Builtins().Find("onnx", "Conv").status()));
  EXPECT_THAT(Inferred({"onnx", "Conv"}),
              StartsWith("onnx: op is 'Conv', but must be one of ArgMax, "));
  EXPECT_THAT(Inferred({"caffe", "Permute"}),
              StartsWith("Permute: dialect is 'caffe', but must be one of "));
}

TEST(RegistryTest, InfersWithNames) {
  Node node{"onnx", "Transpose", {TensorType{DType::kFloat32, {{"N", 3}}}}};
  node.attributes["perm"] = IntList{1, 0};
  EXPECT_EQ(Inferred(node), "float32 [3, N]");
  EXPECT_EQ(Inferred({"onnx",
                      "Reshape",
                      {X({"B", "T", 768}), Operand::Ints({"B", "T", -1, 64})}}),
            "float32 [B, T, 12, 64]");
}

TEST(RegistryTest, TakesNamedOptionalAndListInputs) {
  const int32_t two = 2;
  const Operand at_run_time = TensorType{DType::kInt32, {{1}}};
  EXPECT_EQ(Inferred({"paddle",
                      "reshape2",
                      {{"ShapeTensor", {at_run_time, TensorView(&two, {})}},
                       {"Shape", {}},
                       {"X", {X({"N", 6})}}},
                      {{"op_callstack", {}}, {"shape", IntList{-1, 2}}}}),
            "float32 [3*N, 2]");
}

TEST(RegistryTest, ReadsStridedAndUnalignedConstants) {
  alignas(8) const char bytes[13] = {0, 2, 0, 0, 0, 9, 9, 9, 9, 0, 0, 0, 0};
  const TensorView axes(bytes + 9, DType::kInt32, {2}, {-2});
  EXPECT_EQ(Inferred({"tflite", "SUM", {X({4, 5, 6}), axes}}), "float32 [5]");
}

TEST(RegistryTest, TakesTheUsersOwnOps) {
  Registry registry = Builtins();
  OpDefinition relu;
  relu.infer = [](const Node& node) {
    return std::vector{node.inputs[0].operands[0].type};
  };
  ASSERT_TRUE(registry.Register("mine", "Relu", relu).ok());
  const Node node{"mine", "Relu", {X({"N"})}};
  EXPECT_EQ(Inferred(node, registry), "float32 [N]");
  EXPECT_TRUE(absl::IsUnimplemented(registry.MinOpset(node).status()));
  EXPECT_TRUE(absl::IsAlreadyExists(registry.Register("mine", "Relu", relu)));
  EXPECT_TRUE(absl::IsInvalidArgument(registry.Register("mine", "Empty", {})));
  EXPECT_FALSE(Builtins().Infer(node).ok());

  relu.min_opset = [](const Node&, std::optional<DType>) {
    return OpsetRequirement{14, "integer Relu"};
  };
  relu.to_onnx = [](const Node& node, GraphBuilder& builder) {
    builder.AddNode({"Relu",
                     {builder.InputName(node.inputs[0].operands[0])},
                     {builder.OutputName(0)}});
    return absl::OkStatus();
  };
  Registry alone;
  ASSERT_TRUE(alone.Register("mine", "Relu", relu).ok());
  TextBuilder old(13);
  TextBuilder recent(14);
  EXPECT_EQ(alone.ToOnnx(node, old).message(),
            "mine Relu: opset is 13, but must be at least 14 for integer Relu");
  EXPECT_TRUE(alone.ToOnnx(node, recent).ok());
  EXPECT_EQ(recent.text, "y = Relu(x)\n");
}

TEST(RegistryTest, ABuiltInOpServesUnderAnotherName) {
  Registry registry;
  ASSERT_TRUE(
      registry.Register("mine", "T", **Builtins().Find("onnx", "Transpose"))
          .ok());
  EXPECT_EQ(Inferred({"mine", "T", {X({2, "N"})}}, registry), "float32 [N, 2]");
}

TEST(RegistryTest, TheInferenceRegistryDoesNotPlan) {
  EXPECT_TRUE(absl::IsUnimplemented(
      Builtins().Plan({"onnx", "Transpose", {X({2})}}).status()));
}

TEST(ExportTest, PaddleCumSumKeepsExclusiveAndReverse) {
  const Node node{"paddle",
                  "cumsum",
                  {X({2, 3})},
                  {{"exclusive", true}, {"reverse", true}}};
  EXPECT_EQ(Builtins().MinOpset(node)->opset, 11);
  EXPECT_EQ(Exported(node, 11), "y = CumSum(x, 1) exclusive=1 reverse=1\n");
  EXPECT_EQ(Exported(node, 10),
            "paddle cumsum: opset is 10, but must be at least 11 for CumSum of "
            "float32");
}

TEST(ExportTest, PaddleCumSumOfAScalar) {
  const Node node{"paddle", "cumsum", {X({})}};
  EXPECT_EQ(Exported(node, 12),
            "t0 = Unsqueeze(x) axes=[0]\n"
            "t1 = CumSum(t0, 0) exclusive=0 reverse=0\n"
            "y = Squeeze(t1) axes=[0]\n");
  EXPECT_EQ(Exported(node, 13),
            "t0 = Unsqueeze(x, [0])\n"
            "t1 = CumSum(t0, 0) exclusive=0 reverse=0\n"
            "y = Squeeze(t1, [0])\n");
}

TEST(ExportTest, PaddleCumSumFlattensAndResetsTheAxis) {
  EXPECT_EQ(
      Exported(
          {"paddle", "cumsum", {X({2, 3})}, {{"flatten", true}, {"axis", 1}}},
          11),
      "t0 = Reshape(x, [-1])\ny = CumSum(t0, 0) exclusive=0 reverse=0\n");
}

TEST(ExportTest, PaddleCumSumMakesATensorAxisAnInt64Scalar) {
  const Operand axis(TensorType{DType::kInt32, {{1}}}, "axis");
  EXPECT_EQ(Exported({"paddle", "cumsum", {X({2, 3})}, {{"axis", axis}}}, 11),
            "t0 = Cast(axis) to=7\nt1 = Gather(t0, 0)\n"
            "y = CumSum(x, t1) exclusive=0 reverse=0\n");
}

TEST(ExportTest, ASumIsCastToTheDeclaredDTypeFirstAndAnIndexLast) {
  const Node cumsum{"paddle", "cumsum", {X({4}, DType::kInt32)}};
  EXPECT_EQ(Exported(cumsum, 11, DType::kInt64),
            "t0 = Cast(x) to=7\ny = CumSum(t0, 0) exclusive=0 reverse=0\n");
  EXPECT_EQ(Builtins().MinOpset(cumsum, DType::kBFloat16)->opset, 13);
  EXPECT_EQ(Exported({"onnx", "ArgMax", {X({4})}}, 7, DType::kInt32),
            "t0 = ArgMax(x) axis=0 keepdims=1\ny = Cast(t0) to=6\n");
}

TEST(ExportTest, ARefusalAddsNothing) {
  EXPECT_EQ(
      Exported({"paddle", "logcumsumexp", {X({4})}, {{"dtype", "float64"}}},
               21),
      "paddle logcumsumexp: ONNX cannot express LogCumSumExp");
}

}  // namespace
}  // namespace axial::test
