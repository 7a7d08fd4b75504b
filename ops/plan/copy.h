// Plans the ops that move elements: Transpose, Cast and ReshapeCopy.
#ifndef AXIAL_OPS_PLAN_COPY_H_
#define AXIAL_OPS_PLAN_COPY_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "axial/ops/options.h"
#include "axial/ops/plan/problem.h"
#include "axial/ops/reshape.h"
#include "axial/ops/shape/transpose.h"

namespace axial::internal {

// The most bytes in a tile of a copy.
inline constexpr int64_t kCopyTileBytes = 1 << 20;

// Makes the loops that are densest in the output and in the input take turns,
// the side with the shorter run so far first, so that whole cache lines of both
// are used before they are evicted.
inline void InterleaveLoops(int64_t size, Nest& nest) {
  constexpr int64_t kEnoughBytes = 1024;
  const auto distance = [&](int i) {
    return static_cast<uint64_t>(std::abs(nest[i].stride.input)) - 1;
  };
  int64_t read = size;
  int64_t written = size;
  for (int i = 0; i + 1 < nest.rank() && read < kEnoughBytes; ++i) {
    int densest = i;
    for (int j = i + 1; j < nest.rank(); ++j) {
      if (distance(j) < distance(densest)) densest = j;
    }
    const bool for_input = read < written;
    if (for_input) nest.MoveInwards(densest, i);
    if (for_input || densest == i) read *= nest[i].extent;
    if (!for_input || nest[i].stride.output == written)
      written *= nest[i].extent;
  }
}

// Orders the loops of a copy, and returns its tile.
inline Quad ArrangeCopy(int64_t input_size, int64_t size, Nest& nest,
                        Offsets& origin) {
  nest.FollowMemory(&Offsets::output, origin);
  InterleaveLoops(size, nest);
  Quad tile = {1, 1, 1, 1};
  const auto grow = [&](int i, int64_t most, int64_t bytes) {
    const int64_t before = std::exchange(tile[i], 1);
    const int64_t fit = HowManyFit(nest[i].extent, size * Volume(tile), bytes);
    tile[i] = std::max(before, EvenSize(nest[i].extent, std::min(most, fit)));
  };
  // The loop that jumps between the input's rows takes only so many that the
  // next loop still finds their cache lines.
  const bool runs = std::abs(nest[0].stride.input) == input_size;
  const int jumping = runs ? 1 : 0;
  const bool shares_lines = nest[0].extent * size < 4 * kVectorBytes;
  const int64_t rows = runs && shares_lines ? 8 : 512;
  for (int i = 0; i < kTileRank; ++i) {
    grow(i, i == jumping ? rows : INT64_MAX, kCopyTileBytes);
    if (i == jumping + 1)
      grow(jumping, INT64_MAX, runs ? kStagingBytes : kCopyTileBytes);
  }
  return tile;
}

// Output axis i runs along input axis `source(i)`.
template <typename Source>
void BuildCopyLoops(const TensorSpec& input, const TensorSpec& output,
                    const Source& source, Problem& problem) {
  if (problem.output.footprint.empty()) return;
  for (int axis = output.rank() - 1; axis >= 0; --axis) {
    problem.across.Add(
        {output.shape()[axis],
         {ByteStride(input, source(axis)), ByteStride(output, axis), 0}});
  }
  problem.tile = ArrangeCopy(SizeOf(input.dtype()), SizeOf(output.dtype()),
                             problem.across, problem.origin);
}

inline constexpr int64_t kMaxTableEntries = 256;

// When even the innermost four loops are too short to repay a call, moves the
// innermost ones into `along`, for a kernel that reads their offsets in a
// table.
inline void TabulateShortLoops(Problem& problem) {
  const int size = SizeOf(problem.input.dtype);
  // The offsets must be 31-bit numbers.
  const auto is_near = [](const TensorFacts& tensor) {
    return tensor.footprint.begin == 0 && tensor.footprint.end <= INT32_MAX;
  };
  if (problem.across.rank() <= kTileRank ||
      Volume(problem.tile) >= kMaxTableEntries / 2 || size > 8 ||
      (size & (size - 1)) != 0 || !is_near(problem.input) ||
      !is_near(problem.output)) {
    return;
  }
  const Nest loops = std::exchange(problem.across, {});
  for (const Loop& loop : loops) {
    const bool fits = problem.across.rank() == 0 &&
                      problem.along.Count() * loop.extent <= kMaxTableEntries;
    (fits ? problem.along : problem.across).Add(loop);
  }

  const int64_t room = kCopyTileBytes / kMaxTableEntries;
  const int64_t width = std::min(problem.across[0].extent, room);
  problem.tile = {width, HowManyFit(problem.across[1].extent, width, room), 1,
                  1};
}

constexpr int SameAxis(int axis) { return axis; }

inline Status CheckSameDType(std::string_view op, DType input, DType output) {
  if (input == output) return {};
  return Invalid(op, "output dtype is ", output,
                 ", but must be the input's dtype, ", input);
}

inline Status PrepareTranspose(const TensorSpec& input, const Axes& perm,
                               const TensorSpec& output, Conjugate conjugate,
                               Problem& problem) {
  constexpr std::string_view kOp = "Transpose";
  AXIAL_RETURN_IF_ERROR(DescribeInput(kOp, input, problem));
  AXIAL_RETURN_IF_ERROR(CheckPermutation(input.shape(), perm));
  AXIAL_RETURN_IF_ERROR(CheckSameDType(kOp, input.dtype(), output.dtype()));
  AXIAL_RETURN_IF_ERROR(DescribeOutput(kOp, "output", output,
                                       PermutedShape(input.shape(), perm),
                                       problem.output));
  const auto source = [&](int i) { return SourceAxis(perm, i, input.rank()); };
  BuildCopyLoops(input, output, source, problem);
  if (conjugate == Conjugate::kNo) TabulateShortLoops(problem);
  return {};
}

inline Status PrepareCast(const TensorSpec& input, const TensorSpec& output,
                          Problem& problem) {
  constexpr std::string_view kOp = "Cast";
  AXIAL_RETURN_IF_ERROR(DescribeInput(kOp, input, problem));
  if (input.dtype() != output.dtype()) {
    AXIAL_RETURN_IF_ERROR(CheckRealDType(kOp, "input", input.dtype()));
    AXIAL_RETURN_IF_ERROR(CheckRealDType(kOp, "output", output.dtype()));
  }
  AXIAL_RETURN_IF_ERROR(
      DescribeOutput(kOp, "output", output, input.shape(), problem.output));
  BuildCopyLoops(input, output, SameAxis, problem);
  return {};
}

// If neither tensor can be viewed in the other's shape, `along` gets the
// input's loops and `across` the output's.
inline Status PrepareReshapeCopy(const TensorSpec& input,
                                 const TensorSpec& output, Problem& problem) {
  constexpr std::string_view kOp = "ReshapeCopy";
  AXIAL_RETURN_IF_ERROR(DescribeInput(kOp, input, problem));
  AXIAL_RETURN_IF_ERROR(CheckSameDType(kOp, input.dtype(), output.dtype()));
  AXIAL_RETURN_IF_ERROR(
      DescribeOutput(kOp, "output", output, output.shape(), problem.output));
  problem.length = ElementCount(input.shape());
  if (ElementCount(output.shape()) != problem.length) {
    return Invalid(kOp, "output shape is ", output.shape(), ", but must have ",
                   problem.length, " elements for input shape ", input.shape());
  }
  if (problem.length == 0) return {};
  const DType dtype = input.dtype();
  if (Shape strides = input.shape();
      FindStrides(output, input.shape(), strides)) {
    BuildCopyLoops(input, {dtype, input.shape(), strides}, SameAxis, problem);
  } else if (strides = output.shape();
             FindStrides(input, output.shape(), strides)) {
    BuildCopyLoops({dtype, output.shape(), strides}, output, SameAxis, problem);
  } else {
    for (int i = input.rank() - 1; i >= 0; --i) {
      problem.along.Add({input.shape()[i], {ByteStride(input, i), 0, 0}});
    }
    for (int i = output.rank() - 1; i >= 0; --i) {
      problem.across.Add({output.shape()[i], {0, ByteStride(output, i), 0}});
    }
  }
  return {};
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_COPY_H_
