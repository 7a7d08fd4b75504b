#include "axial/ops/topk.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "axial/ops/shape/symbolic.h"
#include "axial/ops/shape/topk.h"
#include "axial/tests/select/trials.h"
#include "axial/tests/support/settings.h"

namespace axial::test {
namespace {

constexpr Real kInfinity = INFINITY;

// Returns the strategy. A test reports only its first few failures.
std::string Verify(const TopKTrial& trial) {
  const TopKOutcome outcome = Check(trial);
  if (!testing::Test::HasFailure()) {
    EXPECT_EQ(outcome.error, "");
  }
  return outcome.strategy;
}

// Alone and among other lines. A line that repeats it is searched.
void ExpectIndices(DType dtype, const std::vector<Real>& line,
                   const Dims& expected, bool largest = true) {
  const auto length = static_cast<int64_t>(line.size());
  const auto k = static_cast<int64_t>(expected.size());
  const std::vector<Real> indices(expected.begin(), expected.end());
  for (const int64_t lines : {1, 37}) {
    const TopKOutcome outcome =
        Check({Tensor(dtype, {lines, length}, line), k, 1, largest});
    EXPECT_EQ(outcome.error, "");
    EXPECT_EQ(outcome.ranking.indices,
              Tensor(DType::kInt64, {lines, k}, indices));
  }
  EXPECT_EQ(Verify({Tensor(dtype, {length * 999}, line), 1200, 0, largest}),
            "topk/search");
}

TEST(TopKTest, TiesGoToTheLowerIndex) {
  for (const DType dtype : kKeyedDTypes) {
    if (dtype == DType::kBool) continue;
    ExpectIndices(dtype, {5, 9, 5, 9, 5}, {1, 3, 0});
    ExpectIndices(dtype, {5, 9, 5, 9, 5}, {0, 2, 4, 1}, /*largest=*/false);
  }
}

TEST(TopKTest, UnsignedIntegersHaveNoSign) {
  ExpectIndices(DType::kUInt8, {0, 200, 7}, {1, 2});
  ExpectIndices(DType::kUInt64, {0, 0x1p63L, 7}, {1, 2});
}

TEST(TopKTest, OrdersSpecialValues) {
  const Real nan = NAN;
  for (const DType dtype :
       {DType::kFloat16, DType::kBFloat16, DType::kFloat32, DType::kFloat64}) {
    ExpectIndices(dtype, {1, -nan, kInfinity, 2}, {1, 2});
    ExpectIndices(dtype, {-nan, nan, kInfinity}, {2, 0, 1}, /*largest=*/false);
    ExpectIndices(dtype, {-kInfinity, 4, -kInfinity, -kInfinity}, {1, 0, 2});
    ExpectIndices(dtype, {-0.0, 0.0, -1, -0.0}, {0, 1, 3});
  }
}

TEST(TopKTest, AgreesWithASortOnAnyShapeAndLayout) {
  constexpr int64_t kExtents[] = {0,  1,  1,  2,  3,  7,  15,
                                  16, 17, 33, 64, 65, 130};
  for (const uint64_t seed : Seeds()) {
    Random random(seed);
    for (const DType dtype : kKeyedDTypes) {
      for (int i = 0; i < 6 * kInputLayoutKinds; ++i) {
        Dims shape(random.Between(1, 5));
        do {
          for (int64_t& extent : shape) extent = random.Pick(kExtents);
        } while (Product(shape) > 3000 || (Product(shape) == 0 && i > 1));
        const auto axis = static_cast<int>(random.Below(shape.size()));
        const int64_t most = random.OneIn(2) ? 9 : shape[axis];
        const int64_t k = std::min(shape[axis], random.Between(0, most + 1));
        TopKTrial trial = DrawTopK(dtype, shape, k, axis, random);
        trial.input_layout = static_cast<LayoutKind>(i % kInputLayoutKinds);
        Verify(trial);
      }
    }
  }
}

TEST(TopKTest, SearchesEveryPatternForAnyK) {
  for (const uint64_t seed : Seeds()) {
    Random random(seed);
    for (const DType dtype : kKeyedDTypes) {
      for (int pattern = 0; pattern < kPatterns; ++pattern) {
        const int64_t length = random.Between(1000, pattern % 2 ? 5000 : 25000);
        for (const int64_t most : {int64_t{5}, int64_t{200}, length + 500}) {
          TopKTrial trial = {
              Patterned(static_cast<Pattern>(pattern), dtype, {length}, random),
              std::min(random.Between(1, most), length), 0};
          trial.largest = random.OneIn(2);
          trial.input_layout = LayoutKind::kMisaligned;
          trial.seed = random.Bits();
          EXPECT_EQ(Verify(trial), "topk/search");
        }
      }
    }
  }
}

TEST(TopKTest, PodiumsTakeEveryDTypeInRoundsAndPieces) {
  Random random(Seed());
  for (const DType dtype : kKeyedDTypes) {
    for (const int64_t k : {1, 4, 5, 8, 9, 17}) {
      EXPECT_EQ(Verify(DrawTopK(dtype, {50, 35}, k, 0, random)),
                "topk/podiums");
      EXPECT_EQ(Verify(DrawTopK(dtype, {35, 33}, k, 1, random)),
                "topk/staged_podiums");
    }
  }
  // The last tile is narrower than a kernel takes.
  EXPECT_EQ(Verify(DrawTopK(DType::kFloat32, {40, 769}, 9, 0, random)),
            "topk/podiums");
  // Rows that outgrow the staging, and lanes from two loops.
  EXPECT_EQ(Verify(DrawTopK(DType::kFloat32, {32, 260}, 9, 1, random)),
            "topk/staged_podiums");
  EXPECT_EQ(Verify(DrawTopK(DType::kInt16, {50, 20, 3}, 5, 1, random)),
            "topk/staged_podiums");
}

TEST(TopKTest, IsRightOnBothSidesOfTheChoiceOfStrategy) {
  Random random(Seed());
  const auto strategy = [](const Dims& shape, int64_t k, int axis) {
    const TensorSpec input(DType::kFloat32, shape);
    const TensorSpec values(DType::kFloat32,
                            *InferTopKShape(input.shape(), k, axis));
    return internal::OutlineOf(*PlanTopK(input, k, axis, &values, nullptr))
        .strategy;
  };
  std::set<std::string> seen;
  // The choice depends on the instruction set, and Verify reports the last's.
  internal::ForceIsa(IsasUnderTest().back());
  for (const int axis : {0, 1}) {
    const Dims shape = axis == 0 ? Dims{600, 32} : Dims{32, 600};
    int64_t k = 1;
    while (k < 599 && strategy(shape, k + 1, axis) == strategy(shape, 1, axis))
      ++k;
    for (const int64_t each : {k, k + 1})
      seen.insert(Verify(DrawTopK(DType::kFloat32, shape, each, axis, random)));
  }
  EXPECT_EQ(seen.size(), std::size(internal::kTopKStrategies));
}

// Each is large enough for several workers.
TEST(TopKTest, WorkersShareTilesAndLongLines) {
  struct Case {
    DType dtype;
    Dims shape;
    int64_t k;
    int axis;
    LayoutKind layout;
    const char* strategy;
  };
  const Case cases[] = {
      {DType::kFloat32, {200003}, 50, 0, LayoutKind::kDense, "topk/search"},
      {DType::kFloat64, {70001}, 127, 0, LayoutKind::kDense, "topk/search"},
      {DType::kFloat64, {70001}, 128, 0, LayoutKind::kDense, "topk/search"},
      {DType::kInt64, {70001}, 70001, 0, LayoutKind::kDense, "topk/search"},
      {DType::kFloat64, {100001}, 40000, 0, LayoutKind::kPadded, nullptr},
      {DType::kFloat64, {24, 3001}, 100, 1, LayoutKind::kDense, "topk/search"},
      {DType::kFloat64,
       {25001, 3},
       70,
       0,
       LayoutKind::kDense,
       "topk/staged_search"},
      {DType::kInt64,
       {2, 1000, 37},
       500,
       1,
       LayoutKind::kDense,
       "topk/staged_search"},
      {DType::kInt64, {300, 250}, 3, 0, LayoutKind::kDense, "topk/podiums"},
      {DType::kFloat64,
       {2100, 33},
       8,
       1,
       LayoutKind::kDense,
       "topk/staged_podiums"}};
  Random random(Seed());
  for (const Case& each : cases) {
    for (const Pattern pattern :
         {Pattern::kBell, Pattern::kFewValues, Pattern::kRising}) {
      if (pattern == Pattern::kRising && each.k > 128) continue;
      TopKTrial trial = {Patterned(pattern, each.dtype, each.shape, random),
                         each.k, each.axis};
      trial.input_layout = each.layout;
      const std::string strategy = Verify(trial);
      if (each.strategy != nullptr) {
        EXPECT_EQ(strategy, each.strategy);
      }
    }
  }
}

TEST(TopKTest, InfersConcreteAndSymbolicShapes) {
  static_assert(*InferTopKShape(Shape{8, 32000}, 40) == Shape{8, 40});
  static_assert(*InferTopKShape(Shape{8, 3}, 0, -2) == Shape{0, 3});
  EXPECT_EQ(*InferTopKShape(SymbolicShape{"B", "V"}, 40),
            (SymbolicShape{"B", 40}));
  EXPECT_EQ(*InferTopKShape(SymbolicShape{"B", 9}, "K"),
            (SymbolicShape{"B", "K"}));
  EXPECT_EQ(
      InferTopKShape(SymbolicShape{"B", 9}, 10).status().message(),
      "TopK: k is 10, but must be in [0, 9] for axis -1 of input shape [B, 9]");
}

TEST(TopKTest, RefusesBadArgumentsAndWritesNothing) {
  float x[6] = {1, 2, 3, 4, 5, 6}, y[4] = {};
  int64_t at[4] = {};
  const TensorView input(x, {2, 3});
  const MutableTensorView values(y, {2, 2}), indices(at, {2, 2});
  const auto expect = [&](const Status& status, const std::string& text) {
    EXPECT_EQ(status.code(), StatusCode::kInvalidArgument);
    EXPECT_EQ(status.message(), "TopK: " + text);
    EXPECT_EQ(y[0] + y[3] + at[0] + at[3], 0);
  };
  expect(TopK(input, 4, -1, values, indices),
         "k is 4, but must be in [0, 3] for axis -1 of input shape [2, 3]");
  expect(TopK(input, -1, 0, values, indices),
         "k is -1, but must be in [0, 2] for axis 0 of input shape [2, 3]");
  expect(TopK(input, 2, 2, values, indices),
         "axis is 2, but must be in [-2, 1] for input shape [2, 3]");
  expect(TopK({x, {}}, 1, 0, values, indices),
         "axis is 0, but input shape [] has no axes");
  expect(TopK(input, 1, 1, values, indices),
         "values shape is [2, 2], but must be [2, 1]");
  expect(TopK(input, 2, 1, nullptr, nullptr),
         "values and indices are both null, but at least one must be given");
  expect(TopK(input, 2, 1, indices, indices),
         "values dtype is int64, but must be the input's dtype, float32");
  expect(TopK(input, 2, 1, values, values),
         "indices dtype is float32, but must be int32 or int64");
  expect(
      TopK({x, DType::kComplex64, {3}}, 2, 0, values, indices),
      "input dtype is complex64, but must be bool, an integer or a float type");
  expect(TopK(input, 2, 1, {x, {2, 2}}, indices),
         "values overlaps input, but their byte ranges must be apart");
  // With 32-bit addresses, no input is long enough for the rest.
  if (sizeof(void*) < 8) return;
  expect(TopK({x, {int64_t{1} << 32}, {0}}, 2, 0, {y, {2}},
              {at, DType::kInt32, {2}}),
         "indices dtype is int32, but must be int64 for 4294967296 positions");
  constexpr int64_t kVast = int64_t{1} << 56;
  const TensorSpec vast(DType::kInt8, {kVast});
  expect(PlanTopK(vast, kVast, 0, &vast, nullptr).status(),
         "k is 72057594037927936, but must be at most 2^40");
}

}  // namespace
}  // namespace axial::test
