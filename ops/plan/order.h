// The constants that fix the order of floating-point operations in every
// family. They belong to the algorithms and are the same on every CPU: changing
// one changes results. docs/numerics.md derives the error bounds from them.
#ifndef AXIAL_OPS_PLAN_ORDER_H_
#define AXIAL_OPS_PLAN_ORDER_H_

#include <cstdint>

namespace axial::internal {

// The bytes of accumulators in a logical vector, whatever a register holds.
inline constexpr int kVectorBytes = 64;

// A row is combined in trees of this many logical vectors.
inline constexpr int kTreeVectors = 4;

// A line whose elements are close, but not adjacent, is gathered into a row if
// it has at least this many logical vectors.
inline constexpr int64_t kMinGatheredVectors = 8;

// Lines up to this length have kernels of their own when there are no gaps
// between them. Those keep a column's order.
inline constexpr int kLongestPacked = 8;

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_ORDER_H_
