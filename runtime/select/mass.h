// Exact sums of the masses of ops/plan/sample_kernels.h.
#ifndef AXIAL_RUNTIME_SELECT_MASS_H_
#define AXIAL_RUNTIME_SELECT_MASS_H_

#include <cstdint>

#include "axial/runtime/select/keys.h"
#include "axial/runtime/uint128.h"

namespace axial::internal {

// Below 2^104, since a row has fewer than 2^60 tokens.
using Mass = UInt128;

inline double ToDouble(Mass mass) {
  return static_cast<double>(mass.high()) * 0x1p64 +
         static_cast<double>(mass.low());
}

// `total` × `fraction`, rounded down. `fraction` is in [0, 1], and not -0.0.
inline Mass ShareOf(Mass total, double fraction) {
  constexpr int kBits = 52;
  constexpr uint64_t kOne = uint64_t{1} << kBits;
  const auto bits = Load<uint64_t>(&fraction);
  const int halvings = 1023 - static_cast<int>(bits >> kBits);
  if (halvings < 0 || halvings >= 128) return 0;
  const uint64_t mantissa = kOne + bits % kOne;
  return ((total >> kBits) * mantissa +
          (Mass(total.low() % kOne) * mantissa >> kBits)) >>
         halvings;
}

// Some tokens.
struct Tally {
  Tally& operator+=(const Tally& other) {
    count += other.count;
    mass += other.mass;
    return *this;
  }

  int64_t count = 0;
  Mass mass = 0;
};

// What the likeliest tokens must add up to: top-k's count, or top-p's mass.
struct Goal {
  Mass Measure(const Tally& tally) const {
    return counts ? static_cast<Mass>(tally.count) : tally.mass;
  }
  bool IsMet(const Tally& tally) const { return Measure(tally) >= amount; }

  bool counts;
  Mass amount;
};

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SELECT_MASS_H_
