// Writes the corpus into the current directory, a file for each input.
#include <fstream>
#include <string>

#include "axial/tests/fuzz/corpus.h"

int main() {
  int number = 0;
  for (const std::string& input : axial::test::Corpus(axial::test::Seed())) {
    std::ofstream file("seed-" + std::to_string(number++), std::ios::binary);
    if (!(file << input)) return 1;
  }
  return 0;
}
