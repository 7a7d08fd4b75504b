// Hashes the results of fixed inputs, for tests/targets/run to compare.
#include "axial/tests/support/digest.h"

#include <gtest/gtest.h>

#include "axial/tests/normalize/expect.h"

namespace axial::test {
namespace {

TEST(DigestTest, OfNormalization) {
  Random random(1);
  Digest digest;
  for (int i = 0; i < 200; ++i) {
    NormalizeTrial trial = DrawAnyNormalize(i % 40 == 0 ? 70000 : 1500, random);
    // This also runs under qemu 7.2, which reads too much for vcvtdq2pd.
    trial.edge = Edge::kFront;
    digest.Mix(Verify(trial).output);
  }
  digest.Print("digest of normalization");
}

}  // namespace
}  // namespace axial::test
