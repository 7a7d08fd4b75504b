// A node's plan as a runtime uses it: configure once, execute many times.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "axial/ops/dialects/execution_registry.h"
#include "axial/ops/dialects/families.h"

namespace axial {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

absl::StatusOr<std::unique_ptr<const NodePlan>> PlanOf(const Node& node) {
  static const Registry registry = ExecutionRegistry();
  return registry.Plan(node);
}

TEST(ExecutionTest, ConfiguresWithoutDataAndOutlivesTheNode) {
  const auto plan = [] {
    const int32_t axis = -1;
    return PlanOf({"tflite",
                   "CumSum",
                   {TensorType{DType::kInt32, {{3}}}, TensorView(&axis, {})},
                   {{"exclusive", true}, {"reverse", true}}});
  }();
  ASSERT_TRUE(plan.ok()) << plan.status();
  EXPECT_EQ((*plan)->outputs()[0].concrete_shape(), Shape{3});
  for (const int32_t scale : {1, 10}) {
    const int32_t x[] = {scale, 2 * scale, 3 * scale};
    int32_t y[3];
    ASSERT_TRUE((*plan)->Run({x}, {y}).ok());
    EXPECT_THAT(y, ElementsAre(5 * scale, 3 * scale, 0));
  }
}

TEST(ExecutionTest, PadTakesItsConstantAtRunTime) {
  const auto plan = PlanOf(
      {"onnx",
       "Pad",
       {TensorType{DType::kInt32, {{2, 3}}}, Operand::Ints({1, -1, 0, 1}),
        TensorType{DType::kInt32, SymbolicShape()}}});
  ASSERT_TRUE(plan.ok()) << plan.status();
  const int32_t x[] = {1, 2, 3, 4, 5, 6};
  for (const int32_t v : {7, -1}) {
    int32_t y[9];
    ASSERT_TRUE((*plan)->Run({x, nullptr, &v}, {y}).ok());
    EXPECT_THAT(y, ElementsAre(v, v, v, 2, 3, v, 5, 6, v));
  }
}

TEST(ExecutionTest, FindsABadIndexBeforeItWrites) {
  const auto plan = PlanOf(
      {"tflite",
       "GATHER",
       {TensorType{DType::kInt32, {{2}}}, TensorType{DType::kInt16, {{3}}}}});
  ASSERT_TRUE(plan.ok()) << plan.status();
  const int32_t x[] = {1, 2};
  const int16_t indices[] = {0, 1, 2};
  int32_t y[] = {9, 9, 9};
  EXPECT_THAT(std::string((*plan)->Run({x, indices}, {y}).message()),
              HasSubstr("tflite GATHER: indices[2] is 2"));
  EXPECT_THAT(y, ElementsAre(9, 9, 9));
}

TEST(ExecutionTest, NeedsShapesAndAxes) {
  const TensorType axis{DType::kInt64, SymbolicShape()};
  const TensorType x{DType::kFloat32, {{2, 3}}};
  EXPECT_EQ(PlanOf({"onnx", "CumSum", {x, axis}}).status(),
            absl::FailedPreconditionError(
                "onnx CumSum: axis is not known, but must be to run"));
  EXPECT_TRUE(absl::IsFailedPrecondition(
      PlanOf({"onnx", "Flatten", {TensorType{x.dtype, {{"N"}}}}}).status()));
}

TEST(ExecutionTest, AShapeOpCopiesStridesAndMayRunInPlace) {
  float x[] = {1, 2, 3, 4};
  float y[4];
  const auto strided =
      PlanOf({"onnx", "Flatten", {TensorView(x, {2, 2}, {1, 2})}});
  ASSERT_TRUE((*strided)->Run({x}, {y}).ok());
  EXPECT_THAT(y, ElementsAre(1, 3, 2, 4));
  EXPECT_FALSE((*strided)->Run({x}, {x}).ok());
  const auto dense = PlanOf({"onnx", "Flatten", {TensorView(x, {2, 2})}});
  EXPECT_TRUE((*dense)->Run({x}, {x}).ok());
}

TEST(ExecutionTest, AQuantisedMeanUsesTheCallersScratch) {
  const int8_t x[] = {10, 20, 127, 127};
  const int32_t axis = 1;
  const TensorType type{DType::kInt8, {{2, 2}}, Layout::kNone, {{0.5, -5}}};
  const auto plan =
      PlanOf({"tflite",
              "MEAN",
              {type, TensorView(&axis, {})},
              {{"output_scale", 0.25}, {"output_zero_point", 1}}});
  ASSERT_TRUE(plan.ok()) << plan.status();
  alignas(64) static char scratch[1 << 19];
  const size_t size = (*plan)->scratch_size(1);
  ASSERT_LT(size, sizeof(scratch));
  int8_t y[2] = {};
  for (const Context& bad : {Context{nullptr, scratch, size - 1},
                             Context{nullptr, scratch + 1, size}}) {
    EXPECT_THAT((*plan)->Run({x}, {y}, bad).message(),
                HasSubstr("scratch has"));
  }
  EXPECT_FALSE((*plan)->Run({}, {y}).ok());
  EXPECT_FALSE((*plan)->Run({nullptr}, {y}).ok());
  EXPECT_FALSE((*plan)->Run({x}, {nullptr}).ok());
  EXPECT_THAT(y, ElementsAre(0, 0));
  ASSERT_TRUE((*plan)->Run({x}, {y}, {nullptr, scratch, size}).ok());
  EXPECT_THAT(y, ElementsAre(41, 127));
}

TEST(ExecutionTest, TopKAlongAnOuterAxis) {
  const float x[] = {1, 9, 5, 9, 3, 2};
  int32_t y[4];
  const auto plan = PlanOf(
      {"mindspore", "ArgMaxFusion", {TensorView(x, {3, 2})}, {{"top_k", 2}}});
  ASSERT_TRUE((*plan)->Run({x}, {y}).ok());
  EXPECT_THAT(y, ElementsAre(1, 0, 2, 1));
}

// A second entry would hide the first.
TEST(FamiliesTest, NoNameIsListedTwice) {
  namespace dialects = internal::dialects;
  std::set<std::pair<std::string, std::string>> seen;
  const auto visit = [&](const auto& family) {
    for (const auto& table : family.tables) {
      for (const dialects::OpEntry& entry : table) {
        for (auto rest = entry.names; !rest.empty();
             rest = dialects::OtherNames(rest)) {
          const std::string name(dialects::FirstName(rest));
          EXPECT_TRUE(seen.emplace(entry.dialect->name, name).second) << name;
        }
      }
    }
  };
  std::apply([&](const auto&... family) { (visit(family), ...); },
             dialects::kFamilies);
  EXPECT_EQ(seen.count({"onnx", "Cast"}), 1U);
}

}  // namespace
}  // namespace axial
