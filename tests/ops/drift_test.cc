// The contract's error bounds at 2^24 elements along an inner and an outer
// axis, against exact answers that cost far less than the oracle's.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <tuple>

#include "axial/tests/support/layout.h"
#include "axial/tests/support/library.h"
#include "axial/tests/support/random.h"

namespace axial::test {
namespace {

constexpr int64_t kLength = int64_t{1} << 24;

double At(const Tensor& tensor, int64_t i) {
  if (tensor.dtype() == DType::kFloat32) {
    return reinterpret_cast<const float*>(tensor.data())[i];
  }
  return reinterpret_cast<const double*>(tensor.data())[i];
}

// The exact sum of up to 2^24 doubles in [1/4, 1).
class ExactSum {
 public:
  void Add(double x) {
    const double coarse = (x + 0x1p26) - 0x1p26;
    coarse_ += coarse;
    fine_ += x - coarse;
  }
  double RelativeError(double y) const {
    return std::fabs((y - coarse_) - fine_) / coarse_;
  }

 private:
  double coarse_ = 0;
  double fine_ = 0;
};

// The dtype, and the inner extent: 1 makes the long axis the dense one.
class DriftTest : public testing::TestWithParam<std::tuple<DType, int>> {
 protected:
  static DType dtype() { return std::get<0>(GetParam()); }
  static int inner() { return std::get<1>(GetParam()); }
  static double unit() {
    return dtype() == DType::kFloat32 ? 0x1p-24 : 0x1p-53;
  }
  // The contract's 32 unit roundoffs, and one rounding to the output.
  static double bound() { return 33 * unit(); }

  // Equal terms round the same way each time, so they drift the most. Column 1
  // and the odd stretches of 2^22 elements are noise instead.
  static Tensor Input() {
    Random random(Seed());
    std::vector<Real> noise(4099);
    for (Real& value : noise) value = 0.25 + 0.7 * random.Unit();
    Tensor input(dtype(), {kLength, inner()}, noise);
    const uint64_t constant = Tensor(dtype(), {}, {0.3}).Bits(0);
    for (int64_t i = 0; i < kLength; ++i) {
      if ((i >> 22) % 2 == 0) input.SetBits(i * inner(), constant);
    }
    return input;
  }

  static void Run(Op op, const Tensor& input, Tensor& output) {
    const Status status =
        RunInOneCall(Call(op).Along({0}), {View(input), MutableView(output)});
    ASSERT_EQ(status.message(), "");
  }

  static void ExpectReduction(Op op, const Tensor& input, Real exact,
                              Real scale) {
    for (const Isa isa : IsasUnderTest()) {
      internal::ForceIsa(isa);
      Tensor output(dtype(), {inner()});
      Run(op, input, output);
      EXPECT_LE(std::fabs(output.Get(inner() - 1) - exact), bound() * scale)
          << NameOf(op) << " on " << IsaName();
    }
  }
};

TEST_P(DriftTest, SumAndEveryPrefixOfCumSum) {
  const Tensor input = Input();
  Tensor prefixes(dtype(), input.shape());
  Tensor sums(dtype(), {inner()});
  for (const Isa isa : IsasUnderTest()) {
    internal::ForceIsa(isa);
    SCOPED_TRACE(std::string(IsaName()) + ", seed " + std::to_string(Seed()));
    Run(Op::kCumSum, input, prefixes);
    Run(Op::kSum, input, sums);
    const double limit = bound();
    const int64_t step = inner();
    for (int column = 0; column < step; ++column) {
      ExactSum exact;
      for (int64_t i = column; i < input.size(); i += step) {
        exact.Add(At(input, i));
        const double error = exact.RelativeError(At(prefixes, i));
        if (!(error <= limit))
          FAIL() << "output[" << i << "] errs by " << error;
      }
      EXPECT_LE(exact.RelativeError(At(sums, column)), limit);
    }
  }
}

TEST_P(DriftTest, TheSumsInsideOtherReductions) {
  const Tensor input(dtype(), {kLength, inner()}, {0.3});
  const Real x = input.Get(0);
  const Real sum = x * kLength;
  ExpectReduction(Op::kSum, input, sum, sum);
  ExpectReduction(Op::kMean, input, x, x);
  ExpectReduction(Op::kL1, input, sum, sum);
  ExpectReduction(Op::kSumSquare, input, x * sum, x * sum);
  ExpectReduction(Op::kL2, input, x * 4096, x * 4096);
  // The sum's relative error is the logarithm's absolute one, and a result
  // near 15 is itself rounded by up to 8 units.
  ExpectReduction(Op::kLogSum, input, std::log(sum), 1.25);
}

TEST_P(DriftTest, TheLogExpOps) {
  // The result is near 0, where the bound is tightest.
  const Tensor input(dtype(), {kLength, inner()},
                     {-16.3, -16.3, -16.3, -16.3, -17.1, -17.1, -17.1, -17.1});
  const int64_t period = 8 / inner();
  const Real mass = (std::exp(input.Get(0)) + std::exp(input.Get(7))) / 2;
  ExpectReduction(Op::kLogSumExp, input, std::log(mass * kLength), 1);
  Tensor prefixes(dtype(), input.shape());
  for (const Isa isa : IsasUnderTest()) {
    internal::ForceIsa(isa);
    Run(Op::kLogCumSumExp, input, prefixes);
    for (int64_t count = kLength; count > 0; count -= 1021 * period) {
      const Real exact = std::log(mass * count);
      ASSERT_LE(std::fabs(prefixes.Get(count * inner() - 1) - exact),
                bound() * std::max(1.0L, std::fabs(exact)))
          << "after " << count << " elements on " << IsaName();
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    Long, DriftTest,
    testing::Combine(testing::Values(DType::kFloat32, DType::kFloat64),
                     testing::Values(1, 2)),
    [](const testing::TestParamInfo<DriftTest::ParamType>& info) {
      return NameOf(std::get<0>(info.param)) +
             (std::get<1>(info.param) == 1 ? "_inner_axis" : "_outer_axis");
    });

}  // namespace
}  // namespace axial::test
