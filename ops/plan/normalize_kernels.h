// What the plans and the kernels of Softmax, the norms and Variance agree on.
// The constants fix the order of operations, as those of order.h do.
#ifndef AXIAL_OPS_PLAN_NORMALIZE_KERNELS_H_
#define AXIAL_OPS_PLAN_NORMALIZE_KERNELS_H_

#include <cstdint>
#include <tuple>

#include "axial/ops/plan/kernel_arguments.h"

namespace axial::internal {

// A statistic is taken of segments that the L1 cache holds, and those results
// are merged in order, with compensation. A row's segment has this many
// vectors, or fewer if it is gathered, and a column's this many elements.
inline constexpr int64_t kStatisticRowVectors = 128;
inline constexpr int64_t kStatisticGatheredVectors = 16;
inline constexpr int64_t kStatisticColumnLength = 32;

// A line has up to this many spans, which threads may share, of at least so
// many segments each.
inline constexpr int64_t kMostStatisticSpans = 16;
inline constexpr int64_t kLeastSpanSegments = 16;

// A line of many runs that are shorter than this, such as a group's channels in
// each pixel, is taken as one column for each place in a run.
inline constexpr int64_t kShortestLoneRun = 64;

enum class Statistic : uint8_t {
  kMaximum,
  kMagnitudes,  // Their sum.
  kSquares,     // Their sum.
  // The mean, as a centre and a small offset, and the sum of squared distances
  // from it.
  kMoments,
};

// How many values a segment's statistic has.
constexpr int ValuesOf(Statistic statistic) {
  return statistic == Statistic::kMoments ? 3 : 1;
}

enum class StatisticForm : uint8_t { kRows, kColumns };

struct StatisticArguments {
  static constexpr int kLineDim = 0;
  static std::tuple<> all() { return {}; }
};

// A merge continues a state, which is a statistic's values and then what
// rounding has added to the last. It takes whole logical vectors of lines.
template <template <typename> class Held>
struct MergeArgumentsOf {
  static constexpr int kLineDim = 0;
  auto all() { return std::tie(done, each); }

  // The elements behind the state, which is ignored at 0, and behind each of
  // the segments.
  Held<double> done{};
  Held<double> each{};
};
using MergeArguments = MergeArgumentsOf<Value>;

// A value for each line, from a state. These too take whole logical vectors.
enum class LineValue : uint8_t {
  kReciprocal,      // 1 / (sum + epsilon), or 0 for 1 / 0.
  kReciprocalRoot,  // 1 / sqrt(sum / divisor + epsilon), likewise.
  kLog,
  // The others undo the unit.
  kMean,
  kInverseDeviation,
  kVariance,
  kDeviation,
};

template <template <typename> class Held>
struct LineValueArgumentsOf {
  static constexpr int kLineDim = kNoLineDim;
  auto all() { return std::tie(divisor, epsilon, has_units); }

  Held<double> divisor{};
  Held<double> epsilon{};
  // Whether each line was multiplied by its unit, a power of two, to keep its
  // sum in range.
  Held<bool> has_units{};
};
using LineValueArguments = LineValueArgumentsOf<Value>;

// The elementwise steps, all of which can run in place. After x come values of
// its line, which have one layout, and then other tensors. The lanes of any of
// those are adjacent or all one element.
enum class LineMap : uint8_t {
  kAdd,          // x * constant + other
  kMask,         // x * constant where the other is true, and else -infinity
  kExp,          // exp(x - centre)
  kRescale,      // x * factor
  kShift,        // x - centre - offset
  kAffine,       // x * factor * scale + bias
  kStandardize,  // (x - centre - offset) * factor * scale + bias
};

template <template <typename> class Held>
struct LineMapArgumentsOf {
  static constexpr int kLineDim = kNoLineDim;
  auto all() { return std::tie(constant); }

  Held<double> constant{};
};
using LineMapArguments = LineMapArgumentsOf<Value>;

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_NORMALIZE_KERNELS_H_
