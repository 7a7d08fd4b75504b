// Which built-in ops give way to a user's op of the same name.
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "axial/ops/dialects/registry.h"
#include "axial/tests/dialects/support.h"

namespace axial::test {
namespace {

OpDefinition Mine() {
  return {[](const Node& /*node*/) {
    return std::vector{TensorType{DType::kInt8}};
  }};
}

TEST(ReplacementTest, AnOpAddedAfterTheFirstReleaseGivesWayOnce) {
  const Node node{
      "mindspore", "Argmax", {TensorType{DType::kFloat32, {{2, 3}}}}};
  Registry registry = Builtins();
  ASSERT_TRUE(registry.Register("mindspore", "Argmax", Mine()).ok());
  EXPECT_EQ(Inferred(node, registry), "int8 of unknown rank");
  // Nothing of the built-in op is left, and other registries keep theirs.
  EXPECT_TRUE(absl::IsUnimplemented(registry.MinOpset(node).status()));
  EXPECT_EQ(Inferred(node), "int32 [2]");
  EXPECT_TRUE(
      absl::IsAlreadyExists(registry.Register("mindspore", "Argmax", Mine())));
}

TEST(ReplacementTest, AnInvalidDefinitionReplacesNothing) {
  Registry registry = Builtins();
  EXPECT_TRUE(
      absl::IsInvalidArgument(registry.Register("mindspore", "Argmax", {})));
  EXPECT_TRUE((*registry.Find("mindspore", "Argmax"))->infer);
}

TEST(ReplacementTest, TheOpsOfTheFirstReleaseDoNot) {
  Registry registry = Builtins();
  std::map<std::string, int> kept;
  for (const std::string& dialect : Builtins().Dialects()) {
    for (const std::string& op : Builtins().Ops(dialect)) {
      kept[dialect] +=
          absl::IsAlreadyExists(registry.Register(dialect, op, Mine())) ? 1 : 0;
    }
  }
  const std::map<std::string, int> released = {
      {"mindspore", 21}, {"onnx", 20}, {"paddle", 40}, {"tflite", 30}};
  EXPECT_EQ(kept, released);
}

TEST(ReplacementTest, ABuiltInOpUnderTheUsersNameIsTheUsers) {
  Registry registry;
  const OpDefinition& cast = **Builtins().Find("paddle", "pd_op.cast");
  ASSERT_TRUE(registry.Register("mine", "To", cast).ok());
  EXPECT_TRUE(absl::IsAlreadyExists(registry.Register("mine", "To", Mine())));
  // It keeps the rules that its own name stands for.
  EXPECT_EQ(Inferred({"mine", "To", {TensorType()}, {{"dtype", 1}}}, registry),
            "bool of unknown rank");
}

}  // namespace
}  // namespace axial::test
