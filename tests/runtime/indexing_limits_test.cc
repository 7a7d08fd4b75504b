// The indexing ops' limits: the heap, the stack, far strides and changing
// indices.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <deque>
#include <functional>
#include <set>
#include <string_view>
#include <vector>

#include "axial/ops/gather.h"
#include "axial/runtime/observer.h"
#include "axial/tests/runtime/stack.h"
#include "axial/tests/support/indexing.h"
#include "axial/tests/support/meddler.h"
#include "axial/tests/support/parallel.h"
#include "axial/tests/support/settings.h"
#include "axial/tests/support/sparse_tensor.h"
#include "axial/tests/support/values.h"

namespace {
int allocations = 0;
}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the linker sets the names. The
// program is static, so operator new comes here too.
extern "C" {
void* __real_malloc(size_t size);
int __real_posix_memalign(void** memory, size_t alignment, size_t size);
void* __wrap_malloc(size_t size) {
  ++allocations;
  return __real_malloc(size);
}
int __wrap_posix_memalign(void** memory, size_t alignment, size_t size) {
  ++allocations;
  return __real_posix_memalign(memory, alignment, size);
}
}
// NOLINTEND(bugprone-reserved-identifier)

namespace axial::test {
namespace {

using Op = IndexOp;

class InTurn : public ParallelFor {
 public:
  int workers() const override { return 4; }
  void Run(int64_t count, Task run, void* closure) override {
    for (int64_t task = 0; task < count; ++task) run(closure, task, 0);
  }
};

// Of every op, with long lists and with enough work for several workers.
std::vector<IndexTrial> SomeTrials() {
  Random random(Seed());
  const Tensor x = RandomBits(DType::kInt64, {300, 20, 20}, random);
  std::vector<IndexTrial> trials = {
      {{Op::kGather}, {x, RandomIndices(DType::kInt64, {300}, 300, random)}},
      {{Op::kGather, 1},
       {RandomBits(DType::kInt32, {20, 1024}, random),
        RandomIndices(DType::kInt64, {400}, 1024, random)}},
      {{Op::kConcat},
       Tensors(40, RandomBits(DType::kInt64, {9, 20, 20}, random)),
       LayoutKind::kPermuted},
      {{Op::kSplit, 0, Dims(30, 10)}, {x}, LayoutKind::kPermuted},
      {{Op::kPad, 0, {1, 1, 1}, {1, 1, 1}}, {x}}};
  for (int i = 0; i < 20 * kIndexOps; ++i)
    trials.push_back(
        AnyIndexTrial(static_cast<Op>(i % kIndexOps), 2000, random));
  return trials;
}

TEST(IndexingLimitsTest, NothingAllocates) {
  InTurn parallel;
  for (const IndexTrial& trial : SomeTrials()) {
    const int at_first = allocations;
    const PlacedIndexTrial placed(trial, IndexOracle(trial.call, trial.inputs),
                                  Edge::kBack);
    IndexOperands operands = placed.operands();
    const int before = allocations;
    const bool ok = operands.Run(*operands.MakePlan(), {&parallel}).ok() &&
                    operands.RunInOneCall({&parallel}).ok();
    const int made = allocations - before;
    ASSERT_GT(before, at_first) << "Allocations are not being counted";
    ASSERT_TRUE(ok) << ToString(trial);
    ASSERT_EQ(made, 0) << ToString(trial);
  }
}

TEST(IndexingLimitsTest, ACallFitsIn64KiBOfStack) {
  std::deque<PlacedIndexTrial> placed;
  std::vector<IndexOperands> calls;
  for (const IndexTrial& trial : SomeTrials()) {
    placed.emplace_back(trial, IndexOracle(trial.call, trial.inputs),
                        Edge::kBack);
    calls.push_back(placed.back().operands());
  }
  // The deepest path: a long list of matrices that are transposed and streamed.
  Tensor x(DType::kInt64, {90, 20, 20});
  Tensor y = x;
  calls.emplace_back(IndexCall{Op::kConcat},
                     std::vector<TensorView>(
                         10, {x.data(), x.dtype(), {9, 20, 20}, {400, 1, 20}}),
                     std::vector{MutableView(y)});
  for (const Isa isa : IsasUnderTest()) {
    const Adoption streaming({isa, Edge::kBack, 1, /*memory_system=*/1}, 0);
    const size_t used = StackUsedBy([&] {
      for (const IndexOperands& call : calls)
        EXPECT_TRUE(call.RunInOneCall().ok());
    });
    EXPECT_LE(used, size_t{64} << 10);
  }
}

// Every tensor's first axis has `stride`, in pages that are mostly untouched.
void ExpectRightWhenFarApart(const IndexCall& call, const Tensors& inputs,
                             int64_t stride) {
  std::deque<Pages> pages;
  std::vector<SparseTensor> placed;
  const auto place = [&](const Tensor& tensor) {
    pages.emplace_back(2 * std::abs(stride) * tensor.shape()[0] *
                       BytesOf(tensor.dtype()));
    return placed
        .emplace_back(pages.back(), tensor.dtype(), tensor.shape(), 0, stride)
        .view();
  };
  const Tensors expected = IndexOracle(call, inputs);
  std::vector<TensorView> from;
  std::vector<MutableTensorView> to(expected.size());
  for (const Tensor& input : inputs) {
    from.emplace_back(place(input));
    placed.back().Write(input);
  }
  std::transform(expected.begin(), expected.end(), to.begin(), place);
  for (const Isa isa : IsasUnderTest()) {
    internal::ForceIsa(isa);
    for (size_t i = 0; i < expected.size(); ++i)
      placed[inputs.size() + i].Write(
          Tensor(expected[i].dtype(), expected[i].shape()));
    ASSERT_EQ(IndexOperands(call, from, to).RunInOneCall().message(), "");
    for (size_t i = 0; i < expected.size(); ++i) {
      ASSERT_EQ(placed[inputs.size() + i].Read(), expected[i])
          << ToString(call) << " with stride " << stride;
    }
  }
}

TEST(IndexingLimitsTest, StridesAndOffsetsPassTwoToThe31) {
  constexpr int64_t kFar = (int64_t{1} << 31) + 192;
  Random random(Seed());
  // Either the stride passes 2^31, or only its multiples do.
  for (const int64_t stride : {kFar, -kFar, kFar / 2, kFar / 8, kFar / 128}) {
    for (const DType dtype : {DType::kUInt8, DType::kInt32}) {
      const Tensor x = RandomBits(dtype, {4, 70}, random);
      const auto indices = [&](const Dims& shape, int64_t extent) {
        return RandomIndices(DType::kInt32, shape, extent, random);
      };
      ExpectRightWhenFarApart({Op::kGather, 0}, {x, indices({5}, 4)}, stride);
      ExpectRightWhenFarApart({Op::kGather, 1}, {x, indices({2, 9}, 70)},
                              stride);
      ExpectRightWhenFarApart(
          {Op::kGather, 1},
          {RandomBits(dtype, {16, 40}, random), indices({1, 40}, 40)}, stride);
      ExpectRightWhenFarApart({Op::kSlice, 0, {-1}, {-9}, {}, {1}, {-1}}, {x},
                              stride);
      ExpectRightWhenFarApart({Op::kGatherElements, 0},
                              {x, indices({3, 70}, 4)}, stride);
      ExpectRightWhenFarApart({Op::kGatherElements, 1},
                              {x, indices({4, 70}, 70)}, stride);
      ExpectRightWhenFarApart({Op::kGatherElements, 1},
                              {x, indices({4, 130}, 70)}, stride);
      ExpectRightWhenFarApart({Op::kSlice, 0, {0}, {1}, {}, {1}, {1}},
                              {RandomBits(dtype, {9, 2}, random)}, stride);
      ExpectRightWhenFarApart({Op::kConcat, 1}, {x, x}, stride);
      ExpectRightWhenFarApart({Op::kSplit, 0, {1, 3}}, {x}, stride);
      ExpectRightWhenFarApart({Op::kTile, 0, {2, 2}}, {x}, stride);
      ExpectRightWhenFarApart({Op::kSlice, 0, {0}, {70}, {}, {1}, {2}}, {x},
                              stride);
      for (const Border border : {Border::kConstant, Border::kReflect})
        ExpectRightWhenFarApart({Op::kPad, 0, {2, 2}, {1, 3}, border}, {x},
                                stride);
    }
  }
}

// With so many workers, the last tile is too short for the kernel of the
// others.
TEST(IndexingLimitsTest, ALineOfIndicesMayEndInAShortTile) {
  struct Kernels final : internal::Observer {
    void SeeStrategy(std::string_view /*name*/) override {}
    internal::KernelFunction SeeKernel(
        const char* name, internal::KernelFunction tuned) override {
      names.insert(name);
      return tuned;
    }
    std::set<std::string_view> names;
  } kernels;
  constexpr int64_t kCount = 525717;
  const std::vector<int64_t> x = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  std::vector<int32_t> indices(kCount);
  for (int32_t i = 0; i < kCount; ++i) indices[i] = i % 3;
  std::vector<int64_t> y(4 * kCount, -1);
  ShuffledFor parallel(64, Seed());
  internal::current_observer = &kernels;
  const Status status = Gather({x.data(), {3, 4}}, {indices.data(), {kCount}},
                               0, {y.data(), {kCount, 4}}, {}, {&parallel});
  internal::current_observer = nullptr;
  ASSERT_TRUE(status.ok());
  EXPECT_EQ(kernels.names.count("gather_line_of_runs_uint8_uint8"), 1);
  EXPECT_EQ(kernels.names.count("gather_runs_uint8_uint8"), 1);
  for (int64_t i = 0; i < 4 * kCount; ++i) ASSERT_EQ(y[i], i % 12);
}

// Checks a gather's indices, and then lets `change` at them before it goes on.
class ChangeAfterTheCheck : public InTurn {
 public:
  explicit ChangeAfterTheCheck(std::function<void()> change)
      : change_(std::move(change)) {}
  void Run(int64_t count, Task run, void* closure) override {
    change_();
    InTurn::Run(count, run, closure);
  }

 private:
  std::function<void()> change_;
};

// Each element of the input is 7, and guard pages and filler lie around it.
TEST(IndexingLimitsTest, ChangedIndicesStayInsideTheInput) {
  Random random(Seed());
  for (const Setting& setting : SettingsFor(0)) {
    const Adoption adoption(setting, 0);
    for (const DType dtype : {DType::kInt32, DType::kInt64}) {
      // Lines of words and of runs, longer runs, and slices.
      for (const int64_t width : {1, 2, 25, 20000}) {
        PlacedTensor x(DType::kInt64, {3, width}, {}, setting.edge, 0xFF);
        x.Write({DType::kInt64, {3, width}, {7}});
        const int64_t count = 80000 / width;
        Tensor indices(dtype, {count});
        const Tensor wild = RandomBits(dtype, {count}, random);
        std::vector<int64_t> y(80000);
        ChangeAfterTheCheck parallel([&] {
          std::memcpy(indices.data(), wild.data(), wild.bytes().size());
        });
        ASSERT_TRUE(Gather(x.view(), View(indices), 0,
                           {y.data(), {count, width}}, {}, {&parallel})
                        .ok());
        ASSERT_EQ(indices, wild);
        EXPECT_EQ(std::count(y.begin(), y.end(), 7), 80000);
      }
    }
  }
}

TEST(IndexingLimitsTest, AnotherThreadMayChangeTheIndices) {
  PlacedTensor x(DType::kInt64, {3}, {}, Edge::kBack, 0xFF);
  x.Write({DType::kInt64, {3}, {7}});
  // Inverted, an index is valid again once all its bytes are.
  std::vector<int64_t> indices(200, 2);
  const Meddler meddler(&indices[100], sizeof(int64_t));
  for (int i = 0; i < 20000; ++i) {
    std::vector<int64_t> y(200);
    const bool ok =
        Gather(x.view(), {indices.data(), {200}}, 0, {y.data(), {200}}).ok();
    ASSERT_EQ(std::count(y.begin(), y.end(), ok ? 7 : 0), 200);
  }
}

}  // namespace
}  // namespace axial::test
