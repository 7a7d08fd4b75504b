// What the C API adds to Softmax, the norms and Variance.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <vector>

#include "axial/c_api.h"
#include "axial/tests/c/describe.h"

namespace axial::c_test {
namespace {

using ::testing::ElementsAre;

class NormalizeInCTest : public testing::Test {
 protected:
  axial_plan* plan() { return reinterpret_cast<axial_plan*>(plan_.data()); }

  Ints row_ = {2}, square_ = {2, 2};
  int64_t last_ = -1;
  float input_[4] = {0, 2, 10, 14}, output_[4] = {};
  DLTensor x_ = Describe(input_, square_), y_ = Describe(output_, square_);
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
  const DLTensor mask = Describe(kept, row_, {kDLBool, 8, 1});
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
  const DLTensor scale = Describe(weights, row_), mean = Describe(means, row_);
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

TEST_F(NormalizeInCTest, InstanceNormRunsAndPlans) {
  Ints image = {1, 2, 2};
  const DLTensor x = Describe(input_, image), y = Describe(output_, image);
  ASSERT_EQ(axial_instance_norm(&x, 0, 0, nullptr, &y, nullptr, &error_),
            AXIAL_OK);
  EXPECT_THAT(output_, ElementsAre(-1, 1, -1, 1));

  ASSERT_EQ(axial_plan_instance_norm(&x, AXIAL_CHANNELS_LAST, 0, nullptr, &y,
                                     plan(), axial_plan_size(), &error_),
            AXIAL_OK);
  const void* inputs[4] = {input_};
  void* outputs[4] = {output_};
  ASSERT_EQ(axial_run_with(plan(), inputs, 4, outputs, 4, nullptr, &error_),
            AXIAL_OK);
  using testing::FloatEq;
  EXPECT_THAT(output_,
              ElementsAre(FloatEq(-1), FloatEq(-1), FloatEq(1), FloatEq(1)));

  EXPECT_EQ(axial_instance_norm(&x, 0, -1, nullptr, &y, nullptr, &error_),
            AXIAL_INVALID_ARGUMENT);
  EXPECT_THAT(error_.message,
              testing::StartsWith("InstanceNorm: epsilon is -1"));
}

TEST_F(NormalizeInCTest, VarianceInfersRunsAndPlans) {
  uint8_t bytes[] = {0, 2, 10, 14};
  const DLTensor x = Describe(bytes, square_, {kDLUInt, 8, 1});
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
}  // namespace axial::c_test
