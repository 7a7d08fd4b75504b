// The generic half of a plan, tried with a family that exists only here: it
// adds up any number of vectors, and also writes the total's negation if asked.
#include <gtest/gtest.h>

#include <cstdint>
#include <vector>

#include "axial/ops/plan.h"
#include "axial/ops/plan/outline.h"
#include "axial/runtime/workers.h"

namespace axial::internal {
namespace {

constexpr int kTerms = 20;

struct AddPlan : Outline {
  Slot<int64_t> total;
};

void ExecuteAdd(const AddPlan& plan, const Addresses& at,
                const Workers& workers) {
  int64_t* const total = plan.total.In(workers.workspace());
  for (int64_t i = 0; i < 3; ++i) {
    total[i] = 0;
    for (const void* term : at.inputs)
      total[i] += static_cast<const int32_t*>(term)[i];
    static_cast<int32_t*>(at.output())[i] = static_cast<int32_t>(total[i]);
    if (at.output(1) != nullptr)
      static_cast<int64_t*>(at.output(1))[i] = -total[i];
  }
}

Status RefuseNegatives(const Outline& /*plan*/, const Addresses& at) {
  if (*static_cast<const int32_t*>(at.input()) >= 0) return {};
  return Invalid("Add", "a term is negative");
}

class OperandsTest : public testing::Test {
 protected:
  OperandsTest() {
    for (const auto& term : terms_) inputs_.push_back(term);
  }

  Result<Plan> PlanAdd(bool negates, int64_t scratch = 3) {
    const TensorSpec term(DType::kInt32, {3}), negation(DType::kInt64, {3});
    AddPlan plan;
    plan.operands.Begin("Add", storage_);
    for (int i = 0; i < kTerms; ++i) {
      AXIAL_RETURN_IF_ERROR(plan.operands.AddInput("terms", term, i));
    }
    AXIAL_RETURN_IF_ERROR(plan.operands.AddOutput("total", term, {3}));
    AXIAL_RETURN_IF_ERROR(plan.operands.AddOptionalOutput(
        "negation", negates ? &negation : nullptr, {3}));
    plan.operands.AllowInPlace(0, 0, /*fits=*/true);
    plan.total = plan.workspace.Reserve<int64_t>(scratch);
    plan.validate = RefuseNegatives;
    return MakePlan({}, ExecuteAs<AddPlan, ExecuteAdd>, plan);
  }

  OperandFacts storage_[kTerms + 2];
  int32_t terms_[kTerms][3] = {{1, 2, 3}, {10, 20, 30}};
  std::vector<const void*> inputs_;
  int32_t total_[3] = {};
  int64_t negation_[3] = {};
};

TEST_F(OperandsTest, AnyNumberWithTheirOwnDTypes) {
  inputs_.back() = terms_[1];  // Inputs may overlap.
  ASSERT_EQ(PlanAdd(true)->RunWith(inputs_, {total_, negation_}).message(), "");
  EXPECT_EQ(total_[2], 63);
  EXPECT_EQ(negation_[2], -63);
}

TEST_F(OperandsTest, AnOutputReplacesOnlyTheInputThatItMay) {
  const Plan plan = *PlanAdd(false);
  EXPECT_EQ(
      plan.RunWith(inputs_, {terms_[17]}).message(),
      "Add: total overlaps terms[17], but their byte ranges must be apart");
  ASSERT_EQ(plan.RunWith(inputs_, {terms_[0]}).message(), "");
  EXPECT_EQ(terms_[0][0], 11);
}

TEST_F(OperandsTest, EachAddressMustMatchThePlan) {
  const Plan plan = *PlanAdd(false);
  EXPECT_EQ(plan.RunWith(inputs_, {total_, negation_}).message(),
            "Add: negation is given, but must be null for this plan");
  EXPECT_EQ(plan.RunWith(inputs_, {total_, nullptr, negation_}).message(),
            "Add: outputs[2] is given, but must be null for this plan");
  inputs_.pop_back();
  EXPECT_EQ(
      plan.RunWith(inputs_, {total_}).message(),
      "Add: terms[19] data is null, but must be the address of its elements");
  EXPECT_EQ(total_[0], 0);
}

TEST_F(OperandsTest, DataIsValidatedBeforeAnyWrite) {
  terms_[0][0] = -1;
  EXPECT_EQ(PlanAdd(false)->RunWith(inputs_, {total_}).message(),
            "Add: a term is negative");
  EXPECT_EQ(total_[0], 0);
}

TEST_F(OperandsTest, ScratchIsBounded) {
  EXPECT_EQ(PlanAdd(false, 32 << 10)->scratch_size(), 256 << 10);
  EXPECT_EQ(PlanAdd(false, (32 << 10) + 1).status().code(),
            StatusCode::kResourceExhausted);
}

}  // namespace
}  // namespace axial::internal
