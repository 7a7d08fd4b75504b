// A build with only a call's own dtypes must have each kernel that it runs.
// This watches a full build, so it tries every choice without generating any.
#include <gtest/gtest.h>

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "axial/ops/cast.h"
#include "axial/runtime/observer.h"
#include "axial/tests/normalize/trials.h"
#include "axial/tests/select/trials.h"
#include "axial/tests/support/cases.h"
#include "axial/tests/support/indexing.h"
#include "axial/tests/support/kernel_needs.h"

namespace axial::test {
namespace {

constexpr uint32_t Bit(DType dtype) { return 1U << static_cast<int>(dtype); }

// It brings no other dtype's kernels, so it stands for any build.
constexpr uint32_t kAnyBuild = Bit(DType::kFloat8E5M2);

class DTypeFlagTest : public testing::Test, public internal::Observer {
 protected:
  void SetUp() override { internal::current_observer = this; }
  void TearDown() override {
    internal::current_observer = nullptr;
    EXPECT_GT(calls_, 0);
    for (const auto& [kernel, dtypes] : missing_) {
      std::string list;
      for (int i = 0; i < 32; ++i) {
        if ((dtypes >> i & 1) != 0) list += " " + NameOf(static_cast<DType>(i));
      }
      ADD_FAILURE() << "generators/flags.bzl must keep " << kernel << " for"
                    << list << "; seed " << Seed();
    }
  }

  void SeeStrategy(std::string_view /*name*/) override {}
  internal::KernelFunction SeeKernel(const char* name,
                                     internal::KernelFunction tuned) override {
    ++calls_;
    if (!KernelNeeds::All().at(name).IsMetBy(built_))
      missing_.emplace(name, built_);
    return tuned;
  }

  uint32_t built_ = kAnyBuild;
  Random random_{Seed()};

 private:
  int64_t calls_ = 0;
  std::set<std::pair<std::string, uint32_t>> missing_;
};

uint32_t DTypesOf(const Signature& signature) {
  const auto [op, input, output] = signature;
  if (IsMove(op) && input == output) return kAnyBuild;
  return Bit(input) | (IsArg(op) ? 0 : Bit(output));
}

TEST_F(DTypeFlagTest, ScansReductionsAndCopies) {
  for (const Op op : EveryOp()) {
    for (const Signature& signature : SignaturesOf(op)) {
      built_ = DTypesOf(signature);
      Cases cases(signature, Seed());
      const auto run = [](const Trial& trial) {
        ASSERT_EQ(RunOnce(trial).error, "") << ToString(trial);
      };
      for (int i = 0; i < 6; ++i) run(cases.Any(500));
      for (const Dims& shape : {Dims{1, 3000, 1}, Dims{1, 300, 3}})
        run(cases.Make(AlongMiddle(op, shape)));
      if (IsReduction(op) && (op != Op::kMean || signature.input >= kFloats[0]))
        run(cases.Make(AlongMiddle(op, {2, 0, 1})));
    }
  }
}

TEST_F(DTypeFlagTest, CastsOfFloat8) {
  const uint64_t input[4] = {};
  uint64_t output[4];
  for (int i = 0; i <= static_cast<int>(DType::kFloat8E8M0); ++i) {
    const auto other = static_cast<DType>(i);
    if (internal::IsComplex(other)) continue;
    for (const DType narrow : {DType::kFloat8E4M3FN, DType::kFloat8E8M0}) {
      built_ = Bit(narrow) | Bit(other);
      EXPECT_TRUE(Cast({input, narrow, {4}}, {output, other, {4}}).ok());
      EXPECT_TRUE(Cast({input, other, {4}}, {output, narrow, {4}}).ok());
    }
  }
}

TEST_F(DTypeFlagTest, SoftmaxNormsAndVariance) {
  for (int i = 0; i < 2000; ++i) {
    const NormalizeTrial trial = DrawAnyNormalize(300, random_);
    const NormalizeCall& call = trial.call;
    built_ = Bit(call.input.dtype()) | Bit(call.output);
    for (const auto* tensor : {&call.addend, &call.scale, &call.bias}) {
      if (*tensor && (*tensor)->dtype() != DType::kBool)
        built_ |= Bit((*tensor)->dtype());
    }
    ASSERT_EQ(Check(trial).error, "");
  }
}

TEST_F(DTypeFlagTest, TopKAndSample) {
  for (const Dims& shape : {Dims{3001, 1}, Dims{40, 19}, Dims{3, 5003}}) {
    for (const DType dtype : kKeyedDTypes) {
      built_ = Bit(dtype);
      for (const int64_t k : {int64_t{1}, int64_t{3}, shape[0] / 2})
        ASSERT_EQ(Check(DrawTopK(dtype, shape, k, 0, random_)).error, "");
    }
    for (const DType dtype : kLogitDTypes) {
      built_ = Bit(dtype);
      for (int i = 0; i < 4; ++i)
        ASSERT_EQ(Check(DrawSample(dtype, shape, random_)).error, "");
    }
  }
}

TEST_F(DTypeFlagTest, IndexingNeedsNoDType) {
  for (int i = 0; i < 40 * kIndexOps; ++i) {
    const auto op = static_cast<IndexOp>(i % kIndexOps);
    ASSERT_EQ(Check(AnyIndexTrial(op, 500, random_)).error, "");
  }
}

}  // namespace
}  // namespace axial::test
