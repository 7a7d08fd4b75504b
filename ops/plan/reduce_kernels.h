// What the plans and the kernels of the reductions and the arg-reductions agree
// on. The constants fix the order of operations, as those of order.h do.
#ifndef AXIAL_OPS_PLAN_REDUCE_KERNELS_H_
#define AXIAL_OPS_PLAN_REDUCE_KERNELS_H_

#include <cstdint>
#include <tuple>

#include "axial/ops/plan/kernel_arguments.h"

namespace axial::internal {

// A row is reduced in segments of this many vectors.
inline constexpr int64_t kRowSegmentVectors = 64;
// A search or a sum of bytes rounds nothing, and has more to do at a segment's
// end. The lanes of that sum, which have this size, hold 255 elements.
inline constexpr int64_t kExactSegmentVectors = 240;
constexpr int ByteSumLaneSize(bool bools) { return bools ? 1 : 2; }
// Shorter for a row that must be gathered, so that its neighbours fit too.
inline constexpr int64_t kGatheredSegmentVectors = 16;

// A column is reduced in segments of this many elements. After the first few,
// they join the segment's total in passes, each of which is a serial sum.
inline constexpr int64_t kColumnSegment = 128;
inline constexpr int kColumnPass = 8;
// Without passes, a kernel or its staging reads a segment's rows side by side.
// It then takes fewer, or a column of at most kShortColumn whole. Elements
// within kNearStride bytes share a stream of memory, so more go together.
inline constexpr int64_t kFarColumnSegment = 16;
inline constexpr int64_t kShortColumn = 24;
inline constexpr int64_t kNearColumnSegment = 64;
inline constexpr int64_t kNearStride = 512;

// A kernel holds the totals of at most this many bytes of columns.
inline constexpr int kWidestColumnBytes = 4 << 10;

// The results of this many segments join the running total at a time.
inline constexpr int64_t kMergeSegments = 16;
// More for a row that has so many, since each merge lets its stream run dry.
inline constexpr int64_t kLongMergeSegments = 128;
// Likewise for a line of so many dense runs up to this length, each a segment.
inline constexpr int64_t kShortRun = 256;

// A long line is cut into at most this many spans, which threads may share.
inline constexpr int64_t kMaxSpans = 16;

// A long line whose elements are closer than this many bytes is a row.
inline constexpr int64_t kNarrowStride = 32;
// Up to this many adjacent columns of that length are instead spread out: each
// becomes one column per lane, of every so many of its elements.
inline constexpr int64_t kMostSpreadColumns = 15;

// The layouts that kernels are scheduled for.
enum class ReduceForm : uint8_t {
  kRows,
  kLongRows,
  kColumns,
  kWideColumns,
  kPacked
};

template <template <typename> class Held>
struct FoldArgumentsOf {
  static constexpr int kLineDim = 0;
  auto all() { return std::tie(flip, read_ahead); }

  // The bits to flip in an element, so that the wanted extreme is the least, or
  // so that a byte to be summed is unsigned.
  Held<uint64_t> flip{};
  // How many bytes past each element to prefetch, or 0 for none.
  Held<int64_t> read_ahead{};
};
using FoldArguments = FoldArgumentsOf<Value>;

template <template <typename> class Held>
struct SearchArgumentsOf {
  static constexpr int kLineDim = 0;
  auto all() { return std::tie(flip, read_ahead, last, reversed, origin); }

  // As for a fold.
  Held<uint64_t> flip{};
  Held<int64_t> read_ahead{};
  // Whether a row's tie goes to the later position.
  Held<bool> last{};
  // A column's position i has the index origin + i, or origin - 1 - i if
  // `reversed`.
  Held<bool> reversed{};
  Held<int64_t> origin{};
};
using SearchArguments = SearchArgumentsOf<Value>;

// The elementwise steps before and after a fold. Each has a second input, with
// a base for each element, which only the shifted ones read.
enum class ReduceStep : uint8_t {
  kScale,
  kDivide,
  kScaledSqrt,
  kShiftedExp,
  kShiftedLog
};

template <template <typename> class Held>
struct StepArgumentsOf {
  static constexpr int kLineDim = kNoLineDim;
  auto all() { return std::tie(constant); }

  // A factor, a divisor or an exponent.
  Held<double> constant{};
};
using StepArguments = StepArgumentsOf<Value>;

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_REDUCE_KERNELS_H_
