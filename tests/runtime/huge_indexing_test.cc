// The indexing ops past 2^31 elements.
#include <gtest/gtest.h>

#include <cstdint>
#include <cstring>

#include "axial/ops/concat.h"
#include "axial/ops/copy.h"
#include "axial/ops/gather.h"
#include "axial/ops/pad.h"
#include "axial/ops/slice.h"
#include "axial/ops/split.h"
#include "axial/ops/tile.h"
#include "axial/runtime/pool/thread_pool.h"
#include "axial/tests/support/guarded_memory.h"

namespace axial::test {
namespace {

constexpr int64_t kCount = (int64_t{1} << 31) + 8;
constexpr int64_t kHalf = kCount / 2;

// Differs between any two places that are a power of two apart.
uint8_t Pattern(int64_t i) { return i % 251; }

// The parameter is the number of threads. Both tensors end at a guard page.
class HugeIndexingTest : public testing::TestWithParam<int> {
 protected:
  HugeIndexingTest() {
    uint8_t* const data = x();
    for (int64_t i = 0; i < kCount; ++i) data[i] = Pattern(i);
  }

  Context context() { return {GetParam() > 1 ? &pool_ : nullptr}; }
  uint8_t* x() { return x_.end() - kCount; }
  uint8_t* y() { return y_.end() - kCount; }

  // The first i at which y is not element `source(i)` of x, or -1. Clears y.
  template <typename Source>
  int64_t FirstWrong(const Status& status, Source source,
                     int64_t count = kCount) {
    EXPECT_EQ(status.message(), "");
    uint8_t* const data = y();
    for (int64_t i = 0; i < count; ++i) {
      if (data[i] != Pattern(source(i))) return i;
    }
    std::memset(data, 0xFF, count);
    return -1;
  }

 private:
  Pages x_{kCount};
  Pages y_{kCount};
  ThreadPool pool_{GetParam()};
};

TEST_P(HugeIndexingTest, Gathers) {
  const int64_t far[] = {kCount - 1, -2, 5, -kCount};
  EXPECT_EQ(
      FirstWrong(
          Gather({x(), {kCount}}, {far, {4}}, 0, {y(), {4}}, {}, context()),
          [&](int64_t i) { return (far[i] + kCount) % kCount; }, 4),
      -1);
  const int32_t swap[] = {1, -2};
  EXPECT_EQ(FirstWrong(Gather({x(), {2, kHalf}}, {swap, {2}}, 0,
                              {y(), {2, kHalf}}, {}, context()),
                       [](int64_t i) { return (i + kHalf) % kCount; }),
            -1);
  EXPECT_EQ(
      FirstWrong(GatherElements({x(), {kHalf, 2}}, {swap, {kHalf, 2}, {0, 1}},
                                1, {y(), {kHalf, 2}}, context()),
                 [](int64_t i) { return i ^ 1; }),
      -1);
  const int32_t last = -1;
  EXPECT_EQ(
      FirstWrong(Gather({x(), {kCount / 8, 8}}, {&last, {kCount / 8}, {0}}, 0,
                        {y(), {kCount / 8, 8}}, {}, context()),
                 [](int64_t i) { return kCount - 8 + i % 8; }),
      -1);
}

TEST_P(HugeIndexingTest, ConcatAndSplit) {
  EXPECT_EQ(FirstWrong(Concat({{x() + 3, {kCount - 3}}, {x(), {3}}}, 0,
                              {y(), {kCount}}, context()),
                       [](int64_t i) { return (i + 3) % kCount; }),
            -1);
  EXPECT_EQ(FirstWrong(Concat({{x(), {kHalf, 1}}, {x() + kHalf, {kHalf, 1}}}, 1,
                              {y(), {kHalf, 2}}, context()),
                       [](int64_t i) { return i / 2 + i % 2 * kHalf; }),
            -1);
  EXPECT_EQ(FirstWrong(Split({x(), {kHalf, 2}}, 1,
                             {{y(), {kHalf, 1}}, {y() + kHalf, {kHalf, 1}}},
                             context()),
                       [](int64_t i) { return i % kHalf * 2 + i / kHalf; }),
            -1);
}

TEST_P(HugeIndexingTest, SlicePadAndTile) {
  const auto reversed =
      Slice(TensorView(x(), {kCount}), {-1}, {INT64_MIN}, {0}, {-1});
  EXPECT_EQ(FirstWrong(Copy(*reversed, {y(), {kCount}}, context()),
                       [](int64_t i) { return kCount - 1 - i; }),
            -1);
  EXPECT_EQ(FirstWrong(Pad({x(), {kCount}}, {-3}, {3}, {y(), {kCount}},
                           {PadMode::kSymmetric}, context()),
                       [](int64_t i) {
                         return i + 3 < kCount ? i + 3 : 2 * kCount - 4 - i;
                       }),
            -1);
  EXPECT_EQ(
      FirstWrong(Tile({x(), {8}}, {kCount / 8}, {y(), {kCount}}, context()),
                 [](int64_t i) { return i % 8; }),
      -1);
}

INSTANTIATE_TEST_SUITE_P(Threads, HugeIndexingTest, testing::Values(1, 2));

}  // namespace
}  // namespace axial::test
