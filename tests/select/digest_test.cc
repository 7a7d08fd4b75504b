// Hashes the results of fixed inputs, for tests/targets/run to compare.
#include "axial/tests/support/digest.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <vector>

#include "axial/tests/select/trials.h"

namespace axial::test {
namespace {

// Each trial is run on every instruction set, with and without workers.
TEST(DigestTest, OfSelection) {
  Random random(Seed());
  Digest digest;
  for (const DType dtype : kKeyedDTypes) {
    for (const Dims& shape : {Dims{3001, 1}, Dims{40, 19}, Dims{700, 3}}) {
      const TopKOutcome outcome =
          Check(DrawTopK(dtype, shape, random.Between(1, 20), 0, random));
      ASSERT_EQ(outcome.error, "");
      digest.Mix(outcome.ranking.values);
      digest.Mix(outcome.ranking.indices);
    }
  }
  const auto mix = [&](const SampleTrial& trial) {
    const SampleOutcome outcome = Check(trial);
    ASSERT_EQ(outcome.error, "");
    digest.Mix(
        {DType::kInt64,
         {static_cast<int64_t>(outcome.tokens.size())},
         std::vector<Real>(outcome.tokens.begin(), outcome.tokens.end())});
  };
  for (const DType dtype : kLogitDTypes) {
    for (const Dims& shape : {Dims{40, 70}, Dims{3, 5003}})
      mix(DrawSample(dtype, shape, random));
  }
  mix({Patterned(Pattern::kBell, DType::kFloat64, {70001}, random),
       {{0.4, 30, INT64_MAX, 0.9}}});

  // A token shows only the leading bits of the masses. So this finds, to the
  // last bit, the random number at which the second of two tokens begins.
  for (const DType dtype : {DType::kFloat32, DType::kFloat64}) {
    constexpr int kRows = 32;
    SampleTrial trial = {Patterned(Pattern::kBell, dtype, {kRows, 2}, random),
                         std::vector<RowOptions>(kRows, {0.5, 11})};
    for (int bit = 2; bit < 48; ++bit) {
      const double step = std::ldexp(1, -bit);
      const SampleOutcome outcome = Check(trial);
      ASSERT_EQ(outcome.error, "");
      for (int row = 0; row < kRows; ++row)
        trial.rows[row].uniform += outcome.tokens[row] == 0 ? step : -step;
    }
    for (const RowOptions& row : trial.rows)
      digest.Mix({DType::kFloat64, {}, {row.uniform}});
  }
  digest.Print("digest of selection");
}

}  // namespace
}  // namespace axial::test
