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
  // The sum of exp(x - centre). The centres are a second input.
  kExponentials,
  // For rows, the same with each term written to a third, apart from x.
  kKeptExponentials,
  // The mean, as a centre and a small offset, and the sum of squared distances
  // from it.
  kMoments,
};

// How many values a segment's statistic has.
constexpr int ValuesOf(Statistic statistic) {
  return statistic == Statistic::kMoments ? 3 : 1;
}

enum class StatisticForm : uint8_t { kRows, kColumns };

template <template <typename> class Held>
struct StatisticArgumentsOf {
  static constexpr int kLineDim = 0;
  auto all() { return std::tie(to_next, to_output); }

  // The bytes from x to what a row kernel should prefetch meanwhile, or 0.
  Held<int64_t> to_next{};
  Held<int64_t> to_output{};
};
using StatisticArguments = StatisticArgumentsOf<Value>;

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

// All the steps of an op at once, for rows of one segment, input(k, s, x, y).
// The output has the input's dtype, and lies apart from it.
enum class WholeRows : uint8_t { kSoftmax, kLogSoftmax, kAffine, kStandardize };

// The most rows that such a kernel has in hand.
inline constexpr int64_t kMostRowsTogether = 16;
// Up to this many vectors, it takes as many rows as a register has lanes.
inline constexpr int64_t kShortRowVectors = 8;
// Beyond this many, four rows and their exponentials overflow the L1 cache.
inline constexpr int64_t kMediumRowVectors = 64;

template <template <typename> class Held>
struct SoftmaxRowsArgumentsOf {
  static constexpr int kLineDim = 0;
  auto all() { return std::tie(room, to_next, to_output); }

  // The address of aligned room for the rows in hand, each padded to a vector.
  Held<uint64_t> room{};
  // The bytes from the input to what should be prefetched meanwhile.
  Held<int64_t> to_next{};
  Held<int64_t> to_output{};
};
using SoftmaxRowsArguments = SoftmaxRowsArgumentsOf<Value>;

// The scale and the bias are two more inputs, of the input's dtype.
template <template <typename> class Held>
struct NormRowsArgumentsOf {
  static constexpr int kLineDim = 0;
  auto all() {
    return std::tie(divisor, epsilon, least_sum, greatest_sum, scale_varies,
                    bias_varies);
  }

  Held<double> divisor{};
  Held<double> epsilon{};
  // A row whose sum is out of these bounds gives NaN.
  Held<double> least_sum{};
  Held<double> greatest_sum{};
  // Whether each varies along a row only, and otherwise not along it at all.
  Held<bool> scale_varies{};
  Held<bool> bias_varies{};
};
using NormRowsArguments = NormRowsArgumentsOf<Value>;

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_NORMALIZE_KERNELS_H_
