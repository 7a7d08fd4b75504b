// The linker sends this program's allocations through the wrappers below.
#include <gtest/gtest.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>

#include "axial/tests/normalize/calls.h"
#include "axial/tests/select/calls.h"
#include "axial/tests/support/cases.h"
#include "axial/tests/support/library.h"

namespace {
int allocations = 0;
bool out_of_memory = false;
}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the
// linker sets the names.
#define AXIAL_WRAP(Result, name, parameters, arguments, failure) \
  extern "C" Result __real_##name parameters;                    \
  extern "C" Result __wrap_##name parameters {                   \
    ++allocations;                                               \
    return out_of_memory ? failure : __real_##name arguments;    \
  }
AXIAL_WRAP(void*, malloc, (size_t n), (n), nullptr)
AXIAL_WRAP(void*, calloc, (size_t n, size_t size), (n, size), nullptr)
AXIAL_WRAP(void*, aligned_alloc, (size_t align, size_t n), (align, n), nullptr)
AXIAL_WRAP(int, posix_memalign, (void** p, size_t align, size_t n),
           (p, align, n), ENOMEM)
// The forms of operator new call those, as the program is static.
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

namespace axial::test {
namespace {

class PlainFor : public ParallelFor {
 public:
  int workers() const override { return 4; }
  void Run(int64_t count, Task run, void* closure) override {
    for (int64_t task = 0; task < count; ++task) {
      run(closure, task, static_cast<int>(task % 4));
    }
  }
};

TEST(AllocationTest, IsCounted) {
  const int before = allocations;
  const Tensor tensor(DType::kInt8, {100});
  EXPECT_GT(allocations, before);
}

TEST(AllocationTest, NoneInTopKOrSample) {
  const Pages scratch(size_t{4} << 20);
  PlainFor parallel;
  for (const DType dtype : {DType::kUInt8, DType::kFloat16, DType::kFloat64}) {
    SelectionCalls calls(dtype, Pattern::kBell);
    const int before = allocations;
    const bool fine = calls.Run({&parallel, scratch.begin(), scratch.size()});
    EXPECT_EQ(allocations, before);
    EXPECT_TRUE(fine);
  }
}

TEST(AllocationTest, NoneInSoftmaxOrTheNorms) {
  const Pages scratch(size_t{2} << 20);
  PlainFor parallel;
  for (const DType dtype : {DType::kFloat16, DType::kFloat32}) {
    NormalizeCalls calls(dtype);
    const int before = allocations;
    const bool fine = calls.Run({&parallel, scratch.begin(), scratch.size()});
    EXPECT_EQ(allocations, before);
    EXPECT_TRUE(fine);
  }
}

TEST(AllocationTest, NoneInInferencePlanningOrRun) {
  const Pages scratch(size_t{2} << 20);
  PlainFor parallel;
  const Context context = {&parallel, scratch.begin(), scratch.size()};
  for (const Op op : EveryOp()) {
    for (const Signature& signature : SignaturesOf(op)) {
      Cases cases(signature, Seed());
      const Trial trial = signature.input == DType::kFloat32
                              ? cases.Make(AlongMiddle(
                                    op, cases.random().Pick(SplittingShapes())))
                              : cases.Any(2000);
      const PlacedTrial placed(trial, Edge::kBack);
      const Operands operands = placed.operands();
      const Operands invalid = {operands.input, {nullptr, OpaqueDType(0), {}}};
      const int before = allocations;
      const bool as_expected =
          RunPlan(*MakePlan(trial.call, operands), trial.call, operands,
                  context)
              .ok() &&
          RunInOneCall(trial.call, operands, context).ok() &&
          !RunInOneCall(trial.call, invalid).ok();
      const int made = allocations - before;
      ASSERT_TRUE(as_expected) << ToString(trial);
      ASSERT_EQ(made, 0) << ToString(trial);
    }
  }
}

TEST(AllocationTest, OneCallFormReportsThatItGotNoScratch) {
  Cases cases({Op::kSum, DType::kInt8, DType::kFloat32}, Seed());
  const Trial trial = cases.Make({{600, 700}, Dims{0}}, LayoutKind::kMixed);
  PlacedTrial placed(trial, Edge::kBack);
  const Operands operands = placed.operands();
  ASSERT_GT(MakePlan(trial.call, operands)->scratch_size(), 0U);
  const Outputs before = placed.Read();
  out_of_memory = true;
  const Status status = RunInOneCall(trial.call, operands);
  out_of_memory = false;
  EXPECT_EQ(status.code(), StatusCode::kResourceExhausted);
  EXPECT_EQ(placed.Read().values.bytes(), before.values.bytes());
}

}  // namespace
}  // namespace axial::test
