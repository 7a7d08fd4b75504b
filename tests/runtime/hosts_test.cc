// State that a host process imposes: fork, and flush-to-zero.
#include <gtest/gtest.h>
#include <unistd.h>

#include <cmath>
#include <cstdint>

#include "axial/runtime/pool/thread_pool.h"
#include "axial/tests/support/cases.h"
#include "axial/tests/support/expect.h"
#include "axial/tests/support/library.h"

namespace axial::test {
namespace {

TEST(ForkDeathTest, AChildComputesWhatItsParentDoes) {
#if defined(_WIN32)
  GTEST_SKIP() << "Windows does not fork";
#endif
  Cases cases({Op::kCumSum, DType::kFloat32, DType::kFloat32}, Seed());
  const Trial trial = cases.Make({SplittingShapes()[0], Dims{1}});
  ThreadPool pool(2);
  const Tensor parent = RunOnce(trial, Edge::kBack, &pool).outputs.values;
  const auto child = [&] {
    const bool same =
        RunOnce(trial).outputs.values == parent &&
        RunOnce(trial, Edge::kBack, &pool).outputs.values == parent;
    _exit(same ? 0 : 1);
  };
  EXPECT_EXIT(child(), testing::ExitedWithCode(0), "");
}

// Flushes subnormal operands and results to zero on this thread.
class FlushToZero {
 public:
  FlushToZero() { Set(saved_ | kBits); }
  FlushToZero(const FlushToZero&) = delete;
  FlushToZero& operator=(const FlushToZero&) = delete;
  ~FlushToZero() { Set(saved_); }

 private:
#if defined(__x86_64__)
  static constexpr uint64_t kBits = 0x8040;  // MXCSR.FTZ and MXCSR.DAZ.
  static uint64_t Get() { return __builtin_ia32_stmxcsr(); }
  static void Set(uint64_t bits) { __builtin_ia32_ldmxcsr(bits); }
#else
  static constexpr uint64_t kBits = 1 << 24;  // FPCR.FZ.
  static uint64_t Get() {
    uint64_t bits = 0;
    asm volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
  }
  static void Set(uint64_t bits) { asm volatile("msr fpcr, %0" : : "r"(bits)); }
#endif

  uint64_t saved_ = Get();
};

bool Flushes() {
  volatile float tiny = 0x1p-126F;
  tiny = tiny / 2;
  return tiny == 0;
}

// `pool` was started before, so its threads did not inherit the mode.
void VerifyFlushed(const Trial& trial, ThreadPool& pool) {
  const Expectation expected = Oracle(trial.call, trial.input);
  for (const Isa isa : IsasUnderTest()) {
    internal::ForceIsa(isa);
    Outputs serial;
    Outputs pooled;
    {
      const FlushToZero mode;
      serial = RunOnce(trial).outputs;
      pooled = RunOnce(trial, Edge::kBack, &pool).outputs;
      ASSERT_TRUE(Flushes()) << "The caller's mode was not kept";
    }
    ASSERT_EQ(FirstError(expected, serial), "")
        << ToString(trial) << "\n  on " << IsaName() << " of " << trial.input;
    ASSERT_EQ(FirstDifference(serial.values, pooled.values), -1)
        << ToString(trial) << "\n  on " << IsaName() << " of " << trial.input;
  }
}

TEST(FlushToZeroTest, OrdinaryValuesKeepTheirResults) {
  ASSERT_FALSE(Flushes());
  ThreadPool pool(3);
  for (const DType dtype : kFloats) {
    for (const Signature& signature : SignaturesFor(dtype)) {
      Cases cases(signature, Seed());
      for (int i = 0; i < 6; ++i) {
        Trial trial = cases.Any(3000);
        // All and any get single bits, which are mostly subnormal.
        if (IsLogical(signature.op)) {
          trial = {trial.call, Tensor(dtype, trial.input.shape(), {0, 1, 2})};
        }
        VerifyFlushed(trial, pool);
      }
    }
  }
}

// Inputs and results are normal, but squares and rounding errors are not.
TEST(FlushToZeroTest, SmallNormalValuesKeepTheirResults) {
  ThreadPool pool(3);
  for (const DType dtype : {DType::kFloat32, DType::kFloat64}) {
    const int bottom = dtype == DType::kFloat32 ? -126 : -1022;
    Random random(Seed());
    for (const Dims& shape :
         {Dims{9, 5, 1}, Dims{1, 150001, 1}, Dims{1, 900, 19}}) {
      for (const int exponent : {bottom, bottom / 2 - 1}) {
        Tensor input(dtype, shape);
        for (int64_t i = 0; i < input.size(); ++i) {
          input.Set(i, std::ldexp(1.1 + random.Unit(), exponent));
        }
        for (const Op op : {Op::kCumSum, Op::kSum, Op::kMean, Op::kL2}) {
          VerifyFlushed({Call(op).Along({1}), input}, pool);
        }
      }
    }
  }
}

}  // namespace
}  // namespace axial::test
