// Plans as plain data. No kernel runs here.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "axial/ops/plan/copy.h"
#include "axial/ops/plan/nest.h"
#include "axial/ops/plan/reduce.h"
#include "axial/ops/plan/scan.h"
#include "axial/ops/plan/self_overlap.h"
#include "axial/ops/plan/tiling.h"
#include "axial/runtime/platform/cpu.h"
#include "axial/tests/support/random.h"

namespace axial::internal {
namespace {

using test::Random;
using test::Seed;
using Ints = std::vector<int64_t>;
using Names = std::vector<std::string_view>;
using Triples = std::vector<std::array<int64_t, 3>>;

constexpr DType kF32 = DType::kFloat32;

// Each loop's extent, input stride and output stride.
template <int N>
Triples LoopsOf(const Nest<N>& nest) {
  Triples loops;
  for (const Loop<N>& loop : nest) {
    loops.push_back({loop.extent, loop.stride[kInput], loop.stride[kOutput]});
  }
  return loops;
}

// The offsets that `loops` visit, in order, with the first running fastest.
template <typename Loops>
Triples Walk(const Loops& loops, const Offsets<3>& origin = {}) {
  Triples visits = {{origin[kInput], origin[kOutput], origin[kIndices]}};
  for (const Loop<3>& loop : loops) {
    const size_t inner = visits.size();
    for (size_t i = 0; i < inner * (loop.extent - 1); ++i) {
      visits.push_back({visits[i][0] + loop.stride[kInput],
                        visits[i][1] + loop.stride[kOutput],
                        visits[i][2] + loop.stride[kIndices]});
    }
  }
  return visits;
}

Triples Sorted(Triples visits) {
  std::sort(visits.begin(), visits.end());
  return visits;
}

// Often a loop continues the one before, in some operands or in all.
std::vector<Loop<3>> AnyLoops(Random& random) {
  std::vector<Loop<3>> loops(random.Below(7));
  Offsets<3> next = {1, 1, 1};
  for (Loop<3>& loop : loops) {
    loop = {random.Between(1, 4), next};
    for (const int operand : {kInput, kOutput, kIndices}) {
      if (random.OneIn(4)) loop.stride[operand] = random.Between(-9, 9);
    }
    next = loop.stride * loop.extent;
  }
  return loops;
}

Nest<3> NestOf(const std::vector<Loop<3>>& loops) {
  Nest<3> nest;
  for (const Loop<3>& loop : loops) nest.Add(loop);
  return nest;
}

TEST(NestTest, DropsExtentsOfOneAndMergesWhatEveryOperandAllows) {
  EXPECT_EQ(LoopsOf(NestOf({{3, {4, 8, 0}}, {1, {7, 7, 0}}, {5, {12, 24, 0}}})),
            (Triples{{15, 4, 8}}));
  EXPECT_EQ(LoopsOf(NestOf({{3, {-4, 0, 0}}, {5, {-12, 0, 0}}})),
            (Triples{{15, -4, 0}}));
  EXPECT_EQ(NestOf({{3, {4, 8, 0}}, {5, {12, 32, 0}}}).rank(), 2);
  EXPECT_EQ(NestOf({{3, {4, 4, 8}}, {5, {12, 12, 32}}}).rank(), 2);
  EXPECT_EQ(NestOf({{1, {4, 4, 0}}}).rank(), 0);
}

TEST(NestTest, MergingKeepsTheOrderOfTheElements) {
  Random random(Seed());
  for (int i = 0; i < 300; ++i) {
    const std::vector<Loop<3>> loops = AnyLoops(random);
    const Nest<3> nest = NestOf(loops);
    Triples visits;
    for (int64_t position = 0; position < nest.Count(); ++position) {
      const Offsets<3> at = nest.OffsetOf(position);
      visits.push_back({at[kInput], at[kOutput], at[kIndices]});
    }
    ASSERT_EQ(visits, Walk(loops)) << "case " << i << ", seed " << Seed();
  }
}

TEST(NestTest, FollowingMemoryKeepsTheElementsAndSortsTheStrides) {
  Random random(Seed());
  for (int i = 0; i < 300; ++i) {
    SCOPED_TRACE(testing::Message() << "case " << i << ", seed " << Seed());
    const std::vector<Loop<3>> loops = AnyLoops(random);
    Nest<3> nest = NestOf(loops);
    Offsets<3> origin = {};
    nest.FollowMemory(kInput, origin);
    ASSERT_EQ(Sorted(Walk(nest, origin)), Sorted(Walk(loops)));
    Ints strides;
    for (const Loop<3>& loop : nest) {
      ASSERT_GE(loop.stride[kInput], 0);
      strides.push_back(loop.stride[kInput] > 0 ? loop.stride[kInput]
                                                : INT64_MAX);
    }
    ASSERT_TRUE(std::is_sorted(strides.begin(), strides.end()));
  }
}

TEST(TilingTest, AnySharesOfTheTilesCoverEachElementOnce) {
  Random random(Seed());
  for (int i = 0; i < 300; ++i) {
    SCOPED_TRACE(testing::Message() << "case " << i << ", seed " << Seed());
    std::vector<Loop<3>> loops = AnyLoops(random);
    if (!loops.empty() && loops.size() < 4) loops[0].extent += random.Below(70);
    const Nest<3> nest = NestOf(loops);
    Quad sizes = {};
    for (int d = 0; d < kTileRank; ++d) {
      sizes[d] = random.Between(1, nest[d].extent);
    }
    Tiling tiling(nest, sizes);
    if (random.OneIn(2)) {
      const int64_t least = random.OneIn(2) ? 1 : 16;
      tiling.Refine(random.Between(1, 40), {least, 1, 1, 1});
    }
    Triples visits;
    const auto visit = [&](const Tile<3>& tile) {
      std::vector<Loop<3>> inside;
      for (int d = 0; d < kTileRank; ++d) {
        ASSERT_GE(tile.extents[d], 1);
        ASSERT_LE(tile.extents[d], sizes[d]);
        inside.push_back({tile.extents[d], nest[d].stride});
      }
      for (const auto& at : Walk(inside, tile.origin)) visits.push_back(at);
    };
    const int64_t shares = random.Between(1, 7);
    for (int64_t share = 0; share < shares; ++share) {
      tiling.ForEach(ShareStart(tiling.Count(), shares, share),
                     ShareStart(tiling.Count(), shares, share + 1), visit);
    }
    ASSERT_EQ(Sorted(visits), Sorted(Walk(loops)));
  }
}

TEST(TilingTest, AnEvenSizeIsWithinTheLimitAndTheExtent) {
  for (int64_t extent = 1; extent < 700; ++extent) {
    for (int64_t limit = 1; limit < 300; ++limit) {
      const int64_t size = EvenSize(extent, limit);
      ASSERT_TRUE(size >= 1 && size <= std::min(extent, limit))
          << size << " for extent " << extent << " and limit " << limit;
    }
  }
  EXPECT_EQ(EvenSize(1025, 1024), 576);
}

TEST(SelfOverlapTest, AgreesWithListingTheAddresses) {
  Random random(Seed());
  int apart = 0;
  constexpr int kCases = 3000;
  for (int i = 0; i < kCases; ++i) {
    Ints shape;
    Ints strides;
    std::vector<Loop<3>> loops(random.Between(1, 4));
    for (Loop<3>& loop : loops) {
      shape.push_back(random.Between(1, 5));
      strides.push_back(random.Between(-24, 24));
      loop = {shape.back(), {strides.back(), 0, 0}};
    }
    const Triples addresses = Sorted(Walk(loops));
    const bool overlaps =
        std::adjacent_find(addresses.begin(), addresses.end()) !=
        addresses.end();
    ASSERT_EQ(SelfOverlapSearch({kF32, shape, strides}).MayOverlap(), overlaps)
        << testing::PrintToString(shape) << " with strides "
        << testing::PrintToString(strides) << ", seed " << Seed();
    apart += !overlaps;
  }
  EXPECT_GT(apart, kCases / 10);
  EXPECT_LT(apart, kCases - kCases / 10);
}

TEST(SelfOverlapTest, NestedStridesPassAtAnySize) {
  EXPECT_FALSE(SelfOverlapSearch({kF32, Ints(32, 3)}).MayOverlap());
  EXPECT_FALSE(SelfOverlapSearch({kF32, {1 << 30, 1 << 20}, {-3, 7LL << 30}})
                   .MayOverlap());
}

TEST(SelfOverlapTest, AHardCaseEndsInARefusal) {
  // No steps cancel, but showing that would take about 3^32 of them.
  Ints strides;
  for (int i = 0; i < 32; ++i) strides.push_back((1LL << 40) + (1LL << i));
  EXPECT_TRUE(SelfOverlapSearch({kF32, Ints(32, 2), strides}).MayOverlap());
}

TEST(PlanTest, AScanIsOuterByAxisByInnerAtAnyRank) {
  const TensorSpec spec(kF32, {2, 3, 1, 50, 7, 11});
  ScanPlan plan;
  ASSERT_TRUE(
      PrepareScan(ScanKind::kSum, spec, 3, spec, nullptr, {}, plan).ok());
  EXPECT_EQ(LoopsOf(plan.along), (Triples{{50, 308, 308}}));
  EXPECT_EQ(LoopsOf(plan.across), (Triples{{77, 4, 4}, {6, 15400, 15400}}));
  EXPECT_EQ(plan.form, Form::kColumns);
  EXPECT_EQ(plan.strategy, "scan/columns");
}

TEST(PlanTest, AdjacentReducedAxesAreOneRow) {
  ReducePlan plan;
  ASSERT_TRUE(PrepareReduce(ReduceKind::kSum, {kF32, {2, 3, 40, 50}}, {2, 3},
                            {kF32, {2, 3}}, KeepDims::kNo, plan)
                  .ok());
  EXPECT_EQ(LoopsOf(plan.along), (Triples{{2000, 4, 0}}));
  EXPECT_EQ(LoopsOf(plan.across), (Triples{{6, 8000, 4}}));
  EXPECT_EQ(plan.form, Form::kRows);
}

TEST(PlanTest, AxesThatATransposeKeepsTogetherMerge) {
  CopyPlan plan;
  ASSERT_TRUE(PrepareTranspose({kF32, {40, 50, 3}}, {2, 0, 1},
                               {kF32, {3, 40, 50}}, Conjugate::kNo, plan)
                  .ok());
  EXPECT_EQ(LoopsOf(plan.tiles.nest), (Triples{{2000, 12, 4}, {3, 4, 8000}}));
}

// Each row of the CPU table, whatever this machine is.
TEST(PlanTest, StrategiesFollowTheMemorySystem) {
  const auto strategies = [](MemorySystem system, int64_t batch) {
    ForceMemory(&kMemorySystems[static_cast<int>(system)]);
    const TensorSpec columns(kF32, {batch, 512, 256});
    ScanPlan scan;
    CopyPlan copy;
    EXPECT_TRUE(
        PrepareScan(ScanKind::kSum, columns, 1, columns, nullptr, {}, scan)
            .ok());
    EXPECT_TRUE(PrepareTranspose({kF32, {batch * 128, 32, 32}}, {0, 2, 1},
                                 {kF32, {batch * 128, 32, 32}}, Conjugate::kNo,
                                 copy)
                    .ok());
    ForceMemory(nullptr);
    return Names{scan.strategy, scan.strategy_in_place, copy.strategy};
  };
  EXPECT_EQ(strategies(MemorySystem::kAmd, 7),
            (Names{"scan/columns", "scan/columns", "copy/tiles"}));
  EXPECT_EQ(
      strategies(MemorySystem::kAmd, 31),
      (Names{"scan/columns_in_order", "scan/columns_in_order", "copy/tiles"}));
  EXPECT_EQ(strategies(MemorySystem::kAmd, 32),
            (Names{"scan/columns_in_order", "scan/columns_in_order",
                   "copy/streamed_matrices"}));
  for (const auto system :
       {MemorySystem::kAmdWithAvx512, MemorySystem::kIntel}) {
    EXPECT_EQ(strategies(system, 32),
              (Names{"scan/streamed_columns", "scan/columns_in_order",
                     "copy/streamed_matrices"}));
  }
  EXPECT_EQ(strategies(MemorySystem::kOther, 32),
            (Names{"scan/columns_in_order", "scan/columns_in_order",
                   "copy/fetched_matrices"}));
}

TEST(PlanTest, WorkIsSizedByWhatIsWrittenToo) {
  CopyPlan plan;
  ASSERT_TRUE(PrepareCast({DType::kInt8, {1 << 17}},
                          {DType::kFloat64, {1 << 17}}, {}, plan)
                  .ok());
  EXPECT_EQ(plan.UsefulWorkers(), 4);
}

// What fixes the order of a float sum's operations.
TEST(PlanTest, HowALineIsCutDoesNotDependOnTheBatch) {
  const auto cut = [](int64_t batch, int64_t length, int64_t inner) {
    ReducePlan plan;
    EXPECT_TRUE(PrepareReduce(ReduceKind::kSum, {kF32, {batch, length, inner}},
                              {1}, {kF32, {batch, inner}}, KeepDims::kNo, plan)
                    .ok());
    return Ints{static_cast<int64_t>(plan.form), plan.cut.segment,
                plan.cut.segments, plan.cut.spans};
  };
  for (const int64_t length : {2, 15, 16, 17, 200, 5000, 1 << 22}) {
    for (const int64_t inner : {1, 3, 8, 1000}) {
      for (const int64_t batch : {2, 17, 100000}) {
        if (sizeof(void*) < 8 && batch * length * inner >= 1 << 29) continue;
        EXPECT_EQ(cut(batch, length, inner), cut(1, length, inner))
            << batch << " x " << length << " x " << inner;
      }
    }
  }
}

}  // namespace
}  // namespace axial::internal
