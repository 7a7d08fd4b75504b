// Any nonzero byte of a bool is true, as in a 1-bit image's 0 and 255.
#include <gtest/gtest.h>

#include <cstdint>

#include "axial/tests/support/cases.h"
#include "axial/tests/support/expect.h"

namespace axial::test {
namespace {

TEST(BoolsTest, TrueCountsOnce) {
  Tensor pixels(DType::kBool, {3});
  pixels.data()[1] = pixels.data()[2] = 255;
  const auto run = [&](const Call& call) {
    return RunOnce({call, pixels}).outputs.values;
  };
  EXPECT_EQ(run(Call(Op::kSum).Into(DType::kInt64)), I64({}, {2}));
  EXPECT_EQ(run(Call(Op::kCast).Into(DType::kUInt8)),
            Tensor(DType::kUInt8, {3}, {0, 1, 1}));
}

// The same trial with other bytes for true must give the very same output.
void ExpectBytesNotToMatter(Trial trial, Random& random) {
  const Outputs expected = Verify(trial);
  for (int64_t i = 0; i < trial.input.size(); ++i)
    trial.input.data()[i] *= static_cast<uint8_t>(random.Between(1, 255));
  // A broadcast keeps one byte of several.
  PlacedTensor placed(DType::kBool, trial.input.shape(), trial.input_layout,
                      Edge::kFront, 0);
  placed.Write(trial.input);
  trial.input = placed.Read();
  for (const Setting& setting : SettingsFor(trial.input.size())) {
    const Adoption adoption(setting, Seed());
    const Outcome outcome = RunOnce(trial, setting.edge, adoption.parallel());
    ASSERT_EQ(outcome.error, "");
    ASSERT_TRUE(outcome.outputs.values == expected.values &&
                outcome.outputs.indices == expected.indices)
        << ToString(trial) << "\n  " << ToString(setting);
  }
}

TEST(BoolsTest, EveryOpThatComputes) {
  for (const Op op : EveryOp()) {
    // These move bytes unread, so true stays true.
    if (op == Op::kTranspose || op == Op::kReshapeCopy) continue;
    for (const Signature& signature : SignaturesOf(op)) {
      if (signature.input != DType::kBool) continue;
      Cases cases(signature, Seed());
      ExpectBytesNotToMatter(cases.Any(1500), cases.random());
      for (const Dims& shape :
           {Dims{3, 70, 1}, Dims{1, 900, 1}, Dims{1, 11, 5}, Dims{1, 11, 70}})
        ExpectBytesNotToMatter(cases.Make(AlongMiddle(op, shape)),
                               cases.random());
    }
  }
}

}  // namespace
}  // namespace axial::test
