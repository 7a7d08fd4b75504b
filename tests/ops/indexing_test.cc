// The indexing ops against the oracle: at random, and on both sides of each
// threshold.
#include "axial/tests/support/indexing.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "axial/tests/support/parallel.h"
#include "axial/tests/support/settings.h"
#include "axial/tests/support/values.h"

namespace axial::test {
namespace {

using Op = IndexOp;
constexpr int64_t kMax = INT64_MAX;
constexpr int64_t kMin = INT64_MIN;
constexpr DType kByte = DType::kUInt8;
constexpr DType kFloat = DType::kFloat32;
constexpr DType kWords[] = {kByte, DType::kFloat16, kFloat, DType::kInt64};

// One fault spoils many trials, so a test reports only its first few.
IndexOutcome Verify(const IndexTrial& trial) {
  IndexOutcome outcome = Check(trial);
  const auto* test = testing::UnitTest::GetInstance()->current_test_info();
  if (!outcome.error.empty() && test->result()->total_part_count() < 3)
    ADD_FAILURE() << outcome.error;
  return outcome;
}

TEST(IndexingTest, AgreesWithTheOracle) {
  for (const uint64_t seed : Seeds()) {
    Random random(seed);
    for (int op = 0; op < kIndexOps; ++op) {
      for (int i = 0; i < 200; ++i)
        Verify(AnyIndexTrial(static_cast<Op>(op), i % 8 ? 300 : 3000, random));
    }
  }
}

// Each function verifies one dense call, and returns the strategy that it took.
class IndexingPathsTest : public testing::Test {
 protected:
  std::string Run(const IndexCall& call, DType dtype, const Dims& shape) {
    return Run(call, {RandomBits(dtype, shape, random_)});
  }
  std::string Gather(DType dtype, const Dims& shape, int64_t axis,
                     const Dims& indices, Op op = Op::kGather) {
    wide_ = !wide_;
    return Run({op, axis}, {RandomBits(dtype, shape, random_),
                            RandomIndices(wide_ ? DType::kInt64 : DType::kInt32,
                                          indices, shape[axis], random_)});
  }
  std::string Concat(DType dtype, int64_t rows, const Dims& widths) {
    Tensors parts;
    for (const int64_t width : widths)
      parts.push_back(RandomBits(dtype, {rows, width}, random_));
    return Run({Op::kConcat, 1}, parts);
  }

  // With this set, a call is also verified in mixed layouts.
  bool strided_too_ = false;

 private:
  std::string Run(const IndexCall& call, const Tensors& inputs) {
    if (strided_too_)
      Verify({call, inputs, LayoutKind::kMixed, LayoutKind::kMixed,
              random_.Bits()});
    return Verify({call, inputs}).strategy;
  }

  Random random_{Seed()};
  bool wide_ = false;
};

TEST_F(IndexingPathsTest, RunsOfEveryLength) {
  for (int64_t bytes = 1; bytes <= 580; ++bytes) {
    const bool is_word = bytes == 1 || bytes == 2 || bytes == 4 || bytes == 8;
    EXPECT_EQ(Gather(kByte, {5, bytes}, 0, {9}),
              is_word ? "gather/words" : "gather/runs");
    EXPECT_EQ(Run(SliceCall(1, 1, -2, 1), kByte, {5, bytes + 3}),
              bytes == 1 ? "move/spaced" : "move/runs");
  }
}

TEST_F(IndexingPathsTest, GatheredWords) {
  strided_too_ = true;
  for (const DType dtype : kWords) {
    for (const int64_t count :
         {1,  2,  3,  4,  5,  6,   7,   8,   9,   12,   13,  15,
          16, 17, 63, 64, 65, 127, 128, 129, 300, 4096, 4097}) {
      const char* const line =
          count < 128 ? "gather/words" : "gather/line_of_words";
      EXPECT_EQ(Gather(dtype, {50}, 0, {count}), line);
      EXPECT_EQ(Gather(dtype, {2, 9}, 1, {2, count}, Op::kGatherElements),
                line);
      EXPECT_EQ(Gather(dtype, {9, 11}, 1, {count}), "gather/words");
      if (count == 1) continue;
      EXPECT_EQ(Gather(dtype, {3, count}, 0, {2, count}, Op::kGatherElements),
                "gather/words");
    }
    Gather(dtype, {3000, 3}, 1, {3});
    Gather(dtype, {3000, 9}, 1, {3000, 3}, Op::kGatherElements);
    Gather(dtype, {300, 4, 3}, 1, {300, 2, 2}, Op::kGatherElements);
  }
}

TEST_F(IndexingPathsTest, RowsThatShareManyIndicesAreStacked) {
  const auto stacks = [&](DType dtype, int64_t rows, int64_t length,
                          int64_t count) {
    return Gather(dtype, {rows, length}, 1, {count}) == "gather/stacks";
  };
  for (const DType dtype : {kByte, DType::kFloat16, kFloat}) {
    const int64_t size = SizeOf(dtype);
    const int64_t least = 32 / size;
    const int64_t most = 4096 / size;
    for (const int64_t rows : {15, 16, 17, 19, 63, 64, 67, 68})
      EXPECT_EQ(stacks(dtype, rows, least + 3, least + 1), rows >= 16);
    EXPECT_TRUE(stacks(dtype, 16, least, least));
    EXPECT_FALSE(stacks(dtype, 16, least - 1, least));
    EXPECT_FALSE(stacks(dtype, 16, least, least - 1));
    EXPECT_TRUE(stacks(dtype, 16, most, 342));
    EXPECT_FALSE(stacks(dtype, 16, most, 341));
    EXPECT_FALSE(stacks(dtype, 16, most + 1, 400));
    EXPECT_TRUE(stacks(dtype, 16, least, 4096));
    EXPECT_FALSE(stacks(dtype, 16, least, 4097));
    // Long rows start their vectors at an aligned place.
    for (const int64_t bytes : {508, 512, 516, 528, 540, 544})
      EXPECT_TRUE(stacks(dtype, 21, bytes / size, bytes / size));
  }
  EXPECT_FALSE(stacks(DType::kInt64, 16, 40, 40));
  strided_too_ = true;
  EXPECT_EQ(Gather(kFloat, {3, 18, 40}, 2, {5, 7}), "gather/stacks");
  // Workers share these rows.
  EXPECT_TRUE(stacks(kFloat, 701, 300, 200));
  EXPECT_TRUE(stacks(kFloat, 33, 20, 4001));
}

TEST_F(IndexingPathsTest, ManyShortRunsAreClampedAsTheyAreGathered) {
  for (int64_t bytes = 3; bytes <= 33; ++bytes) {
    if (bytes == 4 || bytes == 8) continue;
    EXPECT_EQ(Gather(kByte, {9, bytes}, 0, {127}), "gather/runs");
    for (const int64_t count : {128, 129, 131}) {
      EXPECT_EQ(Gather(kByte, {2, 9, bytes}, 1, {count}),
                bytes <= 32 ? "gather/line_of_runs" : "gather/runs");
    }
  }
}

TEST_F(IndexingPathsTest, VeryLongRunsAreGatheredAsSlices) {
  EXPECT_EQ(Gather(DType::kComplex128, {2, 16384}, 0, {3}), "gather/runs");
  strided_too_ = true;
  EXPECT_EQ(Gather(DType::kComplex128, {2, 16385}, 0, {3}), "gather/slices");
  EXPECT_EQ(Gather(DType::kComplex128, {2, 65537}, 0, {1}), "gather/slices");
}

TEST_F(IndexingPathsTest, EverySecondToFourthWord) {
  for (const DType dtype : kWords) {
    for (int64_t step = 2; step <= 5; ++step) {
      for (const int64_t count :
           {7, 8, 9, 15, 16, 17, 31, 32, 33, 64, 65, 100}) {
        // The last element that is picked ends the tensor.
        EXPECT_EQ(Run(SliceCall(1, 0, kMax, step), dtype,
                      {2, (count - 1) * step + 1}),
                  count >= 8 && step < 5 ? "move/every_nth" : "move/spaced");
      }
    }
  }
  EXPECT_EQ(Run(SliceCall(0, 1, kMax, 2), kByte, {99, 4}), "move/every_nth");
}

TEST_F(IndexingPathsTest, PlanesIntoPixels) {
  for (const DType dtype : kWords) {
    for (size_t planes = 2; planes <= 5; ++planes) {
      for (const int64_t rows : {2, 7, 8, 15, 16, 17, 31, 32, 33, 100}) {
        EXPECT_EQ(Concat(dtype, rows, Dims(planes, 1)),
                  planes < 5 ? "parts/interleaved" : "parts/bands");
        Run({Op::kSplit, 1, Dims(planes, 1)}, dtype,
            {rows, static_cast<int64_t>(planes)});
      }
    }
  }
  EXPECT_EQ(Concat(kByte, 70, {2, 0, 2, 2}), "parts/interleaved");
  EXPECT_EQ(Concat(kByte, 70, {3, 3}), "parts/bands");
  EXPECT_EQ(Concat(kByte, 70, {2, 1, 1}), "parts/bands");
}

TEST_F(IndexingPathsTest, WordsAtOtherDistances) {
  strided_too_ = true;
  for (const DType dtype : kWords) {
    for (const int64_t step : {-5, -2, 5, 70}) {
      for (const int64_t count : {2, 3, 4, 5, 6, 7, 8, 9, 12, 13, 16, 17, 31}) {
        const IndexCall call = step > 0 ? SliceCall(1, 0, kMax, step)
                                        : SliceCall(1, -1, kMin, step);
        EXPECT_EQ(Run(call, dtype, {3, (count - 1) * std::abs(step) + 1}),
                  "move/spaced");
      }
    }
  }
}

TEST_F(IndexingPathsTest, LongRowsInReverse) {
  strided_too_ = true;
  for (const DType dtype : kWords) {
    const int64_t least = 512 / SizeOf(dtype);
    for (const int64_t count : {least - 1, least, least + 1, 33 * least}) {
      EXPECT_EQ(Run(SliceCall(1, -1, kMin, -1), dtype, {3, count}),
                count < least ? "copy/tiles" : "move/reversed");
    }
  }
}

TEST_F(IndexingPathsTest, ShortRowsInReverse) {
  strided_too_ = true;
  for (const DType dtype : kWords) {
    const int64_t line = 64 / SizeOf(dtype);
    for (int64_t count = 2; count <= line; ++count) {
      EXPECT_EQ(Run(SliceCall(1, -1, kMin, -1), dtype, {5, count}),
                count < line ? "move/reversed" : "copy/tiles");
    }
  }
}

TEST_F(IndexingPathsTest, OnlyShortRowsAreBanded) {
  strided_too_ = true;
  EXPECT_EQ(Concat(kFloat, 40, {500, 12}), "parts/rows");
  EXPECT_EQ(Concat(kFloat, 40, {500, 13}), "parts/in_turn");
  EXPECT_EQ(Concat(kFloat, 1, {12, 12}), "parts/in_turn");
  EXPECT_EQ(Concat(kFloat, 40, {0, 12}), "parts/in_turn");
}

TEST_F(IndexingPathsTest, TwoToFourRunsAreJoinedRowByRow) {
  EXPECT_EQ(Concat(kByte, 5, {60, 3}), "parts/bands");
  EXPECT_EQ(Concat(kByte, 5, {60, 3, 5, 7}), "parts/rows");
  EXPECT_EQ(Concat(kByte, 5, {60, 3, 5, 7, 9}), "parts/bands");
  EXPECT_EQ(Concat(kByte, 5, {1023, 1024}), "parts/rows");
  for (int64_t bytes = 1; bytes <= 200; ++bytes) {
    EXPECT_EQ(Concat(kByte, 3, {bytes, 63}), "parts/rows");
    EXPECT_EQ(Concat(kByte, 3, {33, 201 - bytes, 3, bytes}), "parts/rows");
    EXPECT_EQ(Run({Op::kSplit, 1, {201 - bytes, 8, bytes}}, kByte, {3, 209}),
              "parts/rows");
  }
}

TEST_F(IndexingPathsTest, NarrowBordersAndRunsAreWrittenRowByRow) {
  strided_too_ = true;
  const auto pad = [&](Border border, int64_t before, int64_t extent,
                       DType dtype = kFloat) {
    return Run({Op::kPad, 0, {1, before}, {1, 1}, border}, dtype, {3, extent});
  };
  for (const Border border :
       {Border::kEdge, Border::kReflect, Border::kSymmetric}) {
    EXPECT_EQ(pad(border, 16, 20), "pad/frames");
    EXPECT_EQ(pad(border, 17, 20), "pad/boxes");
    EXPECT_EQ(pad(border, 8, 10), "pad/frames");
    EXPECT_EQ(pad(border, 9, 10), "pad/boxes");
    EXPECT_EQ(pad(border, 1, 30, OpaqueDType(3)), "pad/rows");
    EXPECT_EQ(pad(border, 2, 30, OpaqueDType(3)), "pad/boxes");
  }
  for (const Border border : {Border::kConstant, Border::kWrap}) {
    EXPECT_EQ(pad(border, 2, 20), "pad/frames");
    EXPECT_EQ(pad(border, 3, 20), "pad/rows");
  }
  EXPECT_EQ(pad(Border::kWrap, 20, 20), "pad/rows");
  EXPECT_EQ(pad(Border::kWrap, 21, 20), "pad/boxes");
  EXPECT_EQ(pad(Border::kConstant, 64, 20), "pad/rows");
  EXPECT_EQ(pad(Border::kConstant, 65, 20), "pad/boxes");
  EXPECT_EQ(pad(Border::kConstant, 0, 14), "pad/boxes");
  EXPECT_EQ(pad(Border::kConstant, 0, 15), "pad/frames");
  EXPECT_EQ(pad(Border::kConstant, 0, 2046), "pad/frames");
  EXPECT_EQ(pad(Border::kConstant, -1, 2048), "pad/boxes");
  EXPECT_EQ(pad(Border::kConstant, 0, 2048), "pad/boxes");
}

TEST_F(IndexingPathsTest, BordersAsWideAsTheirRow) {
  for (int mode = 0; mode < 5; ++mode) {
    for (int64_t extent = 1; extent <= 19; ++extent) {
      for (int64_t width = 1; width <= 18; ++width) {
        for (const auto& [before, after] :
             {std::pair<int64_t, int64_t>{width, width},
              {width, 0},
              {0, width}}) {
          Run({Op::kPad, 0, {0, before}, {0, after}, static_cast<Border>(mode)},
              DType::kInt64, {2, extent});
        }
      }
    }
  }
}

TEST_F(IndexingPathsTest, FramesOfEveryMode) {
  for (int mode = 0; mode < 5; ++mode) {
    for (const DType dtype : kWords) {
      for (const int64_t bytes : {64, 128, 136, 1016, 1024}) {
        for (const auto& [before, after] :
             {std::pair{1, 1}, {0, 2}, {2, 0}, {-1, 1}, {2, -1}}) {
          EXPECT_EQ(Run({Op::kPad,
                         0,
                         {0, 1, before},
                         {0, 2, after},
                         static_cast<Border>(mode)},
                        dtype, {2, 3, bytes / SizeOf(dtype)}),
                    "pad/frames");
        }
      }
    }
  }
}

TEST_F(IndexingPathsTest, LongRuns) {
  EXPECT_EQ(Run(SliceCall(1, 1, kMax, 1), kFloat, {3, 2048}), "move/runs");
  EXPECT_EQ(Run(SliceCall(1, 1, kMax, 1), kFloat, {3, 2049}), "move/long_runs");
  EXPECT_EQ(Run({Op::kTile, 0, {2, 2}}, kFloat, {3, 2049}), "move/long_runs");
}

TEST_F(IndexingPathsTest, MirroredPixels) {
  for (const DType dtype : {kByte, DType::kFloat16, kFloat}) {
    for (const int64_t width : {31, 32, 33, 100}) {
      EXPECT_EQ(Run(SliceCall(1, -1, kMin, -1), dtype, {2, width, 3}),
                width >= 32 && dtype != kFloat ? "move/mirrored" : "move/runs");
    }
  }
  // Workers cut this row into tiles.
  EXPECT_EQ(Run(SliceCall(0, -1, kMin, -1), DType::kFloat16, {90001, 3}),
            "move/mirrored");
}

TEST_F(IndexingPathsTest, SwappedChannels) {
  const IndexCall swap = SliceCall(1, -1, kMin, -1);
  strided_too_ = true;
  for (const DType dtype : {kByte, DType::kFloat16, kFloat}) {
    for (const int64_t pixels : {31, 32, 33, 100}) {
      EXPECT_EQ(Run(swap, dtype, {pixels, 3}), pixels >= 32 && dtype != kFloat
                                                   ? "move/swapped"
                                                   : "move/reversed");
    }
  }
  EXPECT_EQ(Run(SliceCall(1, 2, kMin, -1), kByte, {40, 4}), "move/reversed");
  // A crop of an image, and one that workers share.
  EXPECT_EQ(Run({Op::kSlice, 0, {1, -1}, {40, kMin}, {}, {1, 2}, {1, -1}},
                kByte, {3, 50, 3}),
            "move/swapped");
  EXPECT_EQ(Run(swap, DType::kFloat16, {90001, 3}), "move/swapped");
}

TEST_F(IndexingPathsTest, LongLists) {
  for (const int64_t count : {8, 9, 16, 17, 300}) {
    Concat(kFloat, 5, Dims(count, 3));
    Run({Op::kSplit, 1, Dims(count, 3)}, kFloat, {5, 3 * count});
  }
  Concat(kFloat, 5, {0, 0, 0, 0, 0, 0, 0, 0, 2});
}

TEST_F(IndexingPathsTest, BordersOfEveryWidth) {
  for (int mode = 0; mode < 5; ++mode) {
    const auto border = static_cast<Border>(mode);
    for (const DType dtype : {kByte, kFloat, OpaqueDType(3)}) {
      for (const int64_t width : {1, 2, 3, 15, 16, 17, 64, 65, 86, 257}) {
        Run({Op::kPad, 0, {1, width}, {0, width + 1}, border}, dtype, {3, 70});
      }
    }
    // Borders that span several tiles, and more axes than a tile has.
    Run({Op::kPad, 0, {17000}, {900}, border}, DType::kComplex128, {700});
    Run({Op::kPad, 0, Dims(6, 1), Dims(6, 1), border}, kByte, Dims(6, 2));
    Run({Op::kPad, 0, {2, 3, 0}, {1, 4, 0}, border}, kByte, {60, 200, 3});
  }
}

TEST_F(IndexingPathsTest, SharedAmongWorkers) {
  constexpr DType kPair = DType::kComplex128;
  constexpr DType kWord = DType::kInt64;
  strided_too_ = true;
  Gather(kWord, {1000}, 0, {70001});
  Gather(kPair, {50, 33}, 0, {1201});
  Gather(kPair, {50}, 0, {40001});
  Gather(kWord, {7, 300}, 1, {7, 10001}, Op::kGatherElements);
  Gather(kWord, {300, 20}, 1, {300, 251}, Op::kGatherElements);
  Concat(kWord, 25001, {1, 1, 1});
  Concat(kPair, 1001, {3, 31});
  Concat(kPair, 1001, {3, 20, 1, 10});
  Concat(kPair, 3, {9001, 1, 3001});
  Run({Op::kSplit, 1, {3, 31}}, kPair, {1001, 34});
  Run({Op::kSplit, 0, {1, 900, 100}}, kPair, {1001, 34});
  Run(SliceCall(0, 0, kMax, 2), kWord, {140001});
  Run(SliceCall(0, 0, kMax, 5), kWord, {350001});
  Run(SliceCall(0, -1, kMin, -1), kWord, {70001});
  Run({Op::kPad, 0, {0, 3, 3}, {0, 3, 3}, Border::kReflect}, kWord,
      {19, 61, 63});
  Run(SliceCall(1, 2, 35, 1), kPair, {1101, 40});
  Run({Op::kTile, 0, {11, 3}}, kPair, {33, 35});
  Run({Op::kPad, 0, {0, 1, 1}, {0, 1, 1}}, kPair, {9, 61, 63});
  Run({Op::kPad, 0, {0, 3, 3}, {0, 3, 3}, Border::kReflect}, kPair,
      {9, 61, 63});
}

// The settings' other memory systems stream such runs instead.
TEST(IndexingTest, LongRunsOfALargeCallAreFetchedWhereThatPays) {
  Random random(Seed());
  const auto strategy = [&](const IndexCall& call, int64_t rows,
                            internal::MemorySystem system) {
    const IndexTrial trial = {call, {RandomBits(kFloat, {rows, 2049}, random)}};
    const Tensors expected = IndexOracle(trial.call, trial.inputs);
    std::string name;
    for (const Isa isa : IsasUnderTest()) {
      const Adoption adoption({isa}, 0);
      internal::ForceMemory(
          &internal::kMemorySystems[static_cast<int>(system)]);
      PlacedIndexTrial placed(trial, expected, Edge::kBack);
      const Result<Plan> plan = placed.operands().MakePlan();
      name = internal::OutlineOf(*plan).strategy;
      EXPECT_TRUE(placed.operands().Run(*plan, {}).ok());
      EXPECT_EQ(placed.ReadOutputs(), expected);
    }
    return name;
  };
  using internal::MemorySystem;
  const IndexCall crop = SliceCall(1, 1, kMax, 1);
  EXPECT_EQ(strategy(crop, 63, MemorySystem::kAmd), "move/long_runs");
  EXPECT_EQ(strategy(crop, 64, MemorySystem::kAmd), "move/fetched_runs");
  EXPECT_EQ(strategy(crop, 64, MemorySystem::kIntel), "move/long_runs");
  EXPECT_EQ(strategy({Op::kPad, 0, {1, 1}, {1, 1}}, 64, MemorySystem::kAmd),
            "pad/boxes");
}

TEST(IndexingTest, WorkersGetTasks) {
  Random random(Seed());
  const Tensor x = RandomBits(kFloat, {600, 300}, random);
  const Tensor indices = RandomIndices(DType::kInt32, {600}, 600, random);
  for (const IndexTrial& trial :
       std::vector<IndexTrial>{{{Op::kGather}, {x, indices}},
                               {{Op::kConcat}, {x, x}},
                               {{Op::kSplit, 1, {100, 200}}, {x}},
                               {{Op::kPad, 0, {1, 1}, {1, 1}}, {x}},
                               {{Op::kCopy}, {x}}}) {
    const PlacedIndexTrial placed(trial, IndexOracle(trial.call, trial.inputs),
                                  Edge::kBack);
    ShuffledFor parallel(2, Seed());
    ASSERT_TRUE(placed.operands().RunInOneCall({&parallel}).ok());
    EXPECT_GE(parallel.tasks(), 2) << ToString(trial);
  }
}

}  // namespace
}  // namespace axial::test
