// Hashes what the indexing ops make of fixed inputs, for tests/targets/run.
#include <gtest/gtest.h>

#include <vector>

#include "axial/runtime/pool/thread_pool.h"
#include "axial/tests/support/digest.h"
#include "axial/tests/support/indexing.h"
#include "axial/tests/support/settings.h"

namespace axial::test {
namespace {

TEST(DigestTest, OfIndexingIsTheSameForEveryInstructionSetAndThreadCount) {
  ThreadPool three(3);
  ParallelFor* const pools[] = {nullptr, &three};
  std::vector<Digest> digests(IsasUnderTest().size() * std::size(pools));
  Random random(Seed());
  for (int i = 0; i < 30 * kIndexOps; ++i) {
    const IndexTrial trial =
        AnyIndexTrial(static_cast<IndexOp>(i % kIndexOps),
                      i < 2 * kIndexOps ? 100000 : 1000, random);
    const Tensors expected = IndexOracle(trial.call, trial.inputs);
    auto digest = digests.begin();
    for (const Isa isa : IsasUnderTest()) {
      internal::ForceIsa(isa);
      for (ParallelFor* pool : pools) {
        const PlacedIndexTrial placed(trial, expected, Edge::kFront);
        ASSERT_EQ(placed.operands().RunInOneCall({pool}).message(), "");
        for (const Tensor& output : placed.ReadOutputs()) digest->Mix(output);
        ASSERT_EQ((digest++)->value(), digests[0].value()) << ToString(trial);
      }
    }
  }
  digests[0].Print("digest of indexing");
}

}  // namespace
}  // namespace axial::test
