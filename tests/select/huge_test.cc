// TopK and Sample past 2^31 elements. Slow, but most pages are never written.
#include <gtest/gtest.h>

#include <cstdint>

#include "axial/ops/sample.h"
#include "axial/ops/topk.h"
#include "axial/runtime/pool/thread_pool.h"
#include "axial/tests/reference/tensor.h"
#include "axial/tests/support/guarded_memory.h"

namespace axial::test {
namespace {

constexpr int64_t kHalf = int64_t{1} << 31;
constexpr int64_t kLength = kHalf + 1000;

TEST(HugeSelectionTest, TopK) {
  const Pages pages(kLength);
  uint8_t* const x = pages.begin();
  x[kHalf + 999] = 9;
  x[kHalf + 7] = x[5] = 8;
  ThreadPool two(2);
  for (ParallelFor* pool : {static_cast<ParallelFor*>(&two), {}}) {
    uint8_t values[4];
    Dims indices(4);
    ASSERT_TRUE(TopK({x, {kLength}}, 4, 0, {values, {4}}, {indices.data(), {4}},
                     {}, {pool})
                    .ok());
    EXPECT_EQ(indices, (Dims{kHalf + 999, 5, kHalf + 7, 0}));
    EXPECT_EQ(Dims(values, values + 4), (Dims{9, 8, 8, 0}));
    ASSERT_TRUE(TopK({x + kLength - 1, {kLength}, {-1}}, 4, 0, {values, {4}},
                     {indices.data(), {4}}, {}, {pool})
                    .ok());
    EXPECT_EQ(indices, (Dims{0, 992, kLength - 6, 1}));
  }
}

// The masses of equal tokens add up to more than 2^64.
TEST(HugeSelectionTest, Sample) {
  const Pages pages(kLength * sizeof(float));
  auto* const x = reinterpret_cast<float*>(pages.begin());
  ThreadPool two(2);
  const auto draw = [&](double uniform, const SampleOptions& options,
                        ParallelFor* pool) {
    int64_t token = -2;
    EXPECT_TRUE(
        Sample({x, {kLength}}, {&uniform, {}}, {&token, {}}, options, {pool})
            .ok());
    return token;
  };
  EXPECT_EQ(draw(0.25, {}, nullptr), kLength / 4);
  EXPECT_EQ(draw(1 - 0x1p-53, {1, kHalf + 500}, &two), kHalf + 499);
  x[kHalf + 7] = 40;
  EXPECT_EQ(draw(0.5, {1, 3}, &two), kHalf + 7);
  EXPECT_EQ(draw(0.5, {1, INT64_MAX, 0.9}, nullptr), kHalf + 7);
}

}  // namespace
}  // namespace axial::test
