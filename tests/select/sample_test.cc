#include "axial/ops/sample.h"

#include <gtest/gtest.h>

#include <cfloat>
#include <cmath>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "axial/ops/shape/sample.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/runtime/platform/float_mode.h"
#include "axial/tests/select/trials.h"
#include "axial/tests/support/layout.h"
#include "axial/tests/support/settings.h"

namespace axial::test {
namespace {

using Tokens = std::set<int64_t>;

constexpr Real kInfinity = INFINITY;
constexpr double kNearlyOne = 1 - 0x1p-53;
constexpr int64_t kAll = INT64_MAX;

// A test reports only its first failure.
SampleOutcome Verify(const SampleTrial& trial) {
  SampleOutcome outcome = Check(trial);
  if (!testing::Test::HasFailure()) {
    EXPECT_EQ(outcome.error, "");
  }
  return outcome;
}

int64_t Token(const Tensor& row, const RowOptions& options) {
  return Verify({row, {options}}).tokens[0];
}

// Those that any of many random numbers draws.
Tokens Kept(const std::vector<Real>& line, RowOptions options,
            DType dtype = DType::kFloat32) {
  constexpr int kRows = 65;
  SampleTrial trial = {
      {dtype, {kRows, static_cast<int64_t>(line.size())}, line}, {}};
  for (int i = 0; i < kRows; ++i) {
    options.uniform = kNearlyOne * i / (kRows - 1);
    trial.rows.push_back(options);
  }
  const Dims tokens = Verify(trial).tokens;
  return {tokens.begin(), tokens.end()};
}

TEST(SampleTest, KeepsTheTokenThatCrossesP) {
  const std::vector<Real> line = {std::log(0.125), std::log(0.5),
                                  std::log(0.25), std::log(0.125)};
  for (const DType dtype : kLogitDTypes) {
    EXPECT_EQ(Kept(line, {0, 1, kAll, 0.625}, dtype), (Tokens{1, 2}));
    EXPECT_EQ(Kept(line, {0, 1, kAll, 1}, dtype), (Tokens{0, 1, 2, 3}));
    EXPECT_EQ(Kept(line, {0, 1, kAll, 1e-9}, dtype), Tokens{1});
    EXPECT_EQ(Kept(line, {0, 1, kAll, 0}, dtype), Tokens{1});
    EXPECT_EQ(Kept(line, {0, 1, 2, 0.625}, dtype), Tokens{1});
    EXPECT_EQ(Kept(line, {0, 1, 3}, dtype), (Tokens{0, 1, 2}));
    EXPECT_EQ(Kept(line, {0, 1, kAll, 1, 0.4}, dtype), (Tokens{1, 2}));
    EXPECT_EQ(Kept(line, {0, 2, kAll, 1, 0.4}, dtype), (Tokens{0, 1, 2, 3}));
    EXPECT_EQ(Kept(line, {0, 0}, dtype), Tokens{1});
  }
}

TEST(SampleTest, EqualTokensShareExactly) {
  EXPECT_EQ(Kept({3, 3, 3, 3}, {0, 1, kAll, 0.5}), (Tokens{0, 1}));
  EXPECT_EQ(Kept(std::vector<Real>(10, 3), {0, 1, kAll, 0.1}), Tokens{0});
  EXPECT_EQ(Kept({-0.0, -1, 0.0, -0.0}, {0, 1, kAll, 1, 1}), (Tokens{0, 2, 3}));
  EXPECT_EQ(Kept({-0.0, -1, 0.0, -0.0}, {0, 1, 2}), (Tokens{0, 2}));
  // The running mass must exceed the share, and not only reach it.
  for (const int64_t length : {4, 64, 40000}) {
    const Tensor row(DType::kFloat32, {length}, {3});
    EXPECT_EQ(Token(row, {0.25}), length / 4);
    EXPECT_EQ(Token(row, {0.25 - 0x1p-50}), length / 4 - 1);
    EXPECT_EQ(Token(row, {kNearlyOne, 1, kAll, 0.75}), length * 3 / 4 - 1);
    EXPECT_EQ(Token(row, {kNearlyOne, 1, length / 2, 0.5}), length / 4 - 1);
  }
}

// Only subnormal logits may feel it, though the keys beside 0's are theirs.
TEST(SampleTest, FlushToZeroLeavesZerosAlone) {
  const Tensor row(DType::kFloat32, {12000}, {0, -0.0, 0, -1});
  const RowOptions options = {0.9, 1, kAll, 0.5};
  const int64_t token = Token(row, options);
  const uint64_t mode = internal::FloatMode();
#if defined(__x86_64__)
  internal::SetFloatMode(mode | 0x8040);
#else
  internal::SetFloatMode(mode | 1 << 24);
#endif
  EXPECT_EQ(Token(row, options), token);
  internal::SetFloatMode(mode);
}

// A row's first token is drawn up to the share that its mass has.
TEST(SampleTest, MassesAreWithinTheirBound) {
  constexpr int64_t kRows = 4000;
  Random random(Seed());
  for (const DType dtype : {DType::kFloat32, DType::kFloat64}) {
    const double temperature = 0.1 + random.Unit();
    Tensor logits(dtype, {kRows, 2});
    std::vector<double> uniform(kRows);
    Dims tokens(kRows);
    for (int64_t row = 0; row < kRows; ++row) {
      logits.Set(2 * row + 1, random.Unit());
      logits.Set(2 * row, logits.Get(2 * row + 1) - random.Unit() * (row % 28));
      const Real depth =
          (logits.Get(2 * row + 1) - logits.Get(2 * row)) / temperature;
      const Real error =
          (8 + 4 * depth) * 0x1p-24L * std::exp(-depth) + 0x1p-45L;
      const Real mass =
          std::exp(-depth) + (row % 3 == 0 || depth > 30 ? error : -error);
      uniform[row] = static_cast<double>(mass / (1 + mass));
      tokens[row] = mass > std::exp(-depth);
    }
    for (const Isa isa : IsasUnderTest()) {
      internal::ForceIsa(isa);
      Dims drawn(kRows);
      ASSERT_TRUE(Sample(View(logits), {uniform.data(), {kRows}},
                         {drawn.data(), {kRows}}, {temperature})
                      .ok());
      EXPECT_EQ(drawn, tokens);
    }
  }
}

TEST(SampleTest, NeverDrawsATokenWithoutMass) {
  for (const int64_t top_k : {int64_t{4}, kAll}) {
    EXPECT_EQ(Kept({-kInfinity, -500, 2, 2, -500, -kInfinity}, {0, 1, top_k}),
              (Tokens{2, 3}));
    EXPECT_EQ(Kept({-kInfinity, -500, 2, -kInfinity, -kInfinity},
                   {0, DBL_MAX, top_k}),
              (Tokens{1, 2}));
  }
}

TEST(SampleTest, ScalesExtremeLogits) {
  EXPECT_EQ(Kept({-FLT_MAX, FLT_MAX}, {0, FLT_MAX}), (Tokens{0, 1}));
  EXPECT_EQ(Kept({-DBL_MAX, DBL_MAX}, {0, 1e308}, DType::kFloat64),
            (Tokens{0, 1}));
  EXPECT_EQ(Kept({0x1p52, 0x1p52 + 1}, {0, 1, kAll, 1, 0.5}, DType::kFloat64),
            Tokens{1});
  EXPECT_EQ(Kept({1, 2, 2}, {0, DBL_TRUE_MIN}), (Tokens{1, 2}));
  EXPECT_EQ(Kept({1e15, 1e15 + 1, 1e15 - 99}, {}, DType::kFloat64),
            (Tokens{0, 1}));
}

TEST(SampleTest, AnUndefinedRowGivesMinusOneWhateverTheOptions) {
  for (const DType dtype : kLogitDTypes) {
    for (const RowOptions& options : std::vector<RowOptions>{
             {}, {0, 0}, {0, 1, 2}, {0, 1, kAll, 0.5}, {0, 1, kAll, 1, 0.5}}) {
      EXPECT_EQ(Token({dtype, {0}}, options), -1);
      EXPECT_EQ(Token({dtype, {99}, {-kInfinity}}, options), -1);
      for (const Real bad : {kInfinity, Real{NAN}, -Real{NAN}}) {
        for (const int64_t place : {0, 50, 98}) {
          Tensor row(dtype, {99}, {1, 2, 3});
          row.Set(place, bad);
          EXPECT_EQ(Token(row, options), -1);
        }
      }
    }
  }
}

TEST(SampleTest, AgreesWithASortOnAnyShapeAndLayout) {
  constexpr int64_t kLengths[] = {1, 2, 7, 15, 16, 17, 63, 64, 65, 129, 300};
  for (const uint64_t seed : Seeds()) {
    Random random(seed);
    for (const DType dtype : kLogitDTypes) {
      for (int i = 0; i < 8 * kInputLayoutKinds; ++i) {
        Dims shape(random.Below(4));
        for (int64_t& extent : shape) extent = random.Between(i < 4 ? 0 : 1, 3);
        shape.push_back(random.Pick(kLengths));
        SampleTrial trial = DrawSample(dtype, shape, random);
        trial.layout = static_cast<LayoutKind>(i % kInputLayoutKinds);
        Verify(trial);
      }
    }
  }
}

TEST(SampleTest, AgreesWithASortOnRowsThatOutgrowTheList) {
  for (const uint64_t seed : Seeds()) {
    Random random(seed);
    for (const DType dtype : kLogitDTypes) {
      for (int i = 0; i < 24; ++i) {
        const int64_t length = random.Between(2200, i % 4 == 0 ? 20000 : 6000);
        SampleTrial trial = DrawSample(dtype, {2, length}, random);
        if (i % 6 == 0) trial.layout = LayoutKind::kPermuted;
        Verify(trial);
      }
    }
  }
}

// With the least and the greatest random number, a sorted row gives the ends of
// what is kept.
TEST(SampleTest, CutsAtTheSameTokenOnBothSidesOfEachThreshold) {
  constexpr int64_t kLength = 9000, kList = internal::kLongestShortlist;
  constexpr int64_t kCapacity = internal::CapacityFor(kList, kLength);
  Random random(Seed());
  const Tensor rising =
      Patterned(Pattern::kRising, DType::kFloat32, {kLength}, random);
  for (const LayoutKind layout : {LayoutKind::kDense, LayoutKind::kReversed}) {
    for (const int64_t k :
         {kList, kList + 1, kCapacity, kCapacity + 1, kLength - 1}) {
      const SampleOutcome outcome =
          Verify({rising, {{0, 100, k}}, false, layout, 3});
      EXPECT_EQ(outcome.tokens[0], kLength - k);
      EXPECT_EQ(outcome.strategy.find("shortlist") != std::string::npos,
                k <= kList);
    }
  }
}

// From a nucleus among the first few tokens, through one that a list holds, to
// one that only surveys find.
TEST(SampleTest, CutsALanguageModelsRowAnywhere) {
  constexpr int64_t kLength = 30011;
  Random random(Seed());
  const Dims ranks = random.Order(kLength);
  for (const bool shuffled : {true, false}) {
    Tensor row(DType::kFloat32, {kLength});
    for (int64_t i = 0; i < kLength; ++i)
      row.Set(i, -1.2 * std::log(shuffled ? ranks[i] + 1 : kLength - i));
    for (const double p : {0.5, 0.72, 0.76, 0.85, 0.9, 0.93, 0.99})
      Token(row, {shuffled ? random.Unit() : 0, 1, kAll, p});
    for (const double min_p : {0.005, 0.003})
      Token(row, {shuffled ? random.Unit() : 0, 1, kAll, 1, min_p});
  }
}

TEST(SampleTest, EveryStrategyGivesTheSameTokens) {
  Random random(Seed());
  Tensor masked = Patterned(Pattern::kBell, DType::kFloat32, {6, 3001}, random);
  std::set<std::string> strategies;
  std::set<Dims> tokens;
  // Only so many are finite, so that a top_k above that changes nothing.
  for (int64_t i = 0; i < masked.size(); ++i) {
    if (i % 3 != 0) masked.Set(i, -kInfinity);
  }
  for (const int64_t k : {int64_t{1010}, kAll}) {
    for (const int variant : {0, 1, 2, 3}) {
      SampleTrial trial = {
          masked,
          {},
          variant / 2 == 1,
          variant % 2 ? LayoutKind::kReversed : LayoutKind::kDense,
          3};
      for (int row = 0; row < 6; ++row)
        trial.rows.push_back({row * 0.19, 40, k, 0.8});
      const SampleOutcome outcome = Verify(trial);
      strategies.insert(outcome.strategy);
      tokens.insert(outcome.tokens);
    }
  }
  EXPECT_EQ(strategies.size(), std::size(internal::kSampleStrategies));
  EXPECT_EQ(tokens.size(), 1);
}

TEST(SampleTest, WorkersShareRowsAndLongRows) {
  Random random(Seed());
  for (const Pattern pattern : {Pattern::kBell, Pattern::kPeriodic}) {
    const Tensor row = Patterned(pattern, DType::kFloat64, {70001}, random);
    for (RowOptions options : std::vector<RowOptions>{{0, 9, 40},
                                                      {0, 1, kAll, 0.9},
                                                      {0, 900, 30000, 0.9},
                                                      {0, 30, kAll, 1, 0.1}}) {
      options.uniform = random.Unit();
      Verify({row,
              {options},
              false,
              pattern == Pattern::kBell ? LayoutKind::kDense
                                        : LayoutKind::kReversed,
              3});
    }
  }
  Verify(DrawSample(DType::kFloat64, {30, 2500}, random));
}

TEST(SampleTest, TakesFloat32NumbersAndOptionsOfRank0) {
  const float logits[] = {0, 0, 0, 0, 1, 0}, uniform[] = {0.5F, 0}, cold = 0;
  int64_t tokens[2];
  SampleOptions options;
  const auto run = [&] {
    EXPECT_TRUE(
        Sample({logits, {2, 3}}, {uniform, {2}}, {tokens, {2}}, options).ok());
    return Dims{tokens[0], tokens[1]};
  };
  EXPECT_EQ(run(), (Dims{1, 0}));
  options.temperature = TensorView(&cold, {});
  EXPECT_EQ(run(), (Dims{0, 1}));
}

TEST(SampleTest, InfersConcreteAndSymbolicShapes) {
  static_assert(*InferSampleShape(Shape{8, 32000}) == Shape{8});
  static_assert(*InferSampleShape(Shape{32000}) == Shape{});
  EXPECT_EQ(*InferSampleShape(SymbolicShape{"B", 2, "V"}),
            (SymbolicShape{"B", 2}));
}

TEST(SampleTest, RefusesBadArgumentsAndWritesNothing) {
  const float x[6] = {}, good[2] = {}, bad[2] = {0.5, 1}, negative[2] = {1, -2};
  const int32_t counts[2] = {1, 0};
  int64_t y[2] = {7, 7};
  const TensorView logits(x, {2, 3}), uniform(good, {2});
  const MutableTensorView tokens(y, {2});
  const auto expect = [&](const Status& status, const std::string& text) {
    EXPECT_EQ(status.code(), StatusCode::kInvalidArgument);
    EXPECT_EQ(status.message(), "Sample: " + text);
    EXPECT_EQ(y[0] + y[1], 14);
  };
  const auto with = [&](const SampleOptions& options) {
    return Sample(logits, uniform, tokens, options);
  };
  expect(with({-0.5}),
         "temperature is -0.5, but must be finite and at least 0");
  expect(with({INFINITY}),
         "temperature is inf, but must be finite and at least 0");
  expect(with({1, 0}), "top_k is 0, but must be at least 1");
  expect(with({1, 1, 1.5}), "top_p is 1.5, but must be in [0, 1]");
  expect(with({1, 1, 1, NAN}), "min_p is nan, but must be in [0, 1]");
  expect(with({TensorView(negative, {2})}),
         "temperature[1] is -2, but must be finite and at least 0");
  expect(with({1, TensorView(counts, {2})}),
         "top_k[1] is 0, but must be at least 1");
  expect(with({1, uniform}),
         "top_k dtype is float32, but must be int32 or int64");
  expect(with({1, 1, TensorView(counts, {2})}),
         "top_p dtype is int32, but must be float32 or float64");
  expect(with({1, 1, TensorView(good, {1})}),
         "top_p shape is [1], but must be [2] or []");
  expect(Sample(logits, {bad, {2}}, tokens),
         "uniform[1] is 1, but must be in [0, 1)");
  expect(Sample(logits, {good, {}}, tokens),
         "uniform shape is [], but must be [2]");
  expect(Sample({x, {}}, uniform, tokens),
         "logits shape is [], but must have an axis");
  expect(Sample({counts, {2, 1}}, uniform, tokens),
         "logits dtype is int32, but must be float16, bfloat16, float32 or "
         "float64");
  expect(Sample(logits, uniform, {y, {1}}),
         "tokens shape is [1], but must be [2]");
  expect(Sample(logits, uniform, {y, DType::kFloat64, {2}}),
         "tokens dtype is float64, but must be int32 or int64");
  expect(Sample({y, DType::kFloat32, {2, 2}}, uniform, tokens),
         "tokens overlaps logits, but their byte ranges must be apart");
}

}  // namespace
}  // namespace axial::test
