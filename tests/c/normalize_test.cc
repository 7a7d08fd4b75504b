// What the C API adds to Softmax, the norms and Variance.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <vector>

#include "axial/c_api.h"

namespace {

using ::testing::ElementsAre;

class NormalizeInCTest : public testing::Test {
 protected:
  axial_plan* plan() { return reinterpret_cast<axial_plan*>(plan_.data()); }
  DLTensor Describe(void* data, int rank,
                    DLDataType dtype = {kDLFloat, 32, 1}) {
    return {data, {kDLCPU, 0}, rank, dtype, shape_, nullptr, 0};
  }

  int64_t shape_[2] = {2, 2};
  int64_t last_ = -1;
  float input_[4] = {0, 2, 10, 14}, output_[4] = {};
  DLTensor x_ = Describe(input_, 2), y_ = Describe(output_, 2);
  axial_error error_ = {};
  std::vector<int64_t> plan_ =
      std::vector<int64_t>(axial_plan_size() / sizeof(int64_t));
};

TEST_F(NormalizeInCTest, SoftmaxInfersRunsAndPlans) {
  axial_tensor y;
  ASSERT_EQ(axial_infer_normalize(&x_, &last_, 1, 0, &y, &error_), AXIAL_OK);
  y.dl.data = output_;
  ASSERT_EQ(axial_softmax(AXIAL_SOFTMAX, &x_, nullptr, nullptr, 0,
                          AXIAL_ALL_AXES, 0, &y.dl, nullptr, &error_),
            AXIAL_OK);
  EXPECT_THAT(output_, ElementsAre(0.25, 0.25, 0.25, 0.25));

  bool kept[] = {true, false};
  const DLTensor mask = Describe(kept, 1, {kDLBool, 8, 1});
  ASSERT_EQ(axial_plan_softmax(AXIAL_LOG_SOFTMAX, &x_, &mask, &last_, 1, 0, 1,
                               &y_, plan(), axial_plan_size(), &error_),
            AXIAL_OK);
  const void* inputs[] = {input_, kept};
  void* outputs[] = {output_};
  ASSERT_EQ(axial_run_with(plan(), inputs, 2, outputs, 1, nullptr, &error_),
            AXIAL_OK);
  EXPECT_THAT(output_, ElementsAre(0, -INFINITY, 0, -INFINITY));
}

TEST_F(NormalizeInCTest, NormsTakeTheirOtherTensors) {
  float weights[] = {2, 3}, means[2] = {};
  const DLTensor scale = Describe(weights, 1), mean = Describe(means, 1);
  axial_norm_tensors others = {};
  others.scale = &scale;
  others.mean = &mean;
  ASSERT_EQ(axial_norm(AXIAL_LAYER_NORM, &x_, &last_, 1, 0, 0, &others, &y_,
                       nullptr, &error_),
            AXIAL_OK);
  EXPECT_THAT(output_, ElementsAre(-2, 3, -2, 3));
  EXPECT_THAT(means, ElementsAre(1, 12));

  ASSERT_EQ(axial_group_norm(&x_, 1, AXIAL_CHANNELS_LAST, 0, nullptr, &y_,
                             nullptr, &error_),
            AXIAL_OK);
  EXPECT_THAT(output_, ElementsAre(-1, 1, -1, 1));

  const void* inputs[4] = {input_};
  void* outputs[4] = {output_};
  ASSERT_EQ(axial_plan_group_norm(&x_, 2, 0, 0, nullptr, &y_, plan(),
                                  axial_plan_size(), &error_),
            AXIAL_OK);
  ASSERT_EQ(axial_run_with(plan(), inputs, 4, outputs, 4, nullptr, &error_),
            AXIAL_OK);
  EXPECT_THAT(output_, ElementsAre(0, 0, 0, 0));
  ASSERT_EQ(axial_plan_norm(AXIAL_L1_NORMALIZE, &x_, &last_, 1, 0, 0, nullptr,
                            &y_, plan(), axial_plan_size(), &error_),
            AXIAL_OK);
  ASSERT_EQ(axial_run_with(plan(), inputs, 4, outputs, 4, nullptr, &error_),
            AXIAL_OK);
  EXPECT_THAT(output_, ElementsAre(0, 1, testing::FloatEq(10.0F / 24),
                                   testing::FloatEq(14.0F / 24)));
}

TEST_F(NormalizeInCTest, VarianceInfersRunsAndPlans) {
  uint8_t bytes[] = {0, 2, 10, 14};
  const DLTensor x = Describe(bytes, 2, {kDLUInt, 8, 1});
  axial_tensor y;
  ASSERT_EQ(axial_infer_variance(&x, &last_, 1, 0, &y, &error_), AXIAL_OK);
  double results[2] = {};
  y.dl.data = results;
  ASSERT_EQ(axial_variance(AXIAL_VARIANCE, &x, &last_, 1, 0, 1, &y.dl, nullptr,
                           &error_),
            AXIAL_OK);
  EXPECT_THAT(results, ElementsAre(2, 8));
  ASSERT_EQ(axial_plan_variance(AXIAL_STANDARD_DEVIATION, &x, &last_, 1, 0, 0,
                                &y.dl, plan(), axial_plan_size(), &error_),
            AXIAL_OK);
  ASSERT_EQ(axial_run(plan(), bytes, results, nullptr, nullptr, &error_),
            AXIAL_OK);
  EXPECT_THAT(results, ElementsAre(1, 2));
}

TEST_F(NormalizeInCTest, RefusesBadArguments) {
  EXPECT_EQ(axial_norm(4, &x_, &last_, 1, 0, 0, nullptr, &y_, nullptr, &error_),
            AXIAL_INVALID_ARGUMENT);
  EXPECT_THAT(error_.message, testing::StartsWith("Norm: kind is 4"));
  EXPECT_EQ(axial_norm(AXIAL_RMS_NORM, &x_, &last_, 1, 0, -1, nullptr, &y_,
                       nullptr, &error_),
            AXIAL_INVALID_ARGUMENT);
  EXPECT_STREQ(error_.message,
               "RmsNorm: epsilon is -1, but must be finite and at least 0");
}

}  // namespace
