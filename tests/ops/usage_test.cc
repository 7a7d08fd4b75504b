// Each op as a user writes it, on values that can be checked by eye. This is
// also the record of the C++ surface: all of it must keep compiling.
#include <gtest/gtest.h>

#include <cmath>
#include <complex>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "axial/axial.h"

namespace {

using axial::DType;
using axial::ReduceKind;
using Floats = std::vector<float>;
using Indices = std::vector<int64_t>;

static_assert(std::is_trivially_copyable_v<axial::Plan>);
static_assert(std::is_trivially_copyable_v<axial::Status>);
static_assert(std::is_trivially_copyable_v<axial::TensorView>);
static_assert(
    std::is_convertible_v<axial::MutableTensorView, axial::TensorView>);
static_assert(
    !std::is_convertible_v<axial::TensorView, axial::MutableTensorView>);
static_assert(axial::kMaxRank == 32 && axial::Plan::scratch_alignment() == 64);

TEST(UsageTest, CumSum) {
  const auto scan = [](bool exclusive, bool reverse) {
    const Floats x = {1, 2, 3};
    Floats y(3);
    EXPECT_TRUE(
        axial::CumSum({x.data(), {3}}, 0, {y.data(), {3}}, {exclusive, reverse})
            .ok());
    return y;
  };
  EXPECT_EQ(scan(false, false), (Floats{1, 3, 6}));
  EXPECT_EQ(scan(true, false), (Floats{0, 1, 3}));
  EXPECT_EQ(scan(false, true), (Floats{6, 5, 3}));
  EXPECT_EQ(scan(true, true), (Floats{5, 3, 0}));
}

TEST(UsageTest, CumSumFlattenedIntoAWiderType) {
  const uint8_t x[] = {200, 100, 0, 255};
  Indices y(4);
  ASSERT_TRUE(
      axial::CumSum({x, {2, 2}}, axial::kFlatten, {y.data(), {4}}).ok());
  EXPECT_EQ(y, (Indices{200, 300, 300, 555}));
}

TEST(UsageTest, CumProdInPlaceDownTheColumns) {
  Floats x = {1, 2, 3, 4, 5, 6};
  const axial::MutableTensorView view(x.data(), {3, 2});
  ASSERT_TRUE(axial::CumProd(view, 0, view).ok());
  EXPECT_EQ(x, (Floats{1, 2, 3, 8, 15, 48}));
}

TEST(UsageTest, CumMaxAndCumMin) {
  const Floats x = {2, 5, 5, 1};
  Floats y(4);
  Indices at(4);
  const axial::TensorView input(x.data(), {4});
  const axial::MutableTensorView output(y.data(), {4});
  const axial::MutableTensorView indices(at.data(), {4});
  ASSERT_TRUE(axial::CumMax(input, -1, output).ok());
  EXPECT_EQ(y, (Floats{2, 5, 5, 5}));
  ASSERT_TRUE(axial::CumMin(input, -1, output).ok());
  EXPECT_EQ(y, (Floats{2, 2, 2, 1}));

  axial::ScanOptions options;
  options.ties = axial::Ties::kLast;
  ASSERT_TRUE(
      axial::CumMaxWithIndices(input, 0, output, indices, options).ok());
  EXPECT_EQ(at, (Indices{0, 1, 2, 2}));
  ASSERT_TRUE(axial::CumMinWithIndices(input, 0, output, indices).ok());
  EXPECT_EQ(at, (Indices{0, 0, 0, 3}));
  options.reverse = true;
  ASSERT_TRUE(axial::PlanCumMaxWithIndices(input, 0, output, indices, options)
                  ->RunWithIndices(x.data(), y.data(), at.data())
                  .ok());
  EXPECT_EQ(at, (Indices{1, 1, 2, 3}));
}

TEST(UsageTest, LogCumSumExp) {
  const Floats x = {1000, 1000};
  Floats y(2);
  ASSERT_TRUE(axial::LogCumSumExp({x.data(), {2}}, 0, {y.data(), {2}}).ok());
  EXPECT_FLOAT_EQ(y[0], 1000);
  EXPECT_FLOAT_EQ(y[1], 1000.6931F);
}

TEST(UsageTest, EachScanHasAPlan) {
  const axial::TensorSpec spec(DType::kFloat32, {2});
  const auto last = [](const axial::Result<axial::Plan>& plan) {
    const Floats x = {3, 4};
    Floats y(2);
    alignas(64) static char scratch[1 << 18];
    EXPECT_EQ(plan->Run(x.data(), y.data(), {nullptr, scratch, sizeof(scratch)})
                  .message(),
              "");
    return y[1];
  };
  EXPECT_EQ(last(axial::PlanCumSum(spec, 0, spec)), 7);
  EXPECT_EQ(last(axial::PlanCumProd(spec, 0, spec)), 12);
  EXPECT_EQ(last(axial::PlanCumMax(spec, 0, spec)), 4);
  EXPECT_EQ(last(axial::PlanCumMin(spec, 0, spec)), 3);
  EXPECT_NEAR(last(axial::PlanLogCumSumExp(spec, 0, spec)), 4.313262, 1e-5);
  EXPECT_EQ(last(axial::PlanScan(axial::ScanKind::kSum, spec, 0, spec)), 7);
}

TEST(UsageTest, EveryReduction) {
  const auto reduce = [](ReduceKind kind) {
    const Floats x = {-3, 4};
    float y = 0;
    EXPECT_TRUE(
        axial::Reduce(kind, {x.data(), {2}}, axial::kAllAxes, {&y, {}}).ok());
    return y;
  };
  EXPECT_EQ(reduce(ReduceKind::kSum), 1);
  EXPECT_EQ(reduce(ReduceKind::kMean), 0.5);
  EXPECT_EQ(reduce(ReduceKind::kProd), -12);
  EXPECT_EQ(reduce(ReduceKind::kMax), 4);
  EXPECT_EQ(reduce(ReduceKind::kMin), -3);
  EXPECT_EQ(reduce(ReduceKind::kL1), 7);
  EXPECT_EQ(reduce(ReduceKind::kL2), 5);
  EXPECT_EQ(reduce(ReduceKind::kSumSquare), 25);
  EXPECT_EQ(reduce(ReduceKind::kLogSum), 0);
  EXPECT_NEAR(reduce(ReduceKind::kLogSumExp), 4.000911, 1e-5);
}

TEST(UsageTest, AllAndAnyOfEachRow) {
  const int32_t x[] = {0, 7, 1, 2};
  bool y[2] = {};
  ASSERT_TRUE(axial::Reduce(ReduceKind::kAll, {x, {2, 2}}, {1}, {y, {2}}).ok());
  EXPECT_TRUE(!y[0] && y[1]);
  ASSERT_TRUE(axial::Reduce(ReduceKind::kAny, {x, {2, 2}}, {1}, {y, {2, 1}},
                            axial::KeepDims::kYes)
                  .ok());
  EXPECT_TRUE(y[0] && y[1]);
}

TEST(UsageTest, ArgMaxAndArgMin) {
  const Floats x = {2, 7, 7, 9, 1, 1};
  Indices at(2);
  ASSERT_TRUE(axial::ArgMax({x.data(), {2, 3}}, 1, {at.data(), {2}}).ok());
  EXPECT_EQ(at, (Indices{1, 0}));
  ASSERT_TRUE(axial::ArgMin({x.data(), {2, 3}}, 1, {at.data(), {2, 1}},
                            {axial::KeepDims::kYes, axial::Ties::kLast})
                  .ok());
  EXPECT_EQ(at, (Indices{0, 2}));
}

TEST(UsageTest, Transpose) {
  const Floats x = {1, 2, 3, 4, 5, 6};
  Floats y(6);
  ASSERT_TRUE(
      axial::Transpose({x.data(), {2, 3}}, {1, 0}, {y.data(), {3, 2}}).ok());
  EXPECT_EQ(y, (Floats{1, 4, 2, 5, 3, 6}));
}

TEST(UsageTest, ConjugateTranspose) {
  using Complexes = std::vector<std::complex<float>>;
  const Complexes x = {{1, 1}, {2, 2}, {3, -3}, {4, 4}};
  Complexes y(4);
  ASSERT_TRUE(axial::Transpose(
                  {x.data(), DType::kComplex64, {2, 2}}, axial::kReverseAxes,
                  {y.data(), DType::kComplex64, {2, 2}}, axial::Conjugate::kYes)
                  .ok());
  EXPECT_EQ(y, (Complexes{{1, -1}, {3, 3}, {2, -2}, {4, -4}}));
}

TEST(UsageTest, CastToFloat16) {
  const Floats x = {1, -2.5};
  std::vector<uint16_t> y(2);
  ASSERT_TRUE(
      axial::Cast({x.data(), {2}}, {y.data(), DType::kFloat16, {2}}).ok());
  EXPECT_EQ(y, (std::vector<uint16_t>{0x3C00, 0xC100}));
}

TEST(UsageTest, ReshapeCopyOfPaddedRows) {
  const Floats x = {1, 2, 0, 3, 4, 0};
  Floats y(4);
  ASSERT_TRUE(
      axial::ReshapeCopy({x.data(), {2, 2}, {3, 1}}, {y.data(), {4}}).ok());
  EXPECT_EQ(y, (Floats{1, 2, 3, 4}));
}

class BackwardFor : public axial::ParallelFor {
 public:
  int workers() const override { return 2; }
  void Run(int64_t count, Task run, void* closure) override {
    while (count-- > 0) run(closure, count, static_cast<int>(count % 2));
  }
};

TEST(UsageTest, APlanWithTheCallersThreadsAndScratch) {
  const axial::Result<axial::Plan> plan =
      axial::PlanReduce(ReduceKind::kSum, {DType::kFloat32, {1 << 18, 2}}, {0},
                        {DType::kFloat32, {2}});
  ASSERT_TRUE(plan.ok()) << plan.status().message();
  struct alignas(axial::Plan::scratch_alignment()) Line {
    char bytes[axial::Plan::scratch_alignment()];
  };
  BackwardFor threads;
  axial::Context context;
  context.parallel = &threads;
  context.scratch_size = plan->scratch_size(threads.workers());
  std::vector<Line> scratch(context.scratch_size / sizeof(Line) + 1);
  context.scratch = scratch.data();

  const axial::Plan copy = *plan;
  for (const float value : {1.0F, 2.0F}) {
    const Floats x(2 << 18, value);
    Floats y(2);
    ASSERT_TRUE(copy.Run(x.data(), y.data(), context).ok());
    EXPECT_EQ(y, Floats(2, value * (1 << 18)));
  }
}

}  // namespace
