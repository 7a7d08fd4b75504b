// Plans the ops that move elements: Transpose, Cast and ReshapeCopy.
#ifndef AXIAL_OPS_PLAN_COPY_H_
#define AXIAL_OPS_PLAN_COPY_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "axial/ops/plan/problem.h"
#include "axial/ops/reshape.h"
#include "axial/ops/shape/transpose.h"

namespace axial::internal {

// A tile of a copy has about this many bytes, so it stays in the L2 cache.
inline constexpr int64_t kCopyTileBytes = 128 << 10;
// The bytes that a transposing tile reads from each input row, and writes to
// each output row.
inline constexpr int64_t kCopyReadBytes = 1024;
inline constexpr int64_t kCopyWriteBytes = 512;

// Orders the loops of a copy, and returns its tile. The loops that are densest
// in the output and in the input take turns, the side with the shorter run so
// far first, so that a tile uses whole cache lines of both.
inline Quad ArrangeCopy(int64_t size, Nest& nest, Offsets& origin) {
  nest.FollowMemory(&Offsets::output, origin);
  const auto distance = [&](int i) {
    return static_cast<uint64_t>(std::abs(nest[i].stride.input)) - 1;
  };
  Quad tile = {1, 1, 1, 1};
  int64_t read = size;
  int64_t written = size;
  for (int i = 0; i < nest.rank(); ++i) {
    int densest = i;
    for (int j = i + 1; j < nest.rank(); ++j) {
      if (distance(j) < distance(densest)) densest = j;
    }
    const bool for_input = read < written && read < kCopyReadBytes;
    if (for_input) nest.MoveInwards(densest, i);
    const bool reads = for_input || densest == i;
    const bool writes = !for_input || nest[i].stride.output == written;
    int64_t steps = nest[i].extent;
    if (i < kTileRank) {
      int64_t limit = HowManyFit(steps, size * Volume(tile), kCopyTileBytes);
      if (!reads && read < kCopyReadBytes) {
        // Leaves room for the loop that the input needs.
        const int64_t row =
            std::min(nest[densest].extent * read, kCopyReadBytes);
        limit = std::min(limit,
                         std::max(HowManyFit(steps, written, kCopyWriteBytes),
                                  HowManyFit(steps, row * (written / size),
                                             kCopyTileBytes / 2)));
      }
      steps = tile[i] = EvenSize(steps, limit);
    }
    if (reads) read *= steps;
    if (writes) written *= steps;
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
  problem.tile =
      ArrangeCopy(SizeOf(output.dtype()), problem.across, problem.origin);
}

constexpr int SameAxis(int axis) { return axis; }

inline Status CheckSameDType(std::string_view op, DType input, DType output) {
  if (input == output) return {};
  return Invalid(op, "output dtype is ", output,
                 ", but must be the input's dtype, ", input);
}

inline Status PrepareTranspose(const TensorSpec& input, const Axes& perm,
                               const TensorSpec& output, Problem& problem) {
  constexpr std::string_view kOp = "Transpose";
  AXIAL_RETURN_IF_ERROR(DescribeInput(kOp, input, problem));
  AXIAL_RETURN_IF_ERROR(CheckPermutation(input.shape(), perm));
  AXIAL_RETURN_IF_ERROR(CheckSameDType(kOp, input.dtype(), output.dtype()));
  AXIAL_RETURN_IF_ERROR(DescribeOutput(kOp, "output", output,
                                       PermutedShape(input.shape(), perm),
                                       problem.output));
  const auto source = [&](int i) { return SourceAxis(perm, i, input.rank()); };
  BuildCopyLoops(input, output, source, problem);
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
