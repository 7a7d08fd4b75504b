// Cast on the values where conversions go wrong.
#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <vector>

#include "axial/tests/reference/half.h"
#include "axial/tests/support/cases.h"
#include "axial/tests/support/expect.h"

namespace axial::test {
namespace {

Tensor Vector(DType dtype, const std::vector<Real>& values) {
  return {dtype, {static_cast<int64_t>(values.size())}, values};
}

Tensor CastTo(DType dtype, const Tensor& input) {
  return Eval(Call(Op::kCast).Into(dtype), input);
}

void CastToEveryDType(const Tensor& input) {
  for (const DType dtype : EveryDType()) {
    if (IsDefined(Op::kCast, input.dtype(), dtype)) CastTo(dtype, input);
  }
}

// Each of `centres` with its two neighbours in `dtype`, and their negatives.
Tensor WithNeighbours(DType dtype, const std::vector<Real>& centres) {
  Tensor tensor(dtype, {static_cast<int64_t>(centres.size()) * 6});
  int64_t i = 0;
  for (const Real centre : centres) {
    for (const Real value : {centre, -centre}) {
      tensor.Set(i, value);
      tensor.SetBits(i + 1, tensor.Bits(i) - 1);
      tensor.SetBits(i + 2, tensor.Bits(i) + 1);
      i += 3;
    }
  }
  return tensor;
}

TEST(CastTest, EveryValueOfTheNarrowDTypes) {
  CastToEveryDType(Vector(DType::kBool, {0, 1}));
  for (const DType dtype :
       {DType::kInt8, DType::kUInt8, DType::kInt16, DType::kUInt16,
        DType::kFloat16, DType::kBFloat16}) {
    Tensor input(dtype, {int64_t{1} << (8 * BytesOf(dtype))});
    for (int64_t i = 0; i < input.size(); ++i) input.SetBits(i, i);
    CastToEveryDType(input);
  }
}

// A double just beside a tie becomes the tie itself if it is first made a
// float.
TEST(CastTest, RoundsOnceAroundEveryTieOfTheHalfFormats) {
  for (const DType half : {DType::kFloat16, DType::kBFloat16}) {
    const HalfFormat& format =
        half == DType::kFloat16 ? kFloat16Format : kBFloat16Format;
    std::vector<Real> ties;
    for (int bits = 0; bits < format.infinity(); ++bits) {
      const int lower = bits + 1 < format.infinity() ? bits : bits - 1;
      const Real gap = format.Decode(lower + 1) - format.Decode(lower);
      ties.push_back(format.Decode(bits) + gap / 2);
    }
    CastTo(half, WithNeighbours(DType::kFloat32, ties));
    CastTo(half, WithNeighbours(DType::kFloat64, ties));
  }
}

// Powers of two are the ends of every range, and the ties above them trap an
// integer that is rounded twice.
TEST(CastTest, AroundPowersOfTwoAndTheTiesBesideThem) {
  std::vector<Real> centres = {0, kInf, kNan, 1.5, 2.5, 1e300, 1e-300};
  for (int exponent = -152; exponent <= 129; ++exponent) {
    const Real power = std::ldexp(1.0L, exponent);
    centres.insert(centres.end(), {power, power - 1, power - 0.5, power + 1});
    for (const int precision : {8, 11, 24, 53}) {
      const Real half_ulp = std::ldexp(power, -precision);
      centres.insert(centres.end(), {power + half_ulp, power + 3 * half_ulp,
                                     power - half_ulp / 2});
    }
  }
  for (const DType dtype : {DType::kInt32, DType::kUInt32, DType::kInt64,
                            DType::kUInt64, DType::kFloat32, DType::kFloat64}) {
    CastToEveryDType(WithNeighbours(dtype, centres));
  }
}

TEST(CastTest, FloatToIntegerTruncatesAndSaturates) {
  const Tensor input = Vector(DType::kFloat32, {-1.9, 1.9, 300, -kInf, kNan});
  EXPECT_EQ(CastTo(DType::kInt8, input),
            Vector(DType::kInt8, {-1, 1, 127, -128, 0}));
  EXPECT_EQ(CastTo(DType::kUInt8, input),
            Vector(DType::kUInt8, {0, 1, 255, 0, 0}));
}

TEST(CastTest, IntegerToIntegerWraps) {
  EXPECT_EQ(CastTo(DType::kUInt8, Vector(DType::kInt32, {-1, 258})),
            Vector(DType::kUInt8, {255, 2}));
}

TEST(CastTest, NonzeroIsTrue) {
  EXPECT_EQ(
      CastTo(DType::kBool, Vector(DType::kFloat32, {0, -0.0L, 0.1, kNan})),
      Vector(DType::kBool, {0, 0, 1, 1}));
  EXPECT_EQ(CastTo(DType::kBool, Vector(DType::kInt32, {256})),
            Vector(DType::kBool, {1}));
}

}  // namespace
}  // namespace axial::test
