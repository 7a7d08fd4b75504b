// The seeded inputs that every fuzz target starts from.
#ifndef AXIAL_TESTS_FUZZ_CORPUS_H_
#define AXIAL_TESTS_FUZZ_CORPUS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "axial/tests/support/random.h"

namespace axial::test {

// Some inputs have only small bytes, which targets read as modest values.
inline std::vector<std::string> Corpus(uint64_t seed) {
  Random random(seed);
  std::vector<std::string> corpus(2000);
  for (std::string& input : corpus) {
    const int64_t limit = random.OneIn(2) ? 256 : random.Between(4, 200);
    input.resize(random.Below(200));
    for (char& byte : input) byte = static_cast<char>(random.Below(limit));
  }
  return corpus;
}

}  // namespace axial::test

#endif  // AXIAL_TESTS_FUZZ_CORPUS_H_
