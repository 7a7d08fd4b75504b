// What a plan holds: an op in canonical form, as plain data.
#ifndef AXIAL_OPS_PLAN_PROBLEM_H_
#define AXIAL_OPS_PLAN_PROBLEM_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "axial/ops/plan/checks.h"
#include "axial/ops/plan/nest.h"
#include "axial/ops/plan/order.h"
#include "axial/ops/plan/self_overlap.h"
#include "axial/ops/plan/tiling.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial::internal {

// A line is the elements that one result of a reduction, or one run of a scan,
// covers. A kernel's vector lanes lie along a line, or across several.
enum class Form : bool { kColumns, kRows };

// Half of the smallest L1 cache among the supported CPUs.
inline constexpr int64_t kStagingBytes = 16 << 10;
inline constexpr int64_t kPageBytes = 4 << 10;
// The most bytes of results or state that a tile of lines has.
inline constexpr int64_t kTileBytes = 4 << 10;
// The most scratch that a worker may need.
inline constexpr int64_t kMaxWorkspace = 256 << 10;
// A workspace up to this size lives on the stack of a serial call.
inline constexpr int64_t kStackWorkspace = 20 << 10;
// Less input than this does not repay waking a thread.
inline constexpr int64_t kBytesPerWorker = 256 << 10;

struct TensorFacts {
  // A complex tensor in a scan or reduction has its parts' dtype.
  DType dtype = DType::kInt64;
  int alignment = 1;
  Footprint footprint;
};

struct Problem {
  std::string_view op;
  TensorFacts input, output, indices;

  // The loops along a line, and the loops across the lines. A copy has only
  // the latter. Both start at `origin`.
  Nest along, across;
  Offsets origin = {};
  // The size of a tile of `across`.
  Quad tile = {1, 1, 1, 1};
  // The elements of a line.
  int64_t length = 0;

  // The dtype that the kernels accumulate in, and how their lanes lie.
  DType accumulator = DType::kFloat32;
  Form form = Form::kColumns;

  // Whether a column kernel takes the lines one at a time, which needs no
  // staging.
  bool line_by_line = false;

  bool has_indices = false;
  bool may_run_in_place = false;
  // Whether the least element is wanted, as by min, ArgMin and all.
  bool minimum = false;
  bool last_tie = false;

  struct {
    // The scanned loop. If `along` has several, it is the output's.
    Loop line = {1, {}};
    bool exclusive = false;
    bool reverse = false;
    // Whether the lines are rows of at most one period, without indices.
    bool short_rows = false;
  } scan;

  struct {
    ReduceKind kind = ReduceKind::kSum;
    // Each run of along[0] is cut into `per_run` segments of `segment`
    // elements, the last of which takes what is left.
    int64_t segment = 1;
    int64_t per_run = 1;
    int64_t segments = 1;
    int64_t spans = 1;
    // The segments whose results are merged at a time.
    int64_t merged = kMergeSegments;
    // If above 1, each line is dealt out into that many, which lie side by side
    // in memory. `along` then describes those, and the last few elements are
    // left over.
    int64_t hands = 1;
  } fold;

  // The bytes of one value for each line of a tile, of a staging buffer, and of
  // all that one worker needs. Each is a multiple of kVectorBytes.
  int64_t row_bytes = 0;
  int64_t staging_bytes = 0;
  int64_t workspace_bytes = 0;
  // How many workers the problem can keep busy.
  int64_t useful_workers = 1;

  // The accumulators in a logical vector.
  int64_t lanes() const {
    return kVectorBytes >> __builtin_ctz(SizeOf(accumulator));
  }
  // Whether the input is likely to outgrow the caches.
  bool IsLarge() const { return useful_workers * kBytesPerWorker >= 16 << 20; }
  int Workers(int offered) const {
    return static_cast<int>(std::clamp<int64_t>(offered, 1, useful_workers));
  }
  size_t ScratchSize(int offered) const {
    const int workers = Workers(offered);
    if (workers == 1 && workspace_bytes <= kStackWorkspace) return 0;
    return static_cast<size_t>(workers * workspace_bytes);
  }
};

inline Status Describe(std::string_view op, std::string_view argument,
                       const TensorSpec& spec, TensorFacts& facts) {
  facts.dtype = spec.dtype();
  const bool opaque = ClassOf(spec.dtype()) == TypeClass::kOpaque;
  facts.alignment = opaque ? 1 : SizeOf(PartType(spec.dtype()));
  return CheckSpec(op, argument, spec, facts.footprint);
}

// Starts `problem` from its input, which it checks.
inline Status DescribeInput(std::string_view op, const TensorSpec& input,
                            Problem& problem) {
  problem.op = op;
  AXIAL_RETURN_IF_ERROR(Describe(op, "input", input, problem.input));
  const int64_t bytes = ElementCount(input.shape()) * SizeOf(input.dtype());
  problem.useful_workers = std::max<int64_t>(bytes / kBytesPerWorker, 1);
  return {};
}

inline Status DescribeOutput(std::string_view op, std::string_view argument,
                             const TensorSpec& output, const Shape& expected,
                             TensorFacts& facts) {
  AXIAL_RETURN_IF_ERROR(Describe(op, argument, output, facts));
  if (output.shape() != expected) {
    return Invalid(op, argument, " shape is ", output.shape(), ", but must be ",
                   expected);
  }
  if (!facts.footprint.empty() && SelfOverlapSearch(output).MayOverlap()) {
    return Invalid(op, argument, " strides are ", output.strides(),
                   ", but must keep the elements apart for shape ", expected);
  }
  return {};
}

// Refuses an index dtype that cannot count a line of `length`.
inline Status CheckIndices(std::string_view op, std::string_view argument,
                           DType dtype, int64_t length) {
  if (dtype == DType::kInt32 && length - 1 > INT32_MAX) {
    return Invalid(op, argument, " dtype is int32, but must be int64 for ",
                   length, " positions");
  }
  return CheckIndexDType(op, argument, dtype);
}

// The stride of an extent of 1 is not checked, so it must not be used.
inline int64_t ByteStride(const TensorSpec& spec, int axis) {
  if (spec.shape()[axis] == 1) return 0;
  return spec.strides()[axis] * SizeOf(spec.dtype());
}

inline int64_t LineLength(const Shape& shape, AxisSet axes) {
  int64_t length = 1;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    if (Contains(axes, axis)) length *= shape[axis];
  }
  return length;
}

// Makes the two parts of a complex number two lines.
inline void SplitComplex(Problem& problem) {
  if (!IsComplex(problem.input.dtype)) return;
  problem.input.dtype = PartType(problem.input.dtype);
  problem.output.dtype = PartType(problem.output.dtype);
  problem.across.Add(
      {2, {SizeOf(problem.input.dtype), SizeOf(problem.output.dtype), 0}});
}

// Half-precision floats accumulate in float32, and small integers in int32.
constexpr DType Widened(DType dtype) {
  if (SizeOf(dtype) >= 4) return dtype;
  return IsFloat(dtype) ? DType::kFloat32 : DType::kInt32;
}

// Sets the form from the line's innermost loop alone, since the form decides
// the order of operations. A row has at least `shortest` adjacent elements, or
// many that lie less than `narrow` bytes apart.
inline void ChooseForm(const Loop& line, int64_t shortest, int64_t narrow,
                       Problem& problem) {
  const int64_t stride = std::abs(line.stride.input);
  const bool adjacent = stride == SizeOf(problem.input.dtype);
  const bool rows =
      adjacent ? line.extent >= shortest
               : stride < narrow &&
                     line.extent >= kMinGatheredVectors * problem.lanes();
  problem.form = rows ? Form::kRows : Form::kColumns;
}

// Puts first the loop of `across` that a column kernel's lanes should follow.
inline void OrderLines(Problem& problem) {
  Nest& across = problem.across;
  across.FollowMemory(&Offsets::input, problem.origin);
  constexpr int64_t kTooFewToStage = 128;
  problem.line_by_line =
      problem.form == Form::kColumns && across.rank() == 1 &&
      across[0].stride.input != SizeOf(problem.input.dtype) &&
      across[0].extent * problem.length <= kTooFewToStage;
  constexpr int64_t kNarrowestVector = 16;
  if (problem.form == Form::kColumns &&
      across[0].extent * SizeOf(problem.accumulator) < kNarrowestVector &&
      across[1].extent > 4 * across[0].extent) {
    across.MoveInwards(1, 0);
  }
}

// Sets a tile of at most `lines` lines, and the row of `size` bytes for each.
inline void ChooseTile(int64_t lines, int64_t size, Problem& problem) {
  const Loop first = problem.across[0];
  const Loop second = problem.across[1];
  // A narrow loop that OrderLines moved out shares cache lines with the first.
  const bool interleaved = second.stride.input < first.stride.input &&
                           second.stride.input > 0 && second.extent < lines;
  const int64_t width =
      EvenSize(first.extent, interleaved ? lines / second.extent : lines);
  const int64_t depth = HowManyFit(second.extent, width, lines);
  problem.tile = {width, depth, 1, 1};
  // An odd number of cache lines, so that rows do not compete for cache sets.
  problem.row_bytes =
      RoundUp(width * depth * size, kVectorBytes) | kVectorBytes;
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_PROBLEM_H_
