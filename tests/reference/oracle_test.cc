// The oracle must be right, and must be able to say no.
#include "axial/tests/reference/oracle.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>

#include "axial/tests/reference/half.h"

namespace axial::test {
namespace {

bool Accepts(const Call& call, const std::vector<Real>& input, Real result) {
  const Tensor tensor(DType::kFloat32, {static_cast<int64_t>(input.size())},
                      input);
  return FirstError(Oracle(call, tensor),
                    {Tensor(DType::kFloat32, {}, {result}), {}})
      .empty();
}

TEST(HalfFormatTest, KnowsTheLandmarksOfFloat16) {
  EXPECT_EQ(kFloat16Format.Decode(0x3C00), 1);
  EXPECT_EQ(kFloat16Format.Decode(0xC100), -2.5);
  EXPECT_EQ(kFloat16Format.Decode(0x0001), 0x1p-24);
  EXPECT_EQ(kFloat16Format.Decode(0x0400), 0x1p-14);
  EXPECT_EQ(kFloat16Format.Decode(0x7BFF), 65504);
  EXPECT_EQ(kFloat16Format.Encode(65519.99), 0x7BFF);
  EXPECT_EQ(kFloat16Format.Encode(65520), 0x7C00);
  EXPECT_EQ(kFloat16Format.Encode(-1e300), 0xFC00);
}

TEST(HalfFormatTest, BFloat16IsTheTopOfAFloat) {
  Tensor single(DType::kFloat32, {});
  for (int bits = 0; bits < 0x10000; ++bits) {
    single.SetBits(0, static_cast<uint64_t>(bits) << 16);
    ASSERT_EQ(kBFloat16Format.IsNan(bits), single.IsNan(0));
    if (single.IsNan(0)) continue;
    ASSERT_EQ(kBFloat16Format.Decode(bits), single.Get(0));
  }
}

TEST(HalfFormatTest, RoundsOnceToNearestEven) {
  for (const HalfFormat& format : {kFloat16Format, kBFloat16Format}) {
    for (int bits = 0; bits + 1 < format.infinity(); ++bits) {
      const Real tie = (format.Decode(bits) + format.Decode(bits + 1)) / 2;
      ASSERT_EQ(format.Encode(format.Decode(bits)), bits);
      ASSERT_EQ(format.Encode(tie), bits + bits % 2);
      ASSERT_EQ(format.Encode(tie * (1 - 0x1p-62L)), bits);
      ASSERT_EQ(format.Encode(-tie * (1 + 0x1p-62L)), 0x8000 + bits + 1);
    }
  }
}

TEST(OracleTest, AllowsASumTheContractsErrorAndNoMore) {
  const Call sum(Op::kSum);
  EXPECT_TRUE(Accepts(sum, {0.5, 0.5}, 1 + 32 * 0x1p-24L));
  EXPECT_FALSE(Accepts(sum, {0.5, 0.5}, 1 + 34 * 0x1p-24L));
  EXPECT_FALSE(Accepts(sum, {0.5, 0.5}, 1 - 33 * 0x1p-24L));
}

TEST(OracleTest, TellsSpecialValuesApart) {
  const Call sum(Op::kSum);
  EXPECT_FALSE(Accepts(sum, {1, 2}, NAN));
  EXPECT_FALSE(Accepts(sum, {1, NAN}, 1));
  EXPECT_FALSE(Accepts(sum, {1, INFINITY}, NAN));
  EXPECT_FALSE(Accepts(sum, {-0.0L, -0.0L}, 0));
  EXPECT_TRUE(Accepts(sum, {INFINITY, -INFINITY}, -NAN));
  EXPECT_FALSE(Accepts(Call(Op::kMax), {-0.0L, 0}, -0.0L));
}

TEST(OracleTest, RejectsAWrongIndex) {
  const Tensor input(DType::kInt8, {3}, {4, 4, 1});
  const Expectation expected =
      Oracle(Call(Op::kCumMax).WithIndices(DType::kInt32), input);
  const Tensor values(DType::kInt8, {3}, {4});
  EXPECT_EQ(FirstError(expected, {values, Tensor(DType::kInt32, {3}, {0})}),
            "");
  EXPECT_EQ(
      FirstError(expected, {values, Tensor(DType::kInt32, {3}, {0, 1, 1})}),
      "indices[1] is 1 (0x1), but must be 0");
}

}  // namespace
}  // namespace axial::test
