// Kinds of input that tensor libraries are known to get wrong.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "axial/tests/support/cases.h"
#include "axial/tests/support/expect.h"
#include "axial/tests/support/library.h"

namespace axial::test {
namespace {

TEST(EdgeCaseTest, ExclusiveScanOfExtentOneGivesTheIdentity) {
  const auto scan = [](Op op) {
    return Eval(Call(op).Along({1}).Exclusive().Reverse(), F32({3, 1}, {7}));
  };
  EXPECT_EQ(scan(Op::kCumSum), F32({3, 1}, {0}));
  EXPECT_EQ(scan(Op::kCumProd), F32({3, 1}, {1}));
  EXPECT_EQ(scan(Op::kCumMax), F32({3, 1}, {-kInf}));
  EXPECT_EQ(scan(Op::kCumMin), F32({3, 1}, {kInf}));
  EXPECT_EQ(scan(Op::kLogCumSumExp), F32({3, 1}, {-kInf}));
}

TEST(EdgeCaseTest, SixteenBitSumsDoNotStall) {
  const Tensor halves(DType::kFloat16, {2400}, {1});
  EXPECT_EQ(Eval(Call(Op::kCumSum), halves).Get(2399), 2400);
  EXPECT_EQ(Eval(Call(Op::kSum), {DType::kBFloat16, {384}, {1}}).Get(0), 384);
  EXPECT_EQ(Eval(Call(Op::kSum).Along({0}), {DType::kBFloat16, {384, 40}, {1}}),
            Tensor(DType::kBFloat16, {40}, {384}));
}

TEST(EdgeCaseTest, ScanNeverStepsDown) {
  const Tensor sums = Eval(Call(Op::kCumSum), F32({4}, {0x1p24, 1, 1, 0}));
  EXPECT_LE(sums.Get(0), sums.Get(1));
  EXPECT_LE(sums.Get(1), sums.Get(2));
  EXPECT_EQ(sums.Get(2), sums.Get(3));
}

TEST(EdgeCaseTest, LongSumsDoNotDrift) {
  const Tensor input = F32({1 << 20}, {0.3});
  EXPECT_NEAR(Eval(Call(Op::kSum), input).Get(0), 314572.8, 0.63);
  EXPECT_NEAR(Eval(Call(Op::kCumSum), input).Get((1 << 20) - 1), 314572.8,
              0.63);
}

TEST(EdgeCaseTest, OuterAxisMeanDoesNotStall) {
  const Tensor input = F32({1 << 25, 3}, {1});
  for (const Isa isa : IsasUnderTest()) {
    internal::ForceIsa(isa);
    Tensor means(DType::kFloat32, {3});
    ASSERT_TRUE(RunInOneCall(Call(Op::kMean).Along({0}),
                             {View(input), MutableView(means)})
                    .ok());
    EXPECT_EQ(means, F32({3}, {1})) << IsaName();
  }
}

TEST(EdgeCaseTest, MeanHoldsNeitherSumNorCountInFloat16) {
  EXPECT_EQ(Eval(Call(Op::kMean), {DType::kFloat16, {70000}, {2}}).Get(0), 2);
}

TEST(EdgeCaseTest, IntegerMeanDoesNotWrap) {
  EXPECT_EQ(Eval(Call(Op::kMean), {DType::kUInt8, {512}, {9}}).Get(0), 9);
  EXPECT_EQ(Eval(Call(Op::kMean), {DType::kInt32, {2}, {2e9, 1e9}}).Get(0),
            1.5e9);
}

TEST(EdgeCaseTest, SquaresNeitherOverflowNorVanish) {
  const auto norm = [](DType dtype, Real scale) {
    return Eval(Call(Op::kL2), {dtype, {2}, {3 * scale, 4 * scale}}).Get(0);
  };
  EXPECT_EQ(norm(DType::kFloat32, 0x1p80), 0x5p80);
  EXPECT_EQ(norm(DType::kFloat32, 0x1p-80), 0x5p-80);
  EXPECT_EQ(norm(DType::kFloat64, 0x1p600), 0x5p600);
  EXPECT_EQ(norm(DType::kFloat64, 0x1p-600), 0x5p-600);
}

TEST(EdgeCaseTest, MeanIsFiniteWhereTheSumIsNot) {
  EXPECT_EQ(Eval(Call(Op::kMean), F32({4}, {0x1p127})).Get(0), 0x1p127);
  EXPECT_EQ(Eval(Call(Op::kMean), {DType::kFloat64, {4}, {0x1p1023}}).Get(0),
            0x1p1023);
}

TEST(EdgeCaseTest, LogScanNeitherDropsNorInventsNan) {
  const Call scan(Op::kLogCumSumExp);
  EXPECT_EQ(Eval(scan, F32({3}, {3, kNan, 5})), F32({3}, {3, kNan, kNan}));
  EXPECT_EQ(Eval(scan, F32({3}, {-kInf, -kInf, 6})),
            F32({3}, {-kInf, -kInf, 6}));
}

TEST(EdgeCaseTest, LogSumExpDoesNotOverflow) {
  EXPECT_EQ(Eval(Call(Op::kLogSumExp).Along({1}),
                 F32({2, 2}, {-kInf, -kInf, 500, 500})),
            F32({2}, {-kInf, 500.69315}));
}

TEST(EdgeCaseTest, ArgReductionsPickANan) {
  const Tensor input = F32({6}, {5, 6, kNan, 9, kNan, 0});
  EXPECT_EQ(Eval(Call(Op::kArgMax), input), I64({}, {2}));
  EXPECT_EQ(Eval(Call(Op::kArgMin), input), I64({}, {2}));
  EXPECT_EQ(Eval(Call(Op::kArgMax).Last(), input), I64({}, {4}));
}

TEST(EdgeCaseTest, TiesGoToTheFirstIndexOrTheLast) {
  const Tensor input = F32({4}, {4, 8, 1, 8});
  EXPECT_EQ(Eval(Call(Op::kArgMax), input), I64({}, {1}));
  EXPECT_EQ(Eval(Call(Op::kArgMax).Last(), input), I64({}, {3}));
}

TEST(EdgeCaseTest, ReducedEmptyAxisGetsExtentOne) {
  EXPECT_EQ(Eval(Call(Op::kSum).Along({1}).Keep(), F32({2, 0}, {})),
            F32({2, 1}, {0}));
}

TEST(EdgeCaseTest, ReductionOverNoAxesKeepsItsElementwiseStep) {
  const auto reduce = [](Op op) {
    return Eval(Call(op).Along({}), F32({2}, {-2, 1}));
  };
  EXPECT_EQ(Eval(Call(Op::kSumSquare).Along({}), F32({2}, {-2, 3})),
            F32({2}, {4, 9}));
  EXPECT_EQ(reduce(Op::kL1), F32({2}, {2, 1}));
  EXPECT_EQ(reduce(Op::kL2), F32({2}, {2, 1}));
  EXPECT_EQ(reduce(Op::kLogSum), F32({2}, {kNan, 0}));
  EXPECT_EQ(reduce(Op::kLogSumExp), F32({2}, {-2, 1}));
}

TEST(EdgeCaseTest, ScalarReducesToItself) {
  EXPECT_EQ(Eval(Call(Op::kMax), F32({}, {6})), F32({}, {6}));
}

Tensor Iota(DType dtype, const Dims& shape) {
  Tensor tensor(dtype, shape);
  for (int64_t i = 0; i < tensor.size(); ++i) tensor.Set(i, i);
  return tensor;
}

TEST(EdgeCaseTest, TransposeOfRankSevenReversesTheIndexBits) {
  const Tensor output =
      Eval(Call(Op::kTranspose), Iota(DType::kFloat32, Dims(7, 2)));
  EXPECT_EQ(output.Get(0), 0);
  EXPECT_EQ(output.Get(1), 64);
  EXPECT_EQ(output.Get(2), 32);
  EXPECT_EQ(output.Get(3), 96);
}

TEST(EdgeCaseTest, ExtentsOfOneDoNotConfuseAxisMerging) {
  for (const Dims& shape : {Dims{1, 1, 1, 2, 3, 4}, Dims{2, 1, 3, 1, 4, 1}}) {
    const Tensor input = Iota(DType::kFloat32, shape);
    Dims perm = {0, 1, 2, 3, 4, 5};
    do {
      Verify({Call(Op::kTranspose).Along(perm), input});
    } while (std::next_permutation(perm.begin(), perm.end()));
    for (int set = 0; set < 64; ++set) {
      Dims axes;
      for (int axis = 0; axis < 6; ++axis) {
        if ((set >> axis & 1) != 0) axes.push_back(axis);
      }
      Verify({Call(Op::kSum).Along(axes), input});
    }
  }
}

}  // namespace
}  // namespace axial::test
