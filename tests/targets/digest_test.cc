// Hashes the results of fixed inputs. tests/targets/run compares the lines that
// this prints between targets.
#include <gtest/gtest.h>

#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

#include "axial/runtime/pool/thread_pool.h"
#include "axial/tests/support/cases.h"
#include "axial/tests/support/library.h"

namespace axial::test {
namespace {

// FNV-1a over numbers. The contract leaves a NaN's bits open.
void Mix(const Tensor& tensor, uint64_t& digest) {
  for (int64_t i = 0; i < tensor.size(); ++i) {
    digest = (digest ^ (tensor.IsNan(i) ? 1 : tensor.Bits(i))) * 0x100000001B3;
    digest ^= digest >> 32;  // Lets a sign bit reach the others.
  }
}

std::vector<Trial> TrialsOf(const Signature& signature) {
  Cases cases(signature, Seed());
  std::vector<Trial> trials = {cases.Any(2000)};
  if (!signature.IsUsual()) return trials;
  for (const Role role : kRoles) {
    trials.push_back(
        cases.Make(cases.Around(role, cases.random().Pick(kExtents))));
  }
  if (signature.input == DType::kFloat32 ||
      signature.input == DType::kFloat64) {
    for (const Dims& shape : {Dims{1, 150001, 1}, Dims{1, 5003, 19}}) {
      trials.push_back(cases.Make(AlongMiddle(signature.op, shape)));
    }
  }
  return trials;
}

TEST(DigestTest, IsTheSameForEveryInstructionSetAndThreadCount) {
  ThreadPool two(2);
  ThreadPool five(5);
  ParallelFor* const pools[] = {nullptr, &two, &five};
  std::vector<uint64_t> digests(IsasUnderTest().size() * std::size(pools),
                                0xCBF29CE484222325);
  for (const Op op : EveryOp()) {
    for (const Signature& signature : SignaturesOf(op)) {
      for (const Trial& trial : TrialsOf(signature)) {
        auto digest = digests.begin();
        for (const Isa isa : IsasUnderTest()) {
          internal::ForceIsa(isa);
          for (ParallelFor* pool : pools) {
            // No guard page follows, since qemu 7.2 reads 32 bytes for the 16
            // of an AVX conversion such as vcvtdq2pd.
            const Outcome outcome = RunOnce(trial, Edge::kFront, pool);
            ASSERT_EQ(outcome.error, "") << ToString(trial);
            Mix(outcome.outputs.values, *digest);
            Mix(outcome.outputs.indices, *digest);
            ASSERT_EQ(*digest++, digests[0])
                << ToString(trial) << "\n  on " << IsaName();
          }
        }
      }
    }
    // The first of these that differs between two targets names the op.
    std::printf("after %s: %016" PRIx64 "\n", NameOf(op).c_str(), digests[0]);
  }
  std::printf("digest: %016" PRIx64 "\n", digests[0]);
}

}  // namespace
}  // namespace axial::test
