// Seeded choices that are the same on every platform, which the standard
// distributions and std::shuffle are not.
#ifndef AXIAL_TESTS_SUPPORT_RANDOM_H_
#define AXIAL_TESTS_SUPPORT_RANDOM_H_

#include <cstdint>
#include <cstdlib>
#include <iterator>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

namespace axial::test {

// Draw once per statement: compilers order a call's arguments differently.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  uint64_t Bits() { return engine_(); }
  // In [0, count).
  int64_t Below(int64_t count) { return static_cast<int64_t>(Bits() % count); }
  int64_t Between(int64_t low, int64_t high) {
    return low + Below(high - low + 1);
  }
  bool OneIn(int64_t count) { return Below(count) == 0; }
  // In [0, 1).
  double Unit() { return static_cast<double>(Bits() >> 11) * 0x1p-53; }

  template <typename Range>
  auto Pick(const Range& range) {
    return range[Below(std::size(range))];
  }

  // The numbers in [0, count), shuffled.
  std::vector<int64_t> Order(int64_t count) {
    std::vector<int64_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (int64_t i = 1; i < count; ++i)
      std::swap(order[i], order[Below(i + 1)]);
    return order;
  }

 private:
  std::mt19937_64 engine_;
};

inline uint64_t NumberFromEnvironment(const char* name, uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::strtoull(text, nullptr, 10) : otherwise;
}

inline uint64_t Seed() { return NumberFromEnvironment("AXIAL_TEST_SEED", 1); }

// Seed() and the seeds after it, one for each of AXIAL_TEST_ROUNDS.
inline std::vector<uint64_t> Seeds() {
  std::vector<uint64_t> seeds(NumberFromEnvironment("AXIAL_TEST_ROUNDS", 1));
  std::iota(seeds.begin(), seeds.end(), Seed());
  return seeds;
}

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_RANDOM_H_
