// Values that other libraries get wrong, and refusals.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "axial/ops/norm.h"
#include "axial/ops/softmax.h"
#include "axial/ops/variance.h"
#include "axial/tests/normalize/expect.h"
#include "axial/tests/support/sparse_tensor.h"

namespace axial::test {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::FloatEq;
using ::testing::IsNan;
using Floats = std::vector<float>;

Floats ValuesOf(const NormalizeCall& call) {
  const Tensor output = Verify({call}).output;
  Floats values;
  for (int64_t i = 0; i < output.size(); ++i)
    values.push_back(static_cast<float>(output.Get(i)));
  return values;
}

Floats OfLine(Normalization op, const std::vector<Real>& line, double number,
              DType dtype = DType::kFloat32) {
  return ValuesOf(
      {op, {dtype, {static_cast<int64_t>(line.size())}, line}, {0}, number});
}

TEST(SoftmaxTest, InfinitiesWeighNothing) {
  std::vector<Real> line(4097, -INFINITY);
  line.insert(line.end(), {3, 3});
  Floats expected(4097);
  expected.insert(expected.end(), {0.5, 0.5});
  EXPECT_EQ(OfLine(Normalization::kSoftmax, line, 1), expected);
}

TEST(SoftmaxTest, AnUndefinedLineIsAllNan) {
  for (const Normalization op :
       {Normalization::kSoftmax, Normalization::kLogSoftmax}) {
    for (const std::vector<Real>& line :
         {std::vector<Real>{-INFINITY, -INFINITY}, {INFINITY, 1}, {NAN, 1}})
      EXPECT_THAT(OfLine(op, line, 1), ElementsAre(IsNan(), IsNan()));
  }
}

TEST(SoftmaxTest, TheLogarithmKeepsItsNormaliserAndItsRange) {
  EXPECT_THAT(
      OfLine(Normalization::kLogSoftmax, std::vector<Real>(4, 0x1p30), 1),
      Each(FloatEq(-1.3862944F)));
  EXPECT_THAT(OfLine(Normalization::kLogSoftmax, {0, -300, -INFINITY}, 1),
              ElementsAre(0, -300, -INFINITY));
}

TEST(NormTest, MomentsDoNotCancel) {
  EXPECT_THAT(
      OfLine(Normalization::kLayer, {0x1p20, 0x1p20 + 1, 0x1p20 + 2}, 1e-5),
      ElementsAre(FloatEq(-1.2247357F), 0, FloatEq(1.2247357F)));
  EXPECT_THAT(OfLine(Normalization::kVariance, {8192.25, 8192.75}, 0),
              ElementsAre(0.0625));
}

TEST(NormTest, AConstantLineGivesZeros) {
  for (const int length : {7, 100, 5000}) {
    const std::vector<Real> line(length, 777.7);
    EXPECT_THAT(OfLine(Normalization::kLayer, line, 1e-12), Each(0));
    EXPECT_THAT(OfLine(Normalization::kLayer, line, 0), Each(0));
    EXPECT_THAT(OfLine(Normalization::kVariance, line, 1), ElementsAre(0));
  }
  EXPECT_THAT(OfLine(Normalization::kL2, {0, 0}, 0), ElementsAre(0, 0));
}

TEST(NormTest, SquaresNeitherOverflowNorVanish) {
  for (const Normalization op : {Normalization::kLayer, Normalization::kRms}) {
    for (const Real x : {0x1p80, 0x1p127, 0x1p-100, 0x1p-149})
      EXPECT_THAT(OfLine(op, {-x, x}, 0), ElementsAre(-1, 1));
    for (const Real x : {0x1p1023, 0x1p-1074})
      EXPECT_THAT(OfLine(op, {-x, x}, 0, DType::kFloat64), ElementsAre(-1, 1));
  }
  EXPECT_THAT(OfLine(Normalization::kRms, {300, -400}, 1e-5, DType::kFloat16),
              ElementsAre(0.8486328125, -1.1318359375));
  EXPECT_THAT(OfLine(Normalization::kDeviation, {-0x1p100, 0x1p100}, 0),
              ElementsAre(0x1p100));
}

TEST(NormTest, EpsilonIsInsideTheRoot) {
  EXPECT_THAT(OfLine(Normalization::kRms, {3, 4}, 3.5), ElementsAre(0.75, 1));
}

TEST(NormTest, AScaleIsForEachGroupOrEachChannel) {
  NormalizeCall call = {
      Normalization::kGroup, {DType::kFloat32, {1, 4, 1}, {0, 2, 10, 14}}, {1}};
  call.groups = 2;
  call.scale = Tensor(DType::kFloat32, {2}, {2, 3});
  EXPECT_THAT(ValuesOf(call), ElementsAre(-2, 2, -3, 3));
  call.scale = Tensor(DType::kFloat32, {4}, {1, 2, 3, 4});
  EXPECT_THAT(ValuesOf(call), ElementsAre(-1, 2, -3, 4));
}

TEST(NormTest, MomentsDoNotDrift) {
  // Each element is one of a pair, whatever the strides make of that.
  const float pair[] = {1, 3};
  float variance = 0;
  ASSERT_EQ(Variance({pair, DType::kFloat32, {1 << 24, 2}, {0, 1}}, kAllAxes,
                     {&variance, {}})
                .message(),
            "");
  EXPECT_FLOAT_EQ(variance, 1);
  Floats x(1 << 22);
  for (size_t i = 0; i < x.size(); ++i) x[i] = pair[i % 2];
  const MutableTensorView view(x.data(), {1, 2, 1 << 21});
  ASSERT_EQ(GroupNorm(view, 1, Channels::kFirst, view, {0.0}).message(), "");
  EXPECT_EQ(std::count(x.begin(), x.end(), -1), 1 << 21);
  EXPECT_EQ(std::count(x.begin(), x.end(), 1), 1 << 21);
}

TEST(NormalizeTest, StridesPassFourGibibytes) {
#if !defined(__linux__)
  GTEST_SKIP() << "Only Linux lends more memory than it has";
#endif
  const Pages pages(static_cast<size_t>(uint64_t{1} << 36));
  for (const Dims& shape : {Dims{3, 70}, Dims{3, 5}}) {
    for (const Normalization op :
         {Normalization::kSoftmax, Normalization::kLayer}) {
      for (const int64_t axis : {0, 1}) {
        const NormalizeCall call = {
            op, {DType::kFloat32, shape, {1, 5, 2, 7}}, {axis}};
        const SparseTensor x(pages, DType::kFloat32, shape, 0,
                             (int64_t{1} << 31) + 3);
        x.Write(call.input);
        const Status status =
            op == Normalization::kSoftmax
                ? Softmax(x.view(), {axis}, x.view())
                : LayerNorm(x.view(), {axis}, x.view(), {0.0});
        ASSERT_EQ(status.message(), "");
        EXPECT_EQ(FirstError(Oracle(call).output, x.Read()), "");
      }
    }
  }
}

TEST(NormalizeTest, RefusesBadArgumentsAndWritesNothing) {
  Floats in(12, 1), out(12, 7);
  int32_t integers[12] = {};
  const TensorView x(in.data(), {2, 6}), five(in.data(), {5}),
      whole(integers, {2, 6});
  const MutableTensorView y(out.data(), {2, 6}), two(out.data(), {2});
  EXPECT_EQ(
      Softmax(x, {2}, y).message(),
      "Softmax: axes[0] is 2, but must be in [-2, 1] for input shape [2, 6]");
  EXPECT_EQ(Softmax(whole, {1}, y).message(),
            "Softmax: input dtype is int32, but must be float16, bfloat16, "
            "float32 or float64");
  EXPECT_EQ(LogSoftmax(x, {1}, y, {1, &five}).message(),
            "LogSoftmax: mask shape is [5], but must broadcast to input shape "
            "[2, 6]");
  EXPECT_EQ(Softmax(x, {1}, y, {1, &whole}).message(),
            "Softmax: mask dtype is int32, but must be bool or a float type");
  EXPECT_EQ(Softmax(x, {1}, y, {INFINITY}).message(),
            "Softmax: scale is inf, but must be finite");
  EXPECT_EQ(LayerNorm(x, {1}, y, {-1e-5}).message(),
            "LayerNorm: epsilon is -1e-05, but must be finite and at least 0");
  EXPECT_EQ(
      RmsNorm(x, {1}, y, {0.0, &five}).message(),
      "RmsNorm: scale shape is [5], but must broadcast to input shape [2, 6]");
  EXPECT_EQ(RmsNorm(x, {1}, y, {0.0, nullptr, nullptr, &whole}).message(),
            "RmsNorm: residual dtype is int32, but must be the input's dtype, "
            "float32");
  EXPECT_EQ(
      LayerNorm(x, {1}, y, {0.0, nullptr, nullptr, nullptr, nullptr, &two})
          .message(),
      "LayerNorm: mean overlaps output, but their byte ranges must be apart");
  EXPECT_EQ(GroupNorm(x, 4, Channels::kFirst, y).message(),
            "GroupNorm: groups is 4, but must be at least 1 and divide the 6 "
            "channels of input shape [2, 6]");
  EXPECT_EQ(InstanceNorm(x, Channels::kLast, y, {0.0, &five}).message(),
            "InstanceNorm: scale shape is [5], but must be [6], with a value "
            "for each channel");
  EXPECT_EQ(Variance(x, {0}, two).message(),
            "Variance: output shape is [2], but must be [6]");
  EXPECT_EQ(
      Softmax({out.data() + 1, {11}}, {0}, {out.data(), {11}}).message(),
      "Softmax: output overlaps input, but their byte ranges must be apart, "
      "unless both have one address, element size and set of strides");
  EXPECT_THAT(out, Each(7));
}

}  // namespace
}  // namespace axial::test
