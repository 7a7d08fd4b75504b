// Runs a fuzz target over the corpus, with any compiler.
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <iostream>
#include <string>

#include "axial/tests/fuzz/corpus.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace axial::test {
namespace {

// A target aborts on a finding.
TEST(FuzzTargetTest, SurvivesTheCorpus) {
  for (const uint64_t seed : Seeds()) {
    std::cout << "Seed " << seed << '\n' << std::flush;
    for (const std::string& input : Corpus(seed)) {
      const auto* bytes = reinterpret_cast<const uint8_t*>(input.data());
      EXPECT_EQ(LLVMFuzzerTestOneInput(bytes, input.size()), 0);
    }
  }
}

}  // namespace
}  // namespace axial::test
