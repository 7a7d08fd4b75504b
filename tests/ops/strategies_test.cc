// The shapes on each side of a strategy's threshold. The tests that run these
// strategies use the same kinds of shape.
#include <gtest/gtest.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "axial/ops/plan/arg.h"
#include "axial/ops/plan/copy.h"
#include "axial/ops/plan/reduce.h"
#include "axial/runtime/platform/cpu.h"

namespace axial::internal {
namespace {

using Ints = std::vector<int64_t>;

constexpr DType kF32 = DType::kFloat32;
constexpr DType kBool = DType::kBool;

class StrategiesTest : public testing::Test {
 protected:
  StrategiesTest() { Use(MemorySystem::kAmd); }
  ~StrategiesTest() override { ForceMemory(nullptr); }

  static void Use(MemorySystem system) {
    ForceMemory(&kMemorySystems[static_cast<int>(system)]);
  }
};

ReducePlan ReduceMatrix(ReduceKind kind, DType input, const Ints& shape,
                        int axis, DType output) {
  ReducePlan plan;
  EXPECT_TRUE(PrepareReduce(kind, {input, shape}, {axis},
                            {output, {shape[1 - axis]}}, KeepDims::kNo, plan)
                  .ok());
  return plan;
}

ArgPlan SearchMatrix(DType input, const Ints& shape, int axis,
                     Ties ties = Ties::kFirst) {
  ArgOptions options;
  options.ties = ties;
  ArgPlan plan;
  EXPECT_TRUE(PrepareArg(ArgKind::kMax, {input, shape}, axis,
                         {DType::kInt64, {shape[1 - axis]}}, options, plan)
                  .ok());
  return plan;
}

std::string_view Reversal(const Ints& shape) {
  Ints order;
  for (auto i = static_cast<int64_t>(shape.size()); i-- > 0;)
    order.push_back(i);
  const Ints reversed(shape.rbegin(), shape.rend());
  CopyPlan plan;
  EXPECT_TRUE(PrepareTranspose({kF32, shape}, order, {kF32, reversed},
                               Conjugate::kNo, plan)
                  .ok());
  return plan.strategy;
}

std::string_view CastOfTransposed(int64_t rows, int64_t columns) {
  CopyPlan plan;
  EXPECT_TRUE(PrepareCast({kF32, {rows, columns}, {1, rows}},
                          {DType::kFloat64, {rows, columns}}, {}, plan)
                  .ok());
  return plan.strategy;
}

TEST_F(StrategiesTest, BytesAreSummedInNarrowLanes) {
  const auto sum = [](DType input) {
    return ReduceMatrix(ReduceKind::kSum, input, {3, 300}, 1, kF32).strategy;
  };
  EXPECT_EQ(sum(kBool), "reduce/byte_sums");
  EXPECT_EQ(sum(DType::kInt8), "reduce/byte_sums");
  EXPECT_EQ(sum(DType::kInt16), "reduce/staged_rows");
}

TEST_F(StrategiesTest, LongRowsOfBoolsAreProbed) {
  const auto any = [](int64_t length) {
    return ReduceMatrix(ReduceKind::kAny, kBool, {3, length}, 1, kBool)
        .strategy;
  };
  EXPECT_EQ(any(1023), "reduce/rows");
  EXPECT_EQ(any(1024), "reduce/probed_rows");
  EXPECT_EQ(SearchMatrix(kBool, {3, 1023}, 1).strategy, "arg/long_rows");
  EXPECT_EQ(SearchMatrix(kBool, {3, 1024}, 1).strategy, "arg/probed_rows");
  EXPECT_EQ(SearchMatrix(kBool, {3, 1024}, 1, Ties::kLast).strategy,
            "arg/long_rows");
}

TEST_F(StrategiesTest, LongWideColumnsAreSearchedInPasses) {
  EXPECT_EQ(SearchMatrix(kF32, {24, 65}, 0).strategy, "arg/columns");
  EXPECT_EQ(SearchMatrix(kF32, {25, 64}, 0).strategy, "arg/columns");
  EXPECT_EQ(SearchMatrix(kF32, {25, 65}, 0).strategy, "arg/wide_columns");
}

TEST_F(StrategiesTest, LongNarrowColumnsAreSpreadForASearch) {
  EXPECT_EQ(SearchMatrix(kF32, {511, 3}, 0).strategy, "arg/staged_rows");
  EXPECT_EQ(SearchMatrix(kF32, {512, 3}, 0).strategy, "arg/spread_columns");
  EXPECT_EQ(SearchMatrix(kF32, {512, 31}, 0).strategy, "arg/spread_columns");
  EXPECT_EQ(SearchMatrix(kF32, {512, 32}, 0).strategy, "arg/columns");
}

TEST_F(StrategiesTest, OneSegmentIsOneCall) {
  const auto sum = [](const Ints& shape, int axis) {
    return ReduceMatrix(ReduceKind::kSum, kF32, shape, axis, kF32).is_one_call;
  };
  EXPECT_FALSE(sum({3, 15}, 1));
  EXPECT_TRUE(sum({3, 16}, 1));
  EXPECT_TRUE(sum({3, 1039}, 1));
  EXPECT_FALSE(sum({3, 1040}, 1));
  EXPECT_TRUE(sum({128, 20}, 0));
  EXPECT_FALSE(sum({129, 20}, 0));
}

TEST_F(StrategiesTest, TransposesFromMainMemoryAreStreamedInBoxes) {
  EXPECT_EQ(Reversal({2000, 2097}), "copy/tiles");
  EXPECT_EQ(Reversal({2000, 2098}), "copy/streamed_boxes");
  EXPECT_EQ(Reversal({1 << 21, 4}), "copy/tiles");
  EXPECT_EQ(Reversal({1 << 21, 5}), "copy/streamed_boxes");
  Use(MemorySystem::kIntel);
  EXPECT_EQ(Reversal({2000, 2098}), "copy/streamed_boxes");
  Use(MemorySystem::kOther);
  EXPECT_EQ(Reversal({2000, 2098}), "copy/tiles");
}

TEST_F(StrategiesTest, TilesThatCrowdTheCacheBecomeBoxes) {
  EXPECT_EQ(Reversal({1024, 40}), "copy/tiles");
  EXPECT_EQ(Reversal({1022, 40}), "copy/cached_boxes");
  EXPECT_EQ(Reversal({1026, 40}), "copy/cached_boxes");
  EXPECT_EQ(Reversal({1027, 40}), "copy/tiles");
  EXPECT_EQ(Reversal(Ints(5, 8)), "copy/cached_boxes");
  EXPECT_EQ(Reversal(Ints(5, 9)), "copy/tiles");
}

TEST_F(StrategiesTest, CastsThatTransposeGoByBoxes) {
  EXPECT_EQ(CastOfTransposed(32, 64), "copy/cast");
  EXPECT_EQ(CastOfTransposed(33, 64), "copy/cast_boxes");
  EXPECT_EQ(CastOfTransposed(511, 1024), "copy/cast_boxes");
  EXPECT_EQ(CastOfTransposed(512, 1024), "copy/fetched_cast_boxes");
}

}  // namespace
}  // namespace axial::internal
