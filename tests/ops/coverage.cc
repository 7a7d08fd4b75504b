// Linked beside the tests of the ops, this adds a run under the plain schedule
// to each trial, and fails if they leave a strategy or a kernel unreached.
#include <gtest/gtest.h>

#include <cstdlib>
#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include "axial/ops/plan/arg.h"
#include "axial/ops/plan/copy.h"
#include "axial/ops/plan/gather.h"
#include "axial/ops/plan/move.h"
#include "axial/ops/plan/normalize.h"
#include "axial/ops/plan/pad.h"
#include "axial/ops/plan/parts.h"
#include "axial/ops/plan/reduce.h"
#include "axial/ops/plan/sample.h"
#include "axial/ops/plan/scan.h"
#include "axial/ops/plan/topk.h"
#include "axial/runtime/observer.h"
#include "axial/tests/support/plain_kernels.h"
#include "axial/tests/support/settings.h"

// The plain schedule keeps its intermediates on the heap.
extern "C" void* halide_malloc(void* /*context*/, size_t bytes) {
  constexpr size_t kAlignment = 128;
  return std::aligned_alloc(kAlignment, (bytes / kAlignment + 2) * kAlignment);
}
extern "C" void halide_free(void* /*context*/, void* memory) {
  std::free(memory);
}

namespace axial::test {
namespace {

using internal::KernelFunction;

template <typename... Lists>
std::set<std::string_view> Union(const Lists&... lists) {
  std::set<std::string_view> all;
  (all.insert(std::begin(lists), std::end(lists)), ...);
  return all;
}

// tests/ops/BUILD lists the same families' kernels.
std::set<std::string_view> EveryStrategy() {
  using namespace internal;  // NOLINT(google-build-using-namespace)
  return Union(kArgStrategies, kCopyStrategies, kGatherStrategies,
               kMoveStrategies, kNormalizeStrategies, kPadStrategies,
               kPartsStrategies, kReduceStrategies, kSampleStrategies,
               kScanStrategies, kTopKStrategies);
}

class Coverage final : public testing::Environment, internal::Observer {
  void SetUp() override {
    internal::current_observer = this;
    use_plain_kernels = [this](bool plain) { plain_ = plain; };
  }

  void TearDown() override {
    internal::current_observer = nullptr;
    // Part of the suite cannot be expected to reach everything.
    const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
    if (tests.test_to_run_count() < tests.total_test_count()) return;
    EXPECT_EQ(strategies_, EveryStrategy());
    ASSERT_FALSE(PlainKernels::All().empty());
    for (const auto& [name, function] : PlainKernels::All())
      EXPECT_EQ(compared_.count(function), 1) << "No trial reaches " << name;
  }

  void SeeStrategy(std::string_view name) override {
    const std::lock_guard lock(mutex_);
    strategies_.insert(name);
  }

  KernelFunction SeeKernel(const char* name, KernelFunction tuned) override {
    if (!plain_) return tuned;
    const auto found = PlainKernels::All().find(std::string_view(name));
    if (found == PlainKernels::All().end()) {
      ADD_FAILURE() << "The plain kernels of " << name << " are not linked";
      return tuned;
    }
    compared_.insert(found->second);
    return found->second;
  }

  // A plain run takes its tasks on one thread.
  bool plain_ = false;
  std::set<KernelFunction> compared_;
  std::mutex mutex_;
  std::set<std::string_view> strategies_;
};

const testing::Environment* const kCoverage =
    testing::AddGlobalTestEnvironment(new Coverage);

}  // namespace
}  // namespace axial::test
