// The constants that fix the order of floating-point operations. They belong to
// the algorithms and are the same on every CPU: changing one changes results.
// docs/numerics.md derives the error bounds from them.
#ifndef AXIAL_OPS_PLAN_ORDER_H_
#define AXIAL_OPS_PLAN_ORDER_H_

#include <cstdint>

namespace axial::internal {

// The bytes of accumulators in a logical vector, whatever a register holds.
inline constexpr int kVectorBytes = 64;

// A row is reduced in segments of this many vectors, each in trees of four.
inline constexpr int64_t kRowSegmentVectors = 64;
inline constexpr int kTreeVectors = 4;
// An arg-reduction rounds nothing, and has more to do at a segment's end.
inline constexpr int64_t kArgSegmentVectors = 240;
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

// A long line is cut into at most this many spans, which threads may share.
inline constexpr int64_t kMaxSpans = 16;

// CumSum folds its running sum into a compensated total after this many steps.
inline constexpr int kScanPeriod = 16;

// A line whose elements are closer than this many bytes, but not adjacent, is
// gathered into a row if it has at least kMinGatheredVectors.
inline constexpr int64_t kNarrowStride = 32;
inline constexpr int64_t kNarrowScanStride = 12;
// A CumSum in float32 has kernels for up to three such rows that alternate.
inline constexpr int64_t kNarrowSumStride = 16;
inline constexpr int64_t kMinGatheredVectors = 8;

// Up to this many adjacent columns of that length are each summed as one column
// per lane instead, of every so many elements.
inline constexpr int64_t kMostDealtColumns = 15;

// A column scan takes a multiple of this many lines at once, or fewer than
// this.
inline constexpr int kNarrowestStrip = 8;

// It takes wide columns this many rows at a time, if it is given a multiple.
inline constexpr int kRowsPerPass = 4;

// Lines up to this length have kernels of their own when there are no gaps
// between them. Those keep a column's order.
inline constexpr int kLongestPacked = 8;

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_ORDER_H_
