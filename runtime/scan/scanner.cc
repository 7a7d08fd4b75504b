#include "axial/runtime/scan/scanner.h"

#include <algorithm>

#include "axial/ops/plan/copy.h"
#include "axial/ops/plan/scan.h"
#include "axial/runtime/copy/cast.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/lines.h"

namespace axial::internal {
namespace {

// Keeps a kernel's extents within 32 bits.
constexpr int64_t kLongestRow = 1 << 24;
// Wide columns advance this many rows at a time: enough to repay the calls for
// the narrow strips at their edge, and few enough for those to be in cache.
constexpr int64_t kColumnRows = 4 * kScanPeriod;

char* StagingOf(const Problem& problem, char* workspace) {
  return workspace + kScanStateRows * problem.row_bytes;
}

// Casts a flattened input that no one stride walks into the output.
void Gather(const Problem& problem, const Addresses& at,
            const Workers& workers) {
  Nest nest = problem.across;
  for (const Loop& loop : problem.along) nest.Add(loop);
  Offsets origin = {};
  const Quad tile = ArrangeCopy(SizeOf(problem.input.dtype),
                                SizeOf(problem.output.dtype), nest, origin);
  ForEachCopyTile(problem, nest, origin, tile, at, workers, Convert);
}

// Moves each line's elements one place on, dropping the last.
void ShiftInPlace(const Problem& problem, const Block& lines, char* workspace) {
  const int64_t count = lines.extents[kAcross] * lines.extents[kAcross + 1];
  const int64_t chunk = problem.staging_bytes / (count * lines.size);
  for (int64_t end = lines.extents[kAlong] - 1; end > 0; end -= chunk) {
    const int64_t first = std::max<int64_t>(end - chunk, 0);
    const Block from = lines.Part(kAlong, first, end - first);
    const Block staged = StagingFor(from, LaneDim(problem), from.dtype,
                                    StagingOf(problem, workspace));
    Copy(from, staged);
    Copy(staged, lines.Part(kAlong, first + 1, end - first));
  }
}

}  // namespace

Scanner::Scanner(const ScanMethod& method, const Problem& problem,
                 const Block& input, const Block& output, const Block& indices)
    : method_(method),
      problem_(problem),
      input_(input),
      output_(output),
      indices_(indices),
      step_(problem.form == Form::kRows ? problem.lanes() : 1) {
  const int dim = LaneDim(problem);
  reads_directly_ = KeepsBits(input.dtype, method.dtype) && input.IsDense(dim);
  writes_directly_ =
      KeepsBits(method.dtype, output.dtype) && output.IsDense(dim);
  indexes_directly_ = !problem.has_indices ||
                      (indices.dtype == DType::kInt64 && indices.IsDense(dim));
  const int64_t each = input.extents[kAcross] * input.extents[kAcross + 1] *
                       (problem.has_indices ? 8 : SizeOf(problem.accumulator));
  staged_length_ = RoundDown(HowManyFit(RoundUp(input.extents[kAlong], step_),
                                        each, problem.staging_bytes),
                             step_);
}

Block Scanner::State(int i, char* workspace) const {
  const DType dtype =
      problem_.has_indices && i == 1 ? DType::kInt64 : problem_.accumulator;
  const int64_t size = SizeOf(dtype);
  const int64_t width = input_.extents[kAcross];
  return {workspace + i * problem_.row_bytes,
          dtype,
          {step_, 1, width, input_.extents[kAcross + 1]},
          {size, 0, size * step_, size * step_ * width}};
}

char* Scanner::Spare(char* workspace) const {
  return StagingOf(problem_, workspace) + problem_.staging_bytes;
}

// A row is padded to whole vectors. The padding comes last, so whatever it
// holds reaches no output.
Block Scanner::Staging(int64_t count, DType dtype, char* buffer) const {
  const Block padded = input_.Part(kAlong, 0, RoundUp(count, step_));
  return StagingFor(padded, LaneDim(problem_), dtype, buffer)
      .Part(kAlong, 0, count);
}

Block Scanner::Load(int64_t first, int64_t count, char* workspace) const {
  Block part = input_.Part(kAlong, first, count);
  if (reads_directly_ && RoundDown(count, step_) == count) return part;
  const Block staged =
      Staging(count, method_.dtype, StagingOf(problem_, workspace));
  Convert(part, staged);
  return staged;
}

void Scanner::Scan(int64_t first, int64_t end, char* workspace) const {
  const bool direct = reads_directly_ && writes_directly_ && indexes_directly_;
  int64_t chunk = staged_length_;
  if (direct) chunk = step_ > 1 ? kLongestRow : std::max(chunk, kColumnRows);
  // Kernels are quickest on whole periods, which is worth a call if there are
  // two.
  const int64_t period = kScanPeriod * step_;
  while (first < end) {
    int64_t count = std::min(chunk, end - first);
    const bool more = first + count < end;
    if (more ? count >= period : step_ > 1 && count >= 2 * period) {
      count = RoundDown(count, period);
    } else if (direct && count > step_) {
      count = RoundDown(count, step_);
    }
    if (direct && count >= step_) {
      CallKernel(first, count, {input_, first}, {output_, first},
                 {indices_, first}, workspace);
    } else {
      ScanStaged(first, count, workspace);
    }
    first += count;
  }
}

void Scanner::ScanStaged(int64_t first, int64_t count, char* workspace) const {
  const bool ragged = RoundDown(count, step_) != count;
  const bool stages_values = ragged || !writes_directly_;
  const bool stages_indices =
      problem_.has_indices && (ragged || !indexes_directly_);
  const Block output = output_.Part(kAlong, first, count);
  const Block indices = indices_.Part(kAlong, first, count);
  const Block values = stages_values ? Staging(count, method_.dtype,
                                               StagingOf(problem_, workspace))
                                     : output;
  const Block places = stages_indices
                           ? Staging(count, DType::kInt64, Spare(workspace))
                           : indices;
  CallKernel(first, count, {Load(first, count, workspace), 0}, {values, 0},
             {places, 0}, workspace);
  if (stages_values) Convert(values, output);
  if (stages_indices) Convert(places, indices);
}

void Scanner::CallKernel(int64_t first, int64_t count, const Start& input,
                         const Start& output, const Start& indices,
                         char* workspace) const {
  const int shift = __builtin_ctzll(step_);
  const int64_t steps = RoundUp(count, step_) >> shift;
  Scalars scalars;
  scalars.flip = FlipFor(problem_.accumulator, problem_.minimum);
  scalars.done = first >> shift;
  scalars.phase = static_cast<int32_t>(scalars.done & (kScanPeriod - 1));
  scalars.rest = static_cast<int32_t>(steps & (kScanPeriod - 1));
  scalars.reversed = problem_.scan.reverse;
  scalars.origin = scalars.reversed ? problem_.length : 0;
  scalars.last = problem_.last_tie;

  const auto in_steps = [&](const Start& start) {
    const Quad& strides = start.lines.strides;
    return Block(
        start.lines.data + start.element * strides[kAlong], start.lines.dtype,
        {step_, steps, input_.extents[kAcross], input_.extents[kAcross + 1]},
        {strides[kAlong], step_ * strides[kAlong], strides[kAcross],
         strides[kAcross + 1]});
  };
  Block source = in_steps(input);
  const int results = problem_.has_indices ? 2 : 1;
  const int planes = results + method_.states;
  Block outputs[kMaxOutputs] = {
      in_steps(output), results == 2 ? in_steps(indices) : State(0, workspace),
      State(2 - results, workspace), State(3 - results, workspace)};
  if (step_ > 1)
    return Call(method_.kernel, source, nullptr, scalars, outputs, planes);

  // A column kernel takes whole vectors, a narrowest strip, or less than that.
  for (int64_t left = source.extents[kAcross];;) {
    const int64_t lanes = problem_.lanes();
    const int64_t width = left >= lanes
                              ? RoundDown(left, lanes)
                              : std::min<int64_t>(left, kNarrowestStrip);
    source.extents[kAcross] = outputs[0].extents[kAcross] = width;
    Call(method_.kernel, source, nullptr, scalars, outputs, planes);
    left -= width;
    if (left == 0) return;
    source.data += width * source.size;
    for (Block& plane : outputs) plane.data += width * plane.size;
  }
}

void RunScan(const ScanMethod& method, const Problem& problem,
             const Addresses& at, const Workers& workers) {
  const bool gathered = problem.along.rank() > 1;
  if (gathered) Gather(problem, at, workers);
  const int64_t length = problem.length;
  ForEachTileOfLines(
      problem, workers, method.share != nullptr,
      [&](const Tile& tile, const Workers& team) {
        const auto lines = [&](const void* data, const TensorFacts& facts,
                               Operand operand) {
          return LinesOf(problem, tile, data, facts.dtype, operand)
              .With(kAlong, length, problem.scan.line.stride.*operand);
        };
        Block output = lines(at.output, problem.output, &Offsets::output);
        Block input =
            gathered ? output : lines(at.input, problem.input, &Offsets::input);
        Block indices = problem.has_indices ? lines(at.indices, problem.indices,
                                                    &Offsets::indices)
                                            : output;
        if (problem.scan.exclusive) {
          const bool in_place = input.data == output.data;
          if (in_place) ShiftInPlace(problem, input, team.workspace());
          Fill(method.identity, output.Part(kAlong, 0, 1));
          if (problem.has_indices) Fill(-1, indices.Part(kAlong, 0, 1));
          if (length == 1) return;
          input = input.Part(kAlong, in_place ? 1 : 0, length - 1);
          output = output.Part(kAlong, 1, length - 1);
          indices = indices.Part(kAlong, 1, length - 1);
        }
        if (method.packed != nullptr && IsPacked(problem, input) &&
            IsPacked(problem, output) && input.data != output.data &&
            KeepsBits(input.dtype, method.dtype) &&
            KeepsBits(method.dtype, output.dtype)) {
          return Call(method.packed, input.Swapped(kAlong, kSegment),
                      output.Swapped(kAlong, kSegment));
        }
        const Scanner scanner(method, problem, input, output, indices);
        if (team.count() > 1) return method.share(scanner, team);
        scanner.Scan(0, input.extents[kAlong], team.workspace());
      });
}

}  // namespace axial::internal
