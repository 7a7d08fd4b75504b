// What the plans and the kernels of Sample agree on.
//
// A token's mass is exp((logit - top) / temperature) as a whole number of
// 2^-44ths. Sums of masses are then exact, so no order of additions, and no way
// of finding the kept tokens, changes a result.
#ifndef AXIAL_OPS_PLAN_SAMPLE_KERNELS_H_
#define AXIAL_OPS_PLAN_SAMPLE_KERNELS_H_

#include <cstdint>
#include <tuple>

#include "axial/ops/plan/kernel_arguments.h"

namespace axial::internal {

// Kernels sum a mass as two halves of this many bits, in 32-bit lanes. They
// take whole vectors of kMassLanes logits, and so few that no lane overflows.
inline constexpr int kHalfMassBits = 22;
inline constexpr int kMassLanes = 16;
inline constexpr int64_t kMostWeighed = kMassLanes << (31 - kHalfMassBits);

inline constexpr int kSurveyPivots = 4;

enum class LogitPass : uint8_t {
  // Each logit's mass before rounding, as a float32 in units of its upper half.
  kMasses,
  // A HalvedTally of all the logits, and of those that reach the first pivot.
  kTotal,
  kTally,
  // A HalvedSurvey.
  kSurvey,
  // A bit for each logit, set if it is in [low, high].
  kMarkBetween
};

// A lower half may be negative.
struct HalvedTally {
  int64_t count, upper, lower;
};

struct HalvedSurvey {
  HalvedTally reaching[kSurveyPivots];
  // The keys of the least logit from `low` up, and of the greatest to `high`.
  int64_t least, greatest;
};

template <template <typename> class Held>
struct LogitPassArgumentsOf {
  static constexpr int kLineDim = 0;
  auto all() {
    return std::tie(top, rate, low, high, pivots[0], pivots[1], pivots[2],
                    pivots[3]);
  }

  // A mass doubles `rate` times when its logit rises by 2.
  Held<double> top{};
  Held<double> rate{};
  // These are keys, as in select_kernels.h, which flush-to-zero cannot confuse.
  Held<int64_t> low{};
  Held<int64_t> high{};
  Held<int64_t> pivots[kSurveyPivots]{};
};
using LogitPassArguments = LogitPassArgumentsOf<Value>;

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_SAMPLE_KERNELS_H_
