// The contract on inputs chosen to break it: the error bound, a monotone
// CumSum, and no needless overflow.
#include <gtest/gtest.h>

#include <cfloat>
#include <cmath>
#include <cstdint>
#include <functional>
#include <vector>

#include "axial/tests/support/cases.h"
#include "axial/tests/support/expect.h"

namespace axial::test {
namespace {

// [batch, axis, inner] for each form of kernel: short and long rows, narrow and
// wide columns.
std::vector<Dims> KernelShapes() {
  return {{1, 2, 1},    {19, 4, 1},  {9, 24, 1}, {3, 130, 1},
          {2, 2500, 1}, {2, 700, 3}, {1, 9, 40}, {2, 300, 17}};
}

// A tensor whose element is `value(line, position along the middle axis)`.
Tensor Lines(DType dtype, const Dims& shape,
             const std::function<Real(int64_t, int64_t)>& value) {
  Tensor tensor(dtype, shape);
  for (int64_t i = 0; i < tensor.size(); ++i) {
    const int64_t line = i / (shape[1] * shape[2]) * shape[2] + i % shape[2];
    tensor.Set(i, value(line, i / shape[2] % shape[1]));
  }
  return tensor;
}

// The exponents of the largest and of the smallest normal power of two.
int TopExponent(DType dtype) {
  if (dtype == DType::kFloat16) return 15;
  return dtype == DType::kFloat64 ? 1023 : 127;
}
int BottomExponent(DType dtype) { return 1 - TopExponent(dtype); }

TEST(ErrorBoundTest, HoldsWhenEveryAdditionRoundsTheSameWay) {
  for (const DType dtype : {DType::kFloat32, DType::kFloat64}) {
    // Just too small to change 1, so a serial run of them is lost whole.
    const Real crumb = dtype == DType::kFloat32 ? 0x1.fep-25 : 0x1.fep-54;
    std::vector<Dims> shapes = KernelShapes();
    shapes.insert(shapes.end(), {{1, 70001, 1}, {1, 20011, 2}, {1, 2100, 33}});
    for (const Dims& shape : shapes) {
      const Tensor input = Lines(dtype, shape, [&](int64_t line, int64_t i) {
        return i == line % 2 ? 1 : crumb;
      });
      for (const Op op : {Op::kSum, Op::kCumSum, Op::kMean, Op::kL1}) {
        Verify({Call(op).Along({1}), input});
      }
      Verify({Call(Op::kSum).Along({0, 1}), input});
    }
  }
}

TEST(ErrorBoundTest, HoldsOverManyShortStridedRuns) {
  for (const DType dtype : {DType::kFloat32, DType::kFloat64}) {
    const Tensor input(dtype, {20011, 2, 3}, {0.3});
    Verify({Call(Op::kSum).Along({0, 2}), input});
    for (const Op op : {Op::kSum, Op::kCumSum, Op::kLogSumExp}) {
      Trial trial(Call(op), input);
      trial.input_layout.strides = {9, 4, 1};
      Verify(trial);
    }
  }
}

void ExpectMonotone(const Trial& trial) {
  const Tensor sums = Verify(trial).values;
  const Dims& shape = trial.input.shape();
  const int64_t step = trial.call.reverse ? -shape[2] : shape[2];
  const int64_t first = trial.call.reverse ? shape[1] - 1 : 0;
  for (int64_t i = 0; i < sums.size(); ++i) {
    if (i / shape[2] % shape[1] == first) continue;
    const bool added_zero =
        trial.input.Bits(trial.call.exclusive ? i - step : i) == 0;
    // Non-negative floats are ordered as their bits are.
    if (added_zero ? sums.Bits(i) != sums.Bits(i - step)
                   : sums.Bits(i) < sums.Bits(i - step)) {
      FAIL() << ToString(trial) << "\n  goes from " << sums.Get(i - step)
             << " to " << sums.Get(i) << " at " << i
             << (added_zero ? " across a zero" : "");
    }
  }
}

TEST(MonotoneTest, CumSumNeverFallsAndIsConstantAcrossZeros) {
  for (const uint64_t seed : Seeds()) {
    for (const DType dtype : kFloats) {
      Cases cases({Op::kCumSum, dtype, dtype}, seed);
      Random& random = cases.random();
      std::vector<Geometry> geometries = {{{1, 140001, 1}, Dims{1}},
                                          {{1, 30011, 3}, Dims{1}}};
      for (const int64_t extent : kExtents) {
        for (const Role role : kRoles)
          geometries.push_back(cases.Around(role, extent));
      }
      for (const Geometry& geometry : geometries) {
        const LayoutKind layout = cases.AnyLayout(kOutputLayoutKinds);
        Trial trial = cases.Make(geometry, layout, layout);
        // Terms from far below an ulp of the sum to far above, and runs of 0.
        const int64_t spread = dtype == DType::kFloat64 ? 70 : 35;
        const int64_t run = random.Pick(Dims{2, 9, 300});
        bool zero = false;
        for (int64_t i = 0; i < trial.input.size(); ++i) {
          if (random.OneIn(run)) zero = !zero;
          const int exponent = -static_cast<int>(random.Below(spread));
          trial.input.Set(i, zero ? 0 : std::ldexp(random.Unit(), exponent));
        }
        ExpectMonotone(trial);
      }
    }
  }
}

// Runs `op` on lines of each magnitude side by side, ordinary ones among them.
void VerifyMagnitudes(Op op, DType dtype, const std::vector<int>& exponents) {
  Random random(Seed());
  for (const Dims& shape : KernelShapes()) {
    for (size_t shift = 0; shift < exponents.size(); ++shift) {
      Trial trial(
          Call(op).Along({1}), Lines(dtype, shape, [&](int64_t line, int64_t) {
            const int exponent = exponents[(line + shift) % exponents.size()];
            const Real value = std::ldexp(1.0L + 0.9 * random.Unit(), exponent);
            return random.OneIn(8) ? -value : value;
          }));
      trial.seed = Seed();
      Verify(trial);
    }
  }
}

TEST(OverflowTest, MeanOfHugeOrTinyValues) {
  for (const DType dtype : kFloats) {
    const int top = TopExponent(dtype);
    const int bottom = BottomExponent(dtype);
    VerifyMagnitudes(Op::kMean, dtype, {top, 0, bottom, top - 3, bottom - 5});
  }
  const Tensor largest(DType::kFloat64, {1001}, {DBL_MAX});
  EXPECT_TRUE(std::isfinite(Eval(Call(Op::kMean), largest).Get(0)));
  EXPECT_TRUE(
      std::isfinite(Eval(Call(Op::kMean), F32({1001}, {FLT_MAX})).Get(0)));
  Verify({Call(Op::kMean), {DType::kComplex64, {70}, {0x1p127, 1}}});
  Verify({Call(Op::kMean), {DType::kComplex128, {70}, {1, -0x1p1023}}});
}

TEST(OverflowTest, L2OfHugeOrTinyValues) {
  for (const DType dtype : kFloats) {
    const int top = TopExponent(dtype);
    const int bottom = BottomExponent(dtype);
    VerifyMagnitudes(Op::kL2, dtype,
                     {top - 7, 0, bottom, top / 2, bottom / 2 - 1, bottom - 5,
                      bottom / 2 - 8, top / 2 - 3, bottom / 2 + 4, top});
  }
}

TEST(OverflowTest, LogExpOpsOverAnyRange) {
  for (const DType dtype : kFloats) {
    Random random(Seed());
    for (const Op op : {Op::kLogSumExp, Op::kLogCumSumExp}) {
      VerifyMagnitudes(op, dtype,
                       {TopExponent(dtype), 0, 7, 10, BottomExponent(dtype)});
      for (const Dims& shape : KernelShapes()) {
        // A late maximum must not wipe out the early results of a scan.
        for (const Real slope : {-20.0L, 0.05L, 20.0L}) {
          Verify({Call(op).Along({1}),
                  Lines(dtype, shape, [&](int64_t line, int64_t i) {
                    return slope * i - 1000 * (line % 2) + random.Unit();
                  })});
        }
      }
    }
  }
}

TEST(OverflowTest, ProductStaysInRangeWhereASerialLoopDoes) {
  for (const DType dtype : kFloats) {
    const Real big = std::ldexp(1.0L, TopExponent(dtype) - 2);
    for (const Dims& shape : KernelShapes()) {
      for (const Op op : {Op::kProd, Op::kCumProd}) {
        const Call call = Call(op).Along({1});
        // Each lane alone overflows or vanishes.
        Verify({call, Lines(dtype, shape, [&](int64_t line, int64_t i) {
                  return (i + line) % 2 == 0 ? big : 1 / big;
                })});
        // Neighbours overflow or vanish in pairs.
        Verify({call, Lines(dtype, shape, [&](int64_t, int64_t i) {
                  return (i + 1) % 4 < 2 ? 1 / big : big;
                })});
        // All but the first overflow together.
        Verify({call, Lines(dtype, shape, [&](int64_t, int64_t i) {
                  return i == 0 ? 0 : big;
                })});
      }
    }
  }
}

TEST(OverflowTest, ProductStaysInRangeAcrossTasks) {
  for (const DType dtype : {DType::kFloat32, DType::kFloat64}) {
    const Real big = std::ldexp(1.0L, TopExponent(dtype) - 2);
    Tensor input(dtype, {300007}, {1});
    input.Set(5, 1 / big);
    input.Set(299000, big);
    input.Set(299001, big);
    EXPECT_EQ(Eval(Call(Op::kProd), input).Get(0), big);
    EXPECT_EQ(Eval(Call(Op::kCumProd), input).Get(300006), big);
  }
}

TEST(OverflowTest, IntegerMeanIsExactThenTruncatedTowardZero) {
  EXPECT_EQ(Eval(Call(Op::kMean), I64({2}, {-3, -4})), I64({}, {-3}));
  for (const DType dtype : kIntegers) {
    std::vector<Dims> shapes = KernelShapes();
    shapes.push_back({1, 70001, 2});
    shapes.push_back({2, 70001, 1});
    for (const Dims& shape : shapes) {
      // One element off the end of the range, so any rounding shows.
      Verify({Call(Op::kMean).Along({1}),
              Lines(dtype, shape, [&](int64_t line, int64_t i) {
                const int off = i == 1 ? 1 : 0;
                return line % 2 == 0 ? Highest(dtype) - off
                                     : Lowest(dtype) + off;
              })});
    }
  }
}

TEST(OverflowTest, IntegerSumsAndProductsWrap) {
  EXPECT_EQ(Eval(Call(Op::kCumSum), {DType::kInt8, {3}, {100}}),
            Tensor(DType::kInt8, {3}, {100, -56, 44}));
  EXPECT_EQ(Eval(Call(Op::kSum), I64({2}, {INT64_MAX, 1})),
            I64({}, {INT64_MIN}));
  EXPECT_EQ(Eval(Call(Op::kProd), {DType::kInt32, {2}, {65537}}).Get(0),
            131073);
}

}  // namespace
}  // namespace axial::test
