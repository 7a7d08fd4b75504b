// Runs a call in every setting, and compares it with the oracle.
#ifndef AXIAL_TESTS_NORMALIZE_TRIALS_H_
#define AXIAL_TESTS_NORMALIZE_TRIALS_H_

#include <cstdint>
#include <optional>
#include <string>

#include "axial/tests/normalize/oracle.h"
#include "axial/tests/support/layout.h"
#include "axial/tests/support/random.h"

namespace axial::test {

inline constexpr DType kFloatDTypes[] = {DType::kFloat32, DType::kFloat64,
                                         DType::kFloat16, DType::kBFloat16};

struct NormalizeTrial {
  NormalizeCall call;
  LayoutKind input_layout = LayoutKind::kDense;
  LayoutKind other_layout = LayoutKind::kDense;
  // Each counts only where the op and its tensors allow it.
  bool in_place = false;
  bool stores_sum = false;
  bool stores_statistics = false;
  uint64_t seed = 0;
  // If set, no other end of a tensor touches a guard page.
  std::optional<Edge> edge = std::nullopt;
};

// Draws the values, the options and the other tensors' layouts.
NormalizeTrial DrawNormalize(Normalization op, DType dtype, const Dims& shape,
                             const Dims& axes, Random& random);
// Draws everything, with about so many elements at most.
NormalizeTrial DrawAnyNormalize(int64_t elements, Random& random);

struct NormalizeOutcome {
  Tensor output;
  std::string strategy;
  // Empty if every setting gave the same bits, and those are within bounds.
  std::string error;
};

NormalizeOutcome Check(const NormalizeTrial& trial);

}  // namespace axial::test

#endif  // AXIAL_TESTS_NORMALIZE_TRIALS_H_
