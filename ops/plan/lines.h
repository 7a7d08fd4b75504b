// What the plans of the ops along an axis share: lines, and tiles of them.
#ifndef AXIAL_OPS_PLAN_LINES_H_
#define AXIAL_OPS_PLAN_LINES_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "axial/ops/builtins.h"
#include "axial/ops/plan/nest.h"
#include "axial/ops/plan/order.h"
#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/tiling.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"

namespace axial::internal {

// A kernel's vector lanes lie along a line, or across several.
enum class Form : bool { kColumns, kRows };

// The most bytes of results or state that a tile of lines has.
inline constexpr int64_t kTileBytes = 4 << 10;

// A line is the elements that are combined with each other. Everything that
// fixes the order of operations on it (the form, and how it is cut) follows
// from `along` alone. `across` and its tiles only decide who does what when.
template <int N>
struct LinesPlan : Outline {
  // The accumulators in a logical vector.
  int64_t lanes() const {
    return kVectorBytes >> TrailingZeros(SizeOf(accumulator));
  }
  // How many lines lie side by side in a full tile.
  int64_t tile_width() const { return line_by_line ? 1 : tile[0]; }
  // Whether a column kernel's lanes are adjacent in a tensor.
  bool HasDenseColumns(int operand, DType dtype) const {
    return line_by_line || across.rank() == 0 ||
           across[0].stride[operand] == SizeOf(dtype);
  }

  // Those of the first input and output, or of a complex tensor's parts.
  DType input = DType::kFloat32;
  DType output = DType::kFloat32;
  DType accumulator = DType::kFloat32;
  Form form = Form::kColumns;
  // Whether a column kernel takes the lines one at a time, which needs no
  // staging.
  bool line_by_line = false;

  // The elements of a line.
  int64_t length = 0;
  // The size of a tile of `across`.
  Quad tile = {1, 1, 1, 1};
  // The loops along a line, and those across the lines. Both start at `origin`.
  Offsets<N> origin = {};
  Nest<N> along, across;
};

inline int64_t LineLength(const Shape& shape, AxisSet axes) {
  int64_t length = 1;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    if (Contains(axes, axis)) length *= shape[axis];
  }
  return length;
}

// The extreme of no elements, which casts to the end of any dtype's range.
inline double ExtremeOfNothing(DType dtype, bool minimum) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (minimum) return kInfinity;
  return dtype == DType::kBool ? 0 : -kInfinity;
}

// Sets the dtypes, and makes the two parts of a complex number two lines.
template <int N>
void SetDTypes(DType input, DType output, LinesPlan<N>& plan) {
  plan.input = PartType(input);
  plan.output = PartType(output);
  if (IsComplex(input))
    plan.across.Add({2, {SizeOf(plan.input), SizeOf(plan.output)}});
}

// Sets the form from the line's innermost loop alone, since the form decides
// the order of operations. A row has at least `shortest` adjacent elements, or
// many that lie less than `narrow` bytes apart.
template <int N>
void ChooseForm(const Loop<N>& line, int64_t shortest, int64_t narrow,
                LinesPlan<N>& plan) {
  const int64_t stride = std::abs(line.stride[kInput]);
  const bool rows = stride == SizeOf(plan.input)
                        ? line.extent >= shortest
                        : stride < narrow &&
                              line.extent >= kMinGatheredVectors * plan.lanes();
  plan.form = rows ? Form::kRows : Form::kColumns;
}

// Puts first the loop of `across` that a column kernel's lanes should follow.
template <int N>
void OrderLines(LinesPlan<N>& plan) {
  Nest<N>& across = plan.across;
  across.FollowMemory(kInput, plan.origin);
  constexpr int64_t kTooFewToStage = 128;
  plan.line_by_line = plan.form == Form::kColumns && across.rank() == 1 &&
                      across[0].stride[kInput] != SizeOf(plan.input) &&
                      across[0].extent * plan.length <= kTooFewToStage;
  constexpr int64_t kNarrowestVector = 16;
  if (plan.form == Form::kColumns &&
      across[0].extent * SizeOf(plan.accumulator) < kNarrowestVector &&
      across[1].extent > 4 * across[0].extent) {
    across.MoveInwards(1, 0);
  }
}

// Sets a tile of at most `lines` lines. Returns the bytes of a row that has
// `size` for each of them.
template <int N>
int64_t ChooseTile(int64_t lines, int64_t size, LinesPlan<N>& plan) {
  const Loop<N> first = plan.across[0];
  const Loop<N> second = plan.across[1];
  // A narrow loop that OrderLines moved out shares cache lines with the first.
  const bool interleaved = second.stride[kInput] < first.stride[kInput] &&
                           second.stride[kInput] > 0 && second.extent < lines;
  const int64_t width =
      EvenSize(first.extent, interleaved ? lines / second.extent : lines);
  const int64_t depth = HowManyFit(second.extent, width, lines);
  plan.tile = {width, depth, 1, 1};
  // An odd number of cache lines, so that rows do not compete for cache sets.
  return RoundUp(width * depth * size, kVectorBytes) | kVectorBytes;
}

// A tile for lines that need no workspace, large enough to hide its calls.
template <int N>
Quad StatelessTile(const LinesPlan<N>& plan) {
  constexpr int64_t kBytes = 128 << 10;
  if (plan.tile[0] == plan.across[0].extent) return plan.tile;
  const int64_t lines = kBytes / (plan.length * SizeOf(plan.input));
  return {EvenSize(plan.across[0].extent, std::max(lines, plan.tile[0])), 1, 1,
          1};
}

// Whether at least a logical vector of short lines, each the loop `line`, have
// no gaps between them in a tensor.
template <int N>
bool ArePacked(const LinesPlan<N>& plan, const Loop<N>& line, int operand,
               DType dtype) {
  return line.extent >= 2 && line.extent <= kLongestPacked &&
         line.stride[operand] == SizeOf(dtype) && !plan.line_by_line &&
         plan.across[0].stride[operand] == line.extent * SizeOf(dtype) &&
         plan.across[0].extent >= plan.lanes();
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_LINES_H_
