// Softmax, the norms and Variance on drawn shapes, layouts and options, with
// the fuzzer's own bytes as the first elements.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

#include "axial/tests/normalize/trials.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace axial::test;  // NOLINT(google-build-using-namespace)
  uint64_t seed = 0;
  if (size < sizeof(seed)) return 0;
  std::memcpy(&seed, data, sizeof(seed));
  Random random(seed);
  NormalizeTrial trial = DrawAnyNormalize(600, random);
  Tensor& input = trial.call.input;
  if (FamilyOf(input.dtype()) == Family::kFloat)
    std::copy_n(data + sizeof(seed),
                std::min(size - sizeof(seed), input.bytes().size()),
                input.data());
  const std::string error = Check(trial).error;
  if (error.empty()) return 0;
  std::fprintf(stderr, "%s\n", error.c_str());
  std::abort();
}
