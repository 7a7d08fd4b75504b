// Every strategy, on both sides of its thresholds, against the oracle.
#include <gtest/gtest.h>

#include <cstdint>
#include <string>

#include "axial/tests/normalize/expect.h"

namespace axial::test {
namespace {

struct Lines {
  Dims shape, axes;
  const char* strategy;
};

// The strategies are those of a dense float32 Variance.
const Lines kLines[] = {{{37, 15}, {1}, "turned_columns"},
                        {{37, 16}, {1}, "rows"},
                        {{1100, 7}, {1}, "turned_columns"},
                        {{300, 63}, {1}, "rows"},
                        {{19, 128}, {1}, "rows"},
                        {{19, 129}, {1}, "rows"},
                        {{21, 32}, {1}, "rows"},
                        {{5, 1024}, {1}, "rows"},
                        {{5, 1025}, {1}, "rows"},
                        {{70, 257}, {1}, "rows"},
                        {{3, 2063}, {1}, "rows"},
                        {{3, 2064}, {1}, "rows"},
                        {{1, 32768}, {1}, "rows"},
                        {{1, 32769}, {1}, "rows"},
                        {{1, 32784}, {1}, "long_rows"},
                        {{70001}, {0}, "long_rows"},
                        {{5, 3, 64}, {0, 2}, "rows"},
                        {{5, 3, 63}, {0, 2}, "grouped_columns"},
                        {{1100, 3, 4}, {0, 2}, "grouped_columns"},
                        {{9001, 4}, {0}, "gathered_rows"},
                        {{9001, 5}, {0}, "long_columns"},
                        {{2, 70, 17}, {1}, "columns"},
                        {{1100, 63}, {0}, "long_columns"},
                        {{2, 21, 3}, {1}, "columns"},
                        {{2, 21, 67}, {1}, "columns"},
                        {{3, 5, 16}, {1}, "columns"},
                        {{33, 300}, {0}, "columns"},
                        {{1030, 40}, {0}, "long_columns"},
                        {{4, 0}, {1}, "undefined"},
                        {{6, 5}, {}, "columns"}};

TEST(NormalizeSweepTest, EachShapeTakesItsStrategy) {
  for (const Lines& lines : kLines) {
    NormalizeTrial trial = {{Normalization::kVariance,
                             {DType::kFloat32, lines.shape, {1, 2, 4}},
                             lines.axes}};
    EXPECT_EQ(Verify(trial).strategy,
              std::string("normalize/") + lines.strategy)
        << ToString(lines.shape);
  }
}

TEST(NormalizeSweepTest, EachOpInEachStrategy) {
  for (const uint64_t seed : Seeds()) {
    SCOPED_TRACE(testing::Message() << "AXIAL_TEST_SEED=" << seed);
    Random random(seed);
    for (const Lines& lines : kLines) {
      for (int i = 0; i < kNormalizations; ++i) {
        const auto op = static_cast<Normalization>(i);
        if (op == Normalization::kGroup) continue;
        for (const DType dtype :
             {DType::kFloat32, kFloatDTypes[1 + random.Below(3)]})
          Verify(DrawNormalize(op, dtype, lines.shape, lines.axes, random));
      }
    }
  }
}

// The fused kernels, and the separate steps that take their place in place.
TEST(NormalizeSweepTest, WholeRowsGiveTheBitsOfTheSteps) {
  Random random(Seed());
  SCOPED_TRACE(testing::Message() << "AXIAL_TEST_SEED=" << Seed());
  for (const Dims& shape : {Dims{35, 16},
                            {17, 31},
                            {16, 33},
                            {19, 128},
                            {7, 129},
                            {3, 100},
                            {5, 1024},
                            {5, 2063}}) {
    for (const Normalization op :
         {Normalization::kSoftmax, Normalization::kLogSoftmax,
          Normalization::kLayer, Normalization::kRms}) {
      for (const DType dtype :
           {DType::kFloat32, DType::kFloat16, DType::kBFloat16}) {
        NormalizeTrial trial = {
            {op, DrawNormalize(op, dtype, shape, {1}, random).call.input, {1}}};
        for (auto* parameter : {&trial.call.scale, &trial.call.bias}) {
          if (IsSoftmax(op) || random.OneIn(3)) continue;
          *parameter = Tensor(
              dtype, random.OneIn(2) ? Dims{shape[1]} : Dims{shape[0], 1},
              {0.75, -2, 3});
        }
        const NormalizeOutcome fused = Verify(trial);
        EXPECT_EQ(fused.strategy, "normalize/whole_rows");
        trial.in_place = true;
        EXPECT_EQ(Verify(trial).output, fused.output);
      }
    }
  }
}

TEST(NormalizeSweepTest, LongRowsKeepTheirExponentials) {
  Random random(Seed());
  for (const DType dtype : {DType::kFloat32, DType::kFloat64}) {
    const Tensor x =
        DrawNormalize(Normalization::kSoftmax, dtype, {2, 4100}, {1}, random)
            .call.input;
    NormalizeTrial trial = {{Normalization::kSoftmax, x, {1}}};
    const Tensor apart = Verify(trial).output;
    trial.in_place = true;
    EXPECT_EQ(Verify(trial).output, apart) << "AXIAL_TEST_SEED=" << Seed();
  }
}

TEST(NormalizeSweepTest, GroupsWithChannelsFirstAndLast) {
  const Dims shapes[] = {{2, 8, 3},     {2, 24, 9, 8}, {1, 6, 4100},
                         {1, 1100, 24}, {2, 9, 512},   {40, 12},
                         {2, 4, 0}};
  for (const uint64_t seed : Seeds()) {
    SCOPED_TRACE(testing::Message() << "AXIAL_TEST_SEED=" << seed);
    Random random(seed);
    for (const Dims& shape : shapes) {
      for (const int64_t axis :
           {int64_t{1}, static_cast<int64_t>(shape.size()) - 1}) {
        for (const DType dtype : kFloatDTypes)
          Verify(DrawNormalize(Normalization::kGroup, dtype, shape, {axis},
                               random));
      }
    }
  }
}

TEST(NormalizeSweepTest, AnyShapeAndLayout) {
  for (const uint64_t seed : Seeds()) {
    SCOPED_TRACE(testing::Message() << "AXIAL_TEST_SEED=" << seed);
    Random random(seed);
    for (int i = 0; i < 600; ++i)
      Verify(DrawAnyNormalize(i % 30 == 0 ? 60000 : 2000, random));
  }
}

// So a model's results do not change with its batch.
TEST(NormalizeSweepTest, ALineIgnoresItsNeighbours) {
  Random random(Seed());
  for (const int64_t length : {7, 33, 768, 5000}) {
    for (const Normalization op :
         {Normalization::kSoftmax, Normalization::kLayer,
          Normalization::kRms}) {
      const Tensor batch =
          DrawNormalize(op, DType::kFloat32, {21, length}, {1}, random)
              .call.input;
      const Tensor all = Verify({{op, batch, {1}}}).output;
      Tensor alone(DType::kFloat32, {1, length}), among = alone;
      for (int64_t i = 0; i < length; ++i) {
        alone.SetBits(i, batch.Bits(20 * length + i));
        among.SetBits(i, all.Bits(20 * length + i));
      }
      EXPECT_EQ(Verify({{op, alone, {1}}}).output, among)
          << "AXIAL_TEST_SEED=" << Seed();
    }
  }
}

}  // namespace
}  // namespace axial::test
