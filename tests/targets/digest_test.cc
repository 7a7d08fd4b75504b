// Hashes the results of fixed inputs. tests/targets/run compares the lines that
// this prints between targets.
#include "axial/tests/support/digest.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <vector>

#include "axial/runtime/pool/thread_pool.h"
#include "axial/tests/support/cases.h"
#include "axial/tests/support/library.h"
#include "axial/tests/support/parallel.h"

namespace axial::test {
namespace {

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
  // Unlike a pool, it has several workers in WebAssembly too.
  ShuffledFor two(2, Seed());
  ThreadPool five(5);
  ParallelFor* const pools[] = {nullptr, &two, &five};
  std::vector<Digest> digests(IsasUnderTest().size() * std::size(pools));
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
            digest->Mix(outcome.outputs.values);
            digest->Mix(outcome.outputs.indices);
            ASSERT_EQ((digest++)->value(), digests[0].value())
                << ToString(trial) << "\n  on " << IsaName();
          }
        }
      }
    }
    // The first of these that differs between two targets names the op.
    digests[0].Print(("after " + NameOf(op)).c_str());
  }
  digests[0].Print("digest");
}

}  // namespace
}  // namespace axial::test
