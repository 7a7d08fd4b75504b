// What the indexing ops refuse, in which words, and that they then write
// nothing.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "axial/ops/concat.h"
#include "axial/ops/copy.h"
#include "axial/ops/depth_to_space.h"
#include "axial/ops/expand.h"
#include "axial/ops/gather.h"
#include "axial/ops/pad.h"
#include "axial/ops/slice.h"
#include "axial/ops/split.h"
#include "axial/ops/tile.h"
#include "axial/tests/support/settings.h"

namespace axial::test {
namespace {

class IndexingErrorsTest : public testing::Test {
 protected:
  std::string Refusal(const Status& status) {
    EXPECT_EQ(status.code(), StatusCode::kInvalidArgument);
    EXPECT_TRUE(
        std::all_of(y_.begin(), y_.end(), [](float y) { return y == -1; }));
    return std::string(status.message());
  }
  TensorView X(IntSpan shape) const { return {x_.data(), shape}; }
  MutableTensorView Y(IntSpan shape, int offset = 0) {
    return {y_.data() + offset, shape};
  }

  template <typename Index>
  void ExpectABadIndexIsFoundAnywhere(Index bad) {
    for (const int64_t count : {1, 63, 64, 65, 100}) {
      for (int64_t place = 0; place < count; ++place) {
        std::vector<Index> indices(count);
        for (int64_t i = 0; i < count; ++i) indices[i] = i % 2 ? 4 : -5;
        indices[place] = bad;
        ASSERT_EQ(
            Refusal(Gather(X({5}), {indices.data(), {count}}, 0, Y({count}))),
            "Gather: indices[" + std::to_string(place) + "] is " +
                std::to_string(bad) + ", but must be in [-5, 4]");
      }
    }
  }

  std::vector<float> x_ = std::vector<float>(100, 1);
  std::vector<float> y_ = std::vector<float>(100, -1);
};

TEST_F(IndexingErrorsTest, ABadIndexIsFoundAnywhere) {
  for (const Setting& setting : SettingsFor(0)) {
    const Adoption adoption(setting, 0);
    for (const int32_t bad : {5, -6, INT32_MAX, INT32_MIN})
      ExpectABadIndexIsFoundAnywhere(bad);
    for (const int64_t bad :
         {int64_t{5}, int64_t{-6}, int64_t{1} << 32, INT64_MAX, INT64_MIN})
      ExpectABadIndexIsFoundAnywhere(bad);
  }
}

TEST_F(IndexingErrorsTest, TheFirstBadIndexIsNamedWhateverTheStrides) {
  const int32_t at[] = {0, 8, 7, 0, 0, 9};
  EXPECT_EQ(
      Refusal(GatherElements(X({2, 3}), {at, {2, 3}, {1, 2}}, 1, Y({2, 3}))),
      "GatherElements: indices[0, 1] is 7, but must be in [-3, 2]");
  EXPECT_EQ(
      Refusal(Gather(X({8}), {at + 4, {4, 1, 5}, {0, 9, -1}}, 0, Y({4, 1, 5}))),
      "Gather: indices[0, 0, 3] is 8, but must be in [-8, 7]");
  EXPECT_EQ(
      Refusal(Gather(X({0}), {at, {}}, 0, Y({}))),
      "Gather: indices[] is 0, but an axis of extent 0 has no valid index");
  EXPECT_EQ(Refusal(Gather(X({3, 0}), {at, {2}}, 0, Y({2, 0}))),
            "Gather: indices[1] is 8, but must be in [-3, 2]");
}

TEST_F(IndexingErrorsTest, APlanChecksTheIndicesOfEachRun) {
  int64_t index = 3;
  const Result<Plan> plan = PlanGather(X({3}), {DType::kInt64, {1}}, 0, Y({1}));
  EXPECT_EQ(Refusal(plan->RunWith({x_.data(), &index}, {y_.data()})),
            "Gather: indices[0] is 3, but must be in [-3, 2]");
  EXPECT_EQ(
      Refusal(plan->Run(x_.data(), y_.data())),
      "Gather: indices data is null, but must be the address of its elements");
  index = 2;
  EXPECT_TRUE(plan->RunWith({x_.data(), &index}, {y_.data()}).ok());
}

TEST_F(IndexingErrorsTest, DTypesShapesAndOverlap) {
  const int32_t at[] = {0, 0};
  EXPECT_EQ(Refusal(Gather(X({3}), X({2}), 0, Y({2}))),
            "Gather: indices dtype is float32, but must be int32 or int64");
  EXPECT_EQ(Refusal(Gather(X({3}), {at, {2}}, 0, Y({3}))),
            "Gather: output shape is [3], but must be [2]");
  EXPECT_EQ(
      Refusal(Gather(X({3}), {y_.data(), DType::kInt32, {2}}, 0, Y({2}))),
      "Gather: output overlaps indices, but their byte ranges must be apart");
  EXPECT_EQ(
      Refusal(Copy({at, {2}}, Y({2}))),
      "Copy: output dtype is float32, but must be the input's dtype, int32");
  EXPECT_EQ(Refusal(Copy(Y({2}), Y({2}))),
            "Copy: output overlaps input, but their byte ranges must be apart");
  EXPECT_EQ(Refusal(Pad(X({3}), {1}, {1}, Y({5}), {static_cast<PadMode>(5)})),
            "Pad: mode is 5, but must be in [0, 4]");
  EXPECT_EQ(Refusal(Tile(X({3}), {-1}, Y({3}))),
            "Tile: repeats[0] is -1, but must be at least 0");
  EXPECT_EQ(Refusal(SpaceToDepth(X({1, 1, 3, 4}), 2, Y({1, 4, 1, 2}))),
            "SpaceToDepth: block is 2, but must divide the 3 on axis 2 of "
            "input shape [1, 1, 3, 4]");
}

TEST_F(IndexingErrorsTest, Lists) {
  const int32_t ints[] = {0, 0};
  EXPECT_EQ(Refusal(Concat({}, 0, Y({0}))),
            "Concat: inputs has 0 entries, but must have at least 1");
  EXPECT_EQ(Refusal(Concat({X({1}), {ints, {2}}}, 0, Y({3}))),
            "Concat: inputs[1] dtype is int32, but must be the output's dtype, "
            "float32");
  EXPECT_EQ(Refusal(Concat({X({1}), X({2})}, 0, Y({4}))),
            "Concat: output shape is [4], but must be [3]");
  EXPECT_EQ(Refusal(Split(X({4}), 1, {Y({4})})),
            "Split: axis is 1, but must be in [-1, 0] for input shape [4]");
  EXPECT_EQ(
      Refusal(Split(X({4}), 0, {Y({1}), Y({2}, 1)})),
      "Split: outputs make up the shape [3], but must make up input shape [4]");
  EXPECT_EQ(Refusal(Split(X({4}), 0, {Y({2}), Y({2}, 1)})),
            "Split: outputs[1] overlaps outputs[0], but their byte ranges must "
            "be apart");
}

TEST_F(IndexingErrorsTest, TheLastOfALongListStopsTheFirstFromBeingWritten) {
  std::vector<TensorView> inputs(20, X({2}));
  inputs.back() = Y({2});
  EXPECT_EQ(Refusal(Concat(inputs, 0, Y({40}))),
            "Concat: output overlaps inputs[19], but their byte ranges must be "
            "apart");
  inputs.back() = {nullptr, DType::kFloat32, {2}};
  EXPECT_EQ(Refusal(Concat(inputs, 0, Y({40}))),
            "Concat: inputs[19] data is null, but must be the address of its "
            "elements");
  std::vector<MutableTensorView> outputs(20);
  for (int i = 0; i < 20; ++i) outputs[i] = Y({2}, 2 * i);
  outputs.back() = Y({2}, 5);
  EXPECT_EQ(Refusal(Split(X({40}), 0, outputs)),
            "Split: outputs[19] overlaps outputs[2], but their byte ranges "
            "must be apart");
}

TEST_F(IndexingErrorsTest, Storage) {
  alignas(int64_t) char storage[PlanStorage::SizeFor(2) + 1];
  const auto plan = [&](const PlanStorage& lent) {
    return PlanConcat({X({1}), X({2})}, 0, Y({3}), lent).status();
  };
  EXPECT_EQ(Refusal(plan({storage, 100})),
            "Concat: storage has 100 bytes, but must have at least 3072 for 2 "
            "inputs");
  EXPECT_EQ(
      Refusal(plan({nullptr, 3072})),
      "Concat: storage has 0 bytes, but must have at least 3072 for 2 inputs");
  EXPECT_EQ(Refusal(plan({storage + 1, 3072})),
            "Concat: storage address is 1 past a multiple of 8, but must be "
            "aligned to that");
}

TEST_F(IndexingErrorsTest, AnOutputTooLargeToAddress) {
  constexpr int64_t kHuge = int64_t{1} << 59;
  const auto says = [&](const Status& status, const char* words) {
    EXPECT_NE(Refusal(status).find(words), std::string::npos)
        << status.message();
  };
  says(Tile(X({4}), {kHuge}, Y({4 * kHuge})), "output byte count overflows");
  says(Tile(X({64}), {kHuge}, Y({1})), "output extent on axis 0 overflows");
  says(Pad(X({4}), {kHuge}, {0}, Y({kHuge + 4})),
       "output byte count overflows");
  says(Expand(X({1}), {kHuge}).status(), "output byte count overflows");
  // With 32-bit addresses, the next two are refused for their bytes first.
  const bool wide = sizeof(void*) == 8;
  const int32_t at = 0;
  says(
      Gather(X({1, 100}), {&at, {kHuge / 4}, {0}}, 0, Y({1})),
      wide ? "output element count overflows" : "indices byte count overflows");
  const std::vector<int64_t> twos(17, 2);
  const std::vector<int64_t> fours(17, 4);
  says(PlanTile(X(twos), twos, Y(fours)).status(),
       wide ? "have 34 entries above 1, but must have at most 33"
            : "output byte count overflows");
}

}  // namespace
}  // namespace axial::test
