// TopK and Sample on inputs that change, lie far apart, or would make them
// slow.
#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "axial/ops/sample.h"
#include "axial/ops/topk.h"
#include "axial/runtime/observer.h"
#include "axial/tests/select/calls.h"
#include "axial/tests/select/trials.h"
#include "axial/tests/support/layout.h"
#include "axial/tests/support/meddler.h"
#include "axial/tests/support/parallel.h"
#include "axial/tests/support/settings.h"
#include "axial/tests/support/sparse_tensor.h"

namespace axial::test {
namespace {

using internal::KernelFunction;

// Calls `before()` ahead of each kernel.
template <typename Before>
class KernelWatch final : internal::Observer {
 public:
  explicit KernelWatch(Before before) : before_(before) {
    internal::current_observer = this;
  }
  KernelWatch(const KernelWatch&) = delete;
  KernelWatch& operator=(const KernelWatch&) = delete;
  ~KernelWatch() { internal::current_observer = nullptr; }

 private:
  void SeeStrategy(std::string_view /*name*/) override {}
  KernelFunction SeeKernel(const char* name, KernelFunction tuned) override {
    before_(std::string_view(name));
    return tuned;
  }

  Before before_;
};

TEST(SelectionHazardsTest, IndicesStayInRangeWhileAnotherThreadWrites) {
  ShuffledFor parallel(2, Seed());
  for (const DType dtype : {DType::kInt8, DType::kBFloat16, DType::kFloat64}) {
    SelectionCalls calls(dtype, Pattern::kBell);
    const Meddler meddler(calls.input().data(), calls.input().bytes().size());
    for (int i = 0; i < 6; ++i)
      EXPECT_TRUE(calls.Run({i % 2 ? &parallel : nullptr}));
  }
}

// Unlike a thread, this is sure to strike between two passes.
TEST(SelectionHazardsTest, IndicesStayInRangeIfThePassesDisagree) {
  Random random(Seed());
  for (const DType dtype : {DType::kFloat16, DType::kFloat32}) {
    SelectionCalls calls(dtype, Pattern::kBell);
    const Tensor& input = calls.input();
    const Tensor others[] = {
        input,
        input,
        Patterned(Pattern::kAnyBits, dtype, input.shape(), random),
        Patterned(Pattern::kRising, dtype, input.shape(), random),
        {dtype, input.shape(), {-INFINITY}},
        {dtype, input.shape(), {90}}};
    const KernelWatch watch([&](std::string_view /*name*/) {
      if (!random.OneIn(30)) return;
      const Tensor& next = others[random.Below(std::size(others))];
      std::memcpy(calls.input().data(), next.data(), next.bytes().size());
    });
    for (int i = 0; i < 8; ++i) EXPECT_TRUE(calls.Run({}));
  }
}

TEST(SelectionHazardsTest, RowsMayChangeTheirOptionsAfterTheCheck) {
  const float logits[] = {1, 2, 3, 4, 5, 6};
  double numbers[] = {0.5, 0.5};
  int64_t counts[] = {2, 2}, tokens[2];
  const KernelWatch watch([&](std::string_view /*name*/) {
    numbers[1] = NAN;
    counts[1] = INT64_MIN;
  });
  const TensorView each(numbers, {2});
  ASSERT_TRUE(Sample({logits, {2, 3}}, each, {tokens, {2}},
                     {each, TensorView(counts, {2}), each, each})
                  .ok());
  EXPECT_EQ(tokens[1], 2);
}

// A search that kept restarting, or a cut that kept surveying, would show here.
TEST(SelectionHazardsTest, NoPatternTakesManyPasses) {
  constexpr int64_t kLength = 1 << 19;
  Random random(Seed());
  for (int pattern = 0; pattern < kPatterns; ++pattern) {
    Tensor row = Patterned(static_cast<Pattern>(pattern), DType::kFloat32,
                           {kLength}, random);
    int64_t marks = 0, surveys = 0;
    const KernelWatch watch([&](std::string_view name) {
      marks += name.find("mark_rows") == 0;
      surveys += name.find("survey") == 0;
    });
    int64_t indices[50];
    const MutableTensorView best(indices, {50});
    ASSERT_TRUE(TopK(View(row), 50, 0, nullptr, &best).ok());
    EXPECT_GT(marks, 0);
    EXPECT_LE(marks, 3 * kLength / internal::kMostMarks) << pattern;
    const float uniform = 0.5;
    ASSERT_TRUE(
        Sample(View(row), {&uniform, {}}, {indices, {}}, {100, kLength / 2})
            .ok());
    EXPECT_LE(surveys, 4 * kLength / internal::kMostWeighed) << pattern;
  }
}

TEST(SelectionHazardsTest, StridesMayPass32Bits) {
  const Pages pages(size_t{1} << 42);
  Random random(Seed());
  const Dims shape = {20, 33};
  const Tensor x = Patterned(Pattern::kBell, DType::kFloat32, shape, random);
  const Tensor uniform(DType::kFloat64, {20}, {0.2, 0.7, 0.5});
  for (const int64_t stride :
       {(int64_t{1} << 28) + 1, -(int64_t{1} << 32) - 1}) {
    for (const int far : {0, 1}) {
      const SparseTensor sparse(pages, x.dtype(), shape, far, stride);
      sparse.Write(x);
      for (const int axis : {0, 1}) {
        // All the lines take podiums, and one alone is searched.
        const Ranking expected = SortedTopK(x, 19, axis, true, DType::kInt64);
        Ranking actual = {{x.dtype(), expected.values.shape()},
                          {DType::kInt64, expected.values.shape()}};
        ASSERT_TRUE(TopK(sparse.view(), 19, axis, MutableView(actual.values),
                         MutableView(actual.indices))
                        .ok());
        EXPECT_EQ(actual.values, expected.values);
        EXPECT_EQ(actual.indices, expected.indices);
        const TensorView line(sparse.view().data(), x.dtype(), {shape[axis]},
                              {sparse.view().strides()[axis]});
        Tensor first(DType::kInt64, {19});
        const MutableTensorView indices = MutableView(first);
        ASSERT_TRUE(TopK(line, 19, 0, nullptr, &indices).ok());
        for (int i = 0; i < 19; ++i)
          EXPECT_EQ(first.Get(i), expected.indices.Get(axis == 0 ? i * 33 : i));
      }
      for (const int64_t top_k : {5, 50}) {
        Tensor near(DType::kInt64, {20}), apart = near;
        ASSERT_TRUE(
            Sample(View(x), View(uniform), MutableView(near), {50, top_k})
                .ok());
        ASSERT_TRUE(Sample(sparse.view(), View(uniform), MutableView(apart),
                           {50, top_k})
                        .ok());
        EXPECT_EQ(apart, near);
      }
    }
  }
}

}  // namespace
}  // namespace axial::test
