// Adds a family as docs/dialects.md says, and so tests what no built-in op has
// yet: lists of tensors, optional inputs and outputs, and a count of outputs.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "axial/ops/cast.h"
#include "axial/ops/dialects/builtin.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/planner.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/dialects/registry.h"
#include "axial/ops/dialects/step_plan.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/export/draft.h"
#include "axial/tests/dialects/support.h"

namespace axial::internal::dialects {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// The inputs of these ops are float32 vectors.
int64_t LengthOf(const Operand* vector) {
  return (*vector->type.concrete_shape())[0];
}

// Concatenates. Its outputs are the result, and the same as int32.
struct JoinOp {
  const Operand* prefix;  // Optional.
  std::vector<const Operand*> parts;

  std::vector<const Operand*> all() const {
    std::vector<const Operand*> inputs = parts;
    if (prefix != nullptr) inputs.insert(inputs.begin(), prefix);
    return inputs;
  }
};

Status InferOp(JoinOp& op, OutputTypes& outputs) {
  int64_t length = 0;
  for (const Operand* part : op.all()) length += LengthOf(part);
  outputs = {{DType::kFloat32, SymbolicShape{length}},
             {DType::kInt32, SymbolicShape{length}}};
  return {};
}

Draft::Values ExportOp(const JoinOp& op, Draft& draft) {
  Draft::Values inputs = {op.prefix ? draft.Input(*op.prefix)
                                    : draft.Skipped()};
  for (const Operand* part : op.parts) inputs.push_back(draft.Input(*part));
  const Draft::Value joined = draft.Add("Join", inputs);
  return {joined, draft.Add(DType::kInt32, "Truncate", {joined})};
}

void PlanOp(const JoinOp& op, Steps& steps) {
  const StepTensor joined = steps.Output(0);
  int64_t done = 0;
  for (const Operand* part : op.all()) {
    const StepTensor x = steps.Input(*part);
    const StepTensor y =
        joined.As({x.dtype(), x.shape()}, done * SizeOf(x.dtype()));
    steps.Add(PlanCast(x, y), {x}, {y});
    done += LengthOf(part);
  }
  // Not asking Wants(1) leaves an unwanted output to scratch.
  const StepTensor integers = steps.Output(1);
  steps.Add(PlanCast(joined, integers), {joined}, {integers});
}

// Gives each output a copy of the input.
struct FanOp {
  const Operand* input;
  size_t count;
};

Status InferOp(FanOp& op, OutputTypes& outputs) {
  outputs.assign(op.count, op.input->type);
  return {};
}

Draft::Values ExportOp(const FanOp& op, Draft& draft) {
  return Draft::Values(op.count, draft.Add("Copy", {draft.Input(*op.input)}));
}

void PlanOp(const FanOp& op, Steps& steps) {
  std::vector<StepTensor> copies;
  copies.reserve(op.count);
  for (size_t i = 0; i < op.count; ++i) copies.push_back(steps.Output(i));
  steps.AddHost(
      [length = LengthOf(op.input)](InputSpan from, OutputSpan to) {
        EXPECT_EQ(from[1], nullptr);
        for (void* const copy : to) {
          std::copy_n(static_cast<const float*>(from[0]), length,
                      static_cast<float*>(copy));
        }
      },
      {steps.Input(*op.input), StepTensor()}, copies);
}

CanonicalOp ReadJoin(NodeReader& reader) {
  return JoinOp{reader.Optional("prefix"), reader.Variadic("parts")};
}

CanonicalOp ReadFan(NodeReader& reader) {
  return FanOp{reader.Data("x"), reader.OutputCount().value_or(2)};
}

constexpr Dialect kToy = {"toy", ""};
constexpr OpEntry kToyOps[] = {{&kToy, "Join", ReadJoin},
                               {&kToy, "Fan", ReadFan}};
constexpr std::tuple kList = {Family<JoinOp, FanOp>{{kToyOps}}};
constexpr std::tuple kWithoutKernels = {Family<>{{kToyOps}}};

const Registry& Toys() {
  static const Registry registry = BuiltinRegistry(kList, PlanNode<kList>);
  return registry;
}

Operand Vector(int64_t length, const char* name = "x") {
  return {TensorType{DType::kFloat32, SymbolicShape{length}}, name};
}

Node Toy(const char* op, const std::vector<Input>& inputs,
         std::optional<int64_t> outputs = std::nullopt) {
  return {"toy", op, inputs, {}, std::nullopt, outputs};
}

std::string Inferred(const Node& node) { return test::Inferred(node, Toys()); }

std::string Exported(const Node& node) {
  test::TextBuilder builder(13);
  const absl::Status status = Toys().ToOnnx(node, builder);
  EXPECT_TRUE(builder.valid);
  return builder.text + std::string(status.message());
}

TEST(VariadicTest, TakesTheRemainingInputsOrOneList) {
  const std::vector<Operand> list = {Vector(2), Vector(3)};
  for (const Node& node :
       {Toy("Join", {Vector(1), Vector(2), Vector(3)}),
        Toy("Join", {Vector(1), {"", list}}),
        Toy("Join", {{"parts", list}, {"prefix", {Vector(1)}}}),
        Toy("Join", {{}, Vector(6)})}) {
    EXPECT_EQ(Inferred(node), "float32 [6], int32 [6]");
  }
}

TEST(VariadicTest, RefusesAMixtureAGapAndNothing) {
  const Input list("", {Vector(2), Vector(3)});
  for (const Node& node :
       {Toy("Join", {{}, list, Vector(1)}), Toy("Join", {{}, Vector(1), list}),
        Toy("Join", {{}, Vector(1), {"parts", {Vector(1)}}})}) {
    EXPECT_EQ(Inferred(node),
              "toy Join: parts is given twice, but must be given once");
  }
  EXPECT_EQ(Inferred(Toy("Join", {{}, Vector(1), {}, Vector(1)})),
            "toy Join: parts[1] is missing, but is required");
  EXPECT_EQ(Inferred(Toy("Join", {Vector(1)})),
            "toy Join: parts is missing, but is required");
}

TEST(VariadicTest, ChecksEveryTensor) {
  Operand quantized = Vector(1);
  quantized.type.quantization.emplace();
  EXPECT_EQ(Inferred(Toy("Join", {{}, Vector(1), quantized})),
            "toy Join: parts is quantised, but must not be for this op");
}

TEST(VariadicTest, RunTakesAnAddressForEachTensorAndEachSkippedSlot) {
  const Node node = Toy("Join", {{"parts", {Vector(1), Vector(2)}}});
  const auto plan = Toys().Plan(node);
  ASSERT_TRUE(plan.ok()) << plan.status();
  const std::vector<Operand>& parts = node.inputs[0].operands;
  EXPECT_THAT(static_cast<const StepPlan&>(**plan).InputsIn(node),
              ElementsAre(nullptr, &parts.front(), &parts.back()));
  const float a[] = {1.5};
  const float b[] = {2.5, 3.5};
  float joined[3];
  int32_t integers[3];
  ASSERT_TRUE((*plan)->Run({nullptr, a, b}, {joined, integers}).ok());
  EXPECT_THAT(joined, ElementsAre(1.5, 2.5, 3.5));
  EXPECT_THAT(integers, ElementsAre(1, 2, 3));
}

TEST(StepsTest, ABadAddressForALaterStepIsRefusedBeforeAnyWrite) {
  const auto plan = Toys().Plan(Toy("Join", {Vector(1), Vector(1)}));
  ASSERT_TRUE(plan.ok()) << plan.status();
  const float a[] = {1, 2};
  float joined[2] = {};
  int32_t integers[2] = {};
  const auto error = [&](const void* second, void* last) {
    return std::string((*plan)->Run({a, second}, {joined, last}).message());
  };
  EXPECT_THAT(error(nullptr, integers), HasSubstr("input 1 is null"));
  EXPECT_THAT(error(reinterpret_cast<const char*>(a) + 1, integers),
              HasSubstr("input 1 is misaligned"));
  EXPECT_THAT(error(a, nullptr), HasSubstr("output 1 is null"));
  // No single kernel sees either overlap.
  EXPECT_THAT(error(joined, integers), HasSubstr("output 0 overlaps input 1"));
  EXPECT_THAT(error(a, joined), HasSubstr("output 1 overlaps output 0"));
  EXPECT_THAT((*plan)->Run({a}, {joined, integers}).message(),
              HasSubstr("must have at least 2"));
  EXPECT_THAT(joined, Each(0));
}

TEST(OutputsTest, ACountTakesTheFirstOutputs) {
  const Node node = Toy("Join", {Vector(1, "a"), Vector(1, "b")}, 1);
  EXPECT_EQ(Inferred(node), "float32 [2]");
  EXPECT_EQ(Exported(node), "y = Join(a, b)\n");
  const auto plan = Toys().Plan(node);
  ASSERT_TRUE(plan.ok()) << plan.status();
  ASSERT_EQ((*plan)->outputs().size(), 1U);
  const float x[] = {4, 5};
  float joined[2];
  ASSERT_TRUE((*plan)->Run({x + 1, x}, {joined}).ok());
  EXPECT_THAT(joined, ElementsAre(5, 4));
  for (const int count : {-1, 0, 3}) {
    EXPECT_EQ(Inferred(Toy("Join", node.inputs, count)),
              absl::StrCat("toy Join: outputs is ", count,
                           ", but must be in [1, 2]"));
  }
}

TEST(OutputsTest, AnExportNamesEachOutputOnce) {
  EXPECT_EQ(Exported(Toy("Join", {{}, Vector(1)})),
            "y = Join(, x)\ny1 = Truncate(y)\n");
  EXPECT_EQ(Exported(Toy("Fan", {Vector(1)})),
            "y = Copy(x)\ny1 = Identity(y)\n");
}

TEST(OutputsTest, AnOpMayDependOnTheCount) {
  constexpr size_t kCount = 40;  // More addresses than Run keeps on the stack.
  const auto plan = Toys().Plan(Toy("Fan", {Vector(1)}, kCount));
  ASSERT_TRUE(plan.ok()) << plan.status();
  const float x = 7;
  float copies[kCount] = {};
  std::vector<void*> outputs;
  for (float& copy : copies) outputs.push_back(&copy);
  ASSERT_TRUE((*plan)->Run({&x}, outputs).ok());
  EXPECT_THAT(copies, Each(7));
  EXPECT_THAT(Inferred(Toy("Fan", {Vector(1)}, INT64_MAX)),
              HasSubstr("must be in [1, 1024]"));
}

TEST(FamilyTest, OneWithoutKernelsOnlyInfers) {
  const Registry registry =
      BuiltinRegistry(kWithoutKernels, PlanNode<kWithoutKernels>);
  const Node node = Toy("Fan", {Vector(1)});
  EXPECT_TRUE(registry.Infer(node).ok());
  EXPECT_TRUE(absl::IsUnimplemented(registry.Plan(node).status()));
}

}  // namespace
}  // namespace axial::internal::dialects
