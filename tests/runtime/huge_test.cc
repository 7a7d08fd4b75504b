// Every op family past 2^31 elements. Slow, and needs 5 GiB of memory.
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstring>
#include <vector>

#include "axial/axial.h"
#include "axial/runtime/pool/thread_pool.h"
#include "axial/tests/support/guarded_memory.h"

namespace axial::test {
namespace {

constexpr int64_t kCount = (int64_t{1} << 31) + 8;

// The parameter is the number of threads.
class HugeTest : public testing::TestWithParam<int> {
 protected:
  Context context() { return {GetParam() > 1 ? &pool_ : nullptr}; }

  // The first i below `count` for which `holds(i)` is false, or -1.
  template <typename Predicate>
  static int64_t FirstWrong(int64_t count, Predicate holds) {
    for (int64_t i = 0; i < count; ++i) {
      if (!holds(i)) return i;
    }
    return -1;
  }

  template <typename Output>
  Output ReduceAll(ReduceKind kind, const TensorView& input) {
    Output result{};
    EXPECT_EQ(
        Reduce(kind, input, kAllAxes, {&result, {}}, KeepDims::kNo, context())
            .message(),
        "");
    return result;
  }

  // Zeros, which end at a guard page.
  uint8_t* x() { return x_.end() - kCount; }
  uint8_t* y() { return y_.end() - kCount; }
  void FillWithPattern() {
    uint8_t* data = x();
    for (int64_t i = 0; i < kCount; ++i) data[i] = Pattern(i);
  }
  // Differs between any two places that are a power of two apart.
  static uint8_t Pattern(int64_t i) { return i % 251; }

 private:
  Pages x_{kCount};
  Pages y_{kCount};
  ThreadPool pool_{GetParam()};
};

TEST_P(HugeTest, ReductionsSeeTheLastElement) {
  x()[kCount - 1] = 9;
  const TensorView input(x(), {kCount});
  EXPECT_EQ(ReduceAll<uint8_t>(ReduceKind::kMax, input), 9);
  EXPECT_EQ(ReduceAll<int64_t>(ReduceKind::kSum, input), 9);
  EXPECT_TRUE(ReduceAll<bool>(ReduceKind::kAny, input));
  int64_t index = 0;
  ASSERT_TRUE(ArgMax(input, 0, {&index, {}}, {}, context()).ok());
  EXPECT_EQ(index, kCount - 1);
  ASSERT_TRUE(
      ArgMin(input, 0, {&index, {}}, {KeepDims::kNo, Ties::kLast}, context())
          .ok());
  EXPECT_EQ(index, kCount - 2);
}

TEST_P(HugeTest, MeansCountEveryElement) {
  std::memset(x(), 255, kCount);
  x()[0] = 254;
  EXPECT_EQ(ReduceAll<uint8_t>(ReduceKind::kMean, {x(), {kCount}}), 254);
  const std::vector<float> row(4096, 0.3F);
  const TensorView repeated(row.data(), {kCount / 4096 + 1, 4096}, {0, 1});
  EXPECT_NEAR(ReduceAll<float>(ReduceKind::kMean, repeated), 0.3F, 0.3 * 2e-6);
}

TEST_P(HugeTest, ReductionHasHugeOutputOrHugeBatch) {
  FillWithPattern();
  const uint8_t* in = x();
  uint8_t* out = y();
  constexpr int64_t kHalf = kCount / 2;
  ASSERT_TRUE(Reduce(ReduceKind::kSum, {in, {kHalf, 2}}, {1}, {out, {kHalf}},
                     KeepDims::kNo, context())
                  .ok());
  EXPECT_EQ(FirstWrong(kHalf,
                       [&](int64_t i) {
                         return out[i] == uint8_t(in[2 * i] + in[2 * i + 1]);
                       }),
            -1);
  ASSERT_TRUE(Reduce(ReduceKind::kSum, {in, {2, kCount}, {0, 1}}, {0},
                     {out, {kCount}}, KeepDims::kNo, context())
                  .ok());
  EXPECT_EQ(FirstWrong(kCount,
                       [&](int64_t i) { return out[i] == uint8_t(2 * in[i]); }),
            -1);
}

TEST_P(HugeTest, CumSumRunsInPlaceInBothDirections) {
  uint8_t* data = x();
  const MutableTensorView view(data, {kCount});
  for (const bool reverse : {false, true}) {
    FillWithPattern();
    ASSERT_TRUE(CumSum(view, 0, view, {false, reverse}, context()).ok());
    uint8_t sum = 0;
    EXPECT_EQ(FirstWrong(kCount,
                         [&](int64_t step) {
                           const int64_t i = reverse ? kCount - 1 - step : step;
                           sum += Pattern(i);
                           return data[i] == sum;
                         }),
              -1);
  }
}

TEST_P(HugeTest, CumMaxIndicesPassTwoToThe31) {
  // All but the last of the 16 GiB of indices share one piece of memory.
  constexpr int64_t kPiece = int64_t{1} << 26;
  const Pages indices(kCount * sizeof(int64_t));
  const int shared = memfd_create("indices", 0);
  ASSERT_EQ(ftruncate(shared, kPiece), 0);
  for (int64_t at = 0; at + 2 * kPiece < kCount * 8; at += kPiece) {
    ASSERT_NE(mmap(indices.begin() + at, kPiece, PROT_READ | PROT_WRITE,
                   MAP_SHARED | MAP_FIXED | MAP_POPULATE, shared, 0),
              MAP_FAILED);
  }
  close(shared);
  auto* at = reinterpret_cast<int64_t*>(indices.begin());
  x()[kCount - 100] = 1;
  x()[kCount - 3] = 2;
  ASSERT_TRUE(CumMaxWithIndices({x(), {kCount}}, 0, {y(), {kCount}},
                                {at, {kCount}}, {}, context())
                  .ok());
  EXPECT_EQ(at[kCount - 4], kCount - 100);
  EXPECT_EQ(at[kCount - 1], kCount - 3);
  EXPECT_EQ(y()[kCount - 1], 2);
}

TEST_P(HugeTest, Transpose) {
  FillWithPattern();
  uint8_t* out = y();
  // 2^31 + 8 is 8 x 17 x 15790321.
  for (const int64_t rows : {int64_t{2}, int64_t{136}, kCount / 136}) {
    const int64_t columns = kCount / rows;
    ASSERT_TRUE(Transpose({x(), {rows, columns}}, {1, 0},
                          {out, {columns, rows}}, Conjugate::kNo, context())
                    .ok());
    int64_t wrong = 0;
    for (int64_t column = 0; column < columns; ++column) {
      for (int64_t row = 0; row < rows; ++row) {
        wrong +=
            out[column * rows + row] != Pattern(row * columns + column) ? 1 : 0;
      }
    }
    EXPECT_EQ(wrong, 0) << rows << " rows";
  }
}

TEST_P(HugeTest, SoftmaxAndTheNormsSeeTheLastElement) {
  const Pages pages(2 * kCount);
  auto* const bits = reinterpret_cast<uint16_t*>(pages.end()) - kCount;
  const MutableTensorView line(bits, DType::kBFloat16, {kCount});
  // One 2^16 among 2^31 zeros has a variance of 2, as nearly as float32 tells.
  bits[kCount - 1] = 0x4780;
  float variance = 0;
  ASSERT_TRUE(Variance(line, {0}, {&variance, {}}, {}, context()).ok());
  EXPECT_NEAR(variance, 2, 2 * 64 * 0x1p-24);
  // 2^15.5 and -2^-15.5.
  ASSERT_TRUE(LayerNorm(line, {0}, line, {0.0}, context()).ok());
  EXPECT_EQ(FirstWrong(kCount,
                       [&](int64_t i) {
                         return bits[i] == (i == kCount - 1 ? 0x4735 : 0xB7B5);
                       }),
            -1);
  ASSERT_TRUE(Softmax(line, {0}, line, {}, context()).ok());
  EXPECT_EQ(FirstWrong(kCount,
                       [&](int64_t i) {
                         return bits[i] == (i == kCount - 1 ? 0x3F80 : 0);
                       }),
            -1);
}

TEST_P(HugeTest, CastAndReshapeCopy) {
  FillWithPattern();
  const uint8_t* in = x();
  uint8_t* out = y();
  ASSERT_TRUE(
      Cast({in, {kCount}}, {out, DType::kBool, {kCount}}, context()).ok());
  EXPECT_EQ(
      FirstWrong(kCount,
                 [&](int64_t i) { return out[i] == (in[i] != 0 ? 1 : 0); }),
      -1);
  ASSERT_TRUE(ReshapeCopy({in + kCount - 1, {kCount}, {-1}},
                          {out, {8, kCount / 8}}, context())
                  .ok());
  EXPECT_EQ(FirstWrong(kCount,
                       [&](int64_t i) { return out[i] == in[kCount - 1 - i]; }),
            -1);
}

INSTANTIATE_TEST_SUITE_P(Threads, HugeTest, testing::Values(1, 2),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace axial::test
