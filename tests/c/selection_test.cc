// What the C API adds to TopK and Sample.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <vector>

#include "axial/c_api.h"
#include "axial/tests/c/describe.h"

namespace axial::c_test {
namespace {

using ::testing::ElementsAre;

class SelectionInCTest : public testing::Test {
 protected:
  axial_plan* plan() { return reinterpret_cast<axial_plan*>(plan_.data()); }

  Ints shape_ = {2, 3};
  float input_[6] = {3, 1, 3, 1, 5, 9};
  DLTensor x_ = Describe(input_, shape_, kFloat32);
  axial_error error_ = {};
  Ints plan_ = Ints(axial_plan_size() / sizeof(int64_t));
};

TEST_F(SelectionInCTest, TopKInfersRunsAndPlans) {
  axial_tensor values, indices;
  ASSERT_EQ(axial_infer_topk(&x_, 2, -1, &values, &indices, &error_), AXIAL_OK);
  float best[4] = {};
  int64_t places[4] = {};
  values.dl.data = best;
  indices.dl.data = places;
  ASSERT_EQ(axial_topk(&x_, 2, -1, AXIAL_LARGEST, &values.dl, &indices.dl,
                       nullptr, &error_),
            AXIAL_OK);
  EXPECT_THAT(best, ElementsAre(3, 3, 9, 5));
  EXPECT_THAT(places, ElementsAre(0, 2, 2, 1));

  ASSERT_EQ(axial_plan_topk(&x_, 2, -1, AXIAL_SMALLEST, nullptr, &indices.dl,
                            plan(), axial_plan_size(), &error_),
            AXIAL_OK);
  ASSERT_EQ(axial_run(plan(), input_, nullptr, places, nullptr, &error_),
            AXIAL_OK);
  EXPECT_THAT(places, ElementsAre(1, 0, 0, 1));
}

TEST_F(SelectionInCTest, TopKRefusesBadArguments) {
  EXPECT_EQ(axial_topk(&x_, 3, -1, 2, &x_, nullptr, nullptr, &error_),
            AXIAL_INVALID_ARGUMENT);
  EXPECT_STREQ(error_.message,
               "TopK: order is 2, but must be AXIAL_LARGEST or AXIAL_SMALLEST");
  EXPECT_EQ(axial_infer_topk(&x_, 3, 0, nullptr, nullptr, &error_),
            AXIAL_INVALID_ARGUMENT);
  EXPECT_STREQ(
      error_.message,
      "TopK: k is 3, but must be in [0, 2] for axis 0 of input shape [2, 3]");
}

TEST_F(SelectionInCTest, SampleInfersRunsAndPlans) {
  axial_tensor tokens;
  ASSERT_EQ(axial_infer_sample(&x_, &tokens, &error_), AXIAL_OK);
  int64_t drawn[2] = {};
  tokens.dl.data = drawn;
  Ints rows = {2};
  float random[2] = {0.5F, 0};
  const DLTensor uniform = Describe(random, rows, kFloat32);
  ASSERT_EQ(axial_sample(&x_, &uniform, nullptr, &tokens.dl, nullptr, &error_),
            AXIAL_OK);
  EXPECT_THAT(drawn, ElementsAre(1, 0));

  axial_sample_options options = AXIAL_SAMPLE_DEFAULTS;
  options.top_p = 0.9;
  ASSERT_EQ(axial_sample(&x_, &uniform, &options, &tokens.dl, nullptr, &error_),
            AXIAL_OK);
  EXPECT_THAT(drawn, ElementsAre(2, 2));

  int64_t counts[2] = {1, 2};
  const DLTensor top_k = Describe(nullptr, rows, kInt64);
  options.top_p = 1;
  options.top_k_by_row = &top_k;
  ASSERT_EQ(axial_plan_sample(&x_, &uniform, &options, &tokens.dl, plan(),
                              axial_plan_size(), &error_),
            AXIAL_OK);
  const void* const inputs[] = {input_, random, nullptr, counts};
  ASSERT_EQ(
      axial_run_with(plan(), inputs, 4, &tokens.dl.data, 1, nullptr, &error_),
      AXIAL_OK);
  EXPECT_THAT(drawn, ElementsAre(0, 1));
}

TEST_F(SelectionInCTest, SampleRefusesOptionsThatWereNotInitialised) {
  const axial_sample_options options = {};
  EXPECT_EQ(axial_sample(&x_, &x_, &options, &x_, nullptr, &error_),
            AXIAL_INVALID_ARGUMENT);
  EXPECT_EQ(error_.message, "Sample: options struct_size is 0, but must be " +
                                std::to_string(sizeof(options)) +
                                ", as AXIAL_SAMPLE_DEFAULTS sets it");
}

}  // namespace
}  // namespace axial::c_test
