#include "axial/runtime/scan/scanner.h"

#include <algorithm>

#include "axial/ops/builtins.h"
#include "axial/ops/plan/scan.h"
#include "axial/runtime/copy/convert.h"
#include "axial/runtime/lines.h"
#include "axial/runtime/platform/cpu.h"
#include "axial/runtime/platform/stream.h"
#include "axial/runtime/scan/interleaved.h"

namespace axial::internal {
namespace {

// Wide columns advance this many rows at a time: enough to repay the calls for
// the narrow strips at their edge, and few enough for those to be in cache.
constexpr int64_t kColumnRows = 4 * kScanPeriod;

int32_t GroupSteps(int64_t steps, int phase, bool in_passes) {
  const auto divides = [&](int size) {
    return ((steps | phase) & (size - 1)) == 0;
  };
  if (divides(kScanPeriod)) return kScanPeriod;
  return in_passes && divides(kRowsPerPass) ? kRowsPerPass
                                            : static_cast<int32_t>(steps);
}

}  // namespace

Scanner::Scanner(const ScanMethod& method, const ScanPlan& plan,
                 ScanStrategy strategy, const Block& input, const Block& output,
                 const Block& indices)
    : method_(method),
      plan_(plan),
      strategy_(strategy),
      input_(input),
      output_(output),
      indices_(indices),
      step_(plan.form == Form::kRows ? plan.lanes() : 1) {
  const int64_t each = input.extents[kAcross] * input.extents[kAcross + 1] *
                       (plan.has_indices ? 8 : SizeOf(plan.accumulator));
  staged_length_ = RoundDown(HowManyFit(RoundUp(input.extents[kAlong], step_),
                                        each, plan.staging.count),
                             step_);
}

Block Scanner::State(int i, char* workspace) const {
  const DType dtype =
      plan_.has_indices && i == 1 ? DType::kInt64 : plan_.accumulator;
  const int64_t size = SizeOf(dtype);
  const int64_t width = input_.extents[kAcross];
  return {
      plan_.state.In(workspace, i),
      dtype,
      {step_, 1, width, input_.extents[kAcross + 1]},
      {size, 0, size * step_,
       size * (width == 1 ? step_ : RoundUp(step_ * width, plan_.lanes()))}};
}

// A row is padded to whole vectors. The padding comes last, so whatever it
// holds reaches no output.
Block Scanner::Staging(int64_t count, DType dtype, char* buffer) const {
  const Block padded = input_.Part(kAlong, 0, RoundUp(count, step_));
  return StagingFor(padded, LaneDim(plan_), dtype, buffer)
      .Part(kAlong, 0, count);
}

Block Scanner::Load(int64_t first, int64_t count, char* workspace) const {
  Block part = input_.Part(kAlong, first, count);
  if (plan_.reads_directly && RoundDown(count, step_) == count) return part;
  const Block staged =
      Staging(count, plan_.kernel_dtype, plan_.staging.In(workspace));
  Convert(part, staged);
  return staged;
}

void Scanner::Scan(int64_t first, int64_t end, char* workspace) const {
  const bool direct =
      plan_.reads_directly && plan_.writes_directly && plan_.indexes_directly;
  const int64_t width = input_.extents[kAcross];
  if (strategy_ == ScanStrategy::kInterleavedRows)
    first = ScanInterleaved(*this, first, end, workspace);
  if (strategy_ == ScanStrategy::kStreamedColumns)
    return ScanStreamed(first, end, workspace);
  int64_t chunk = staged_length_;
  if (direct) {
    chunk = step_ > 1 || StripOf(width) == width ? kLongestRow
                                                 : std::max(chunk, kColumnRows);
  }
  // Kernels are quickest on whole periods, and next on whole passes. Either is
  // worth a call only if there is enough of it.
  const int64_t period = kScanPeriod * step_;
  constexpr int64_t kWorthACall = 64;
  while (first < end) {
    int64_t count = std::min(chunk, end - first);
    const bool more = first + count < end;
    if (count >= (more ? period : 2 * period)) {
      count = RoundDown(count, period);
    } else if (step_ == 1 && count > kRowsPerPass && width >= kWorthACall) {
      count = RoundDown(count, kRowsPerPass);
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

void Scanner::ScanStreamed(int64_t first, int64_t end, char* workspace) const {
  const int64_t row_bytes = input_.strides[kAlong];
  // A store across two cache lines would wait for the streamed ones to finish.
  const int64_t pitch = RoundUp(row_bytes, kVectorBytes);
  const int64_t fit =
      std::max<int64_t>(kStreamPieceBytes / pitch, kRowsPerPass);
  const int64_t rows =
      RoundDown(fit, fit < kScanPeriod ? kRowsPerPass : kScanPeriod);
  Block staged = output_.With(kAlong, rows, pitch);
  staged.data = plan_.staging.In(workspace);
  for (; first < end; first += rows) {
    const int64_t count = std::min(rows, end - first);
    CallKernel(first, count, {input_, first}, {staged, 0}, {staged, 0},
               workspace);
    for (int64_t i = 0; i < count; ++i) {
      const int64_t offset = (first + i) * row_bytes;
      StreamOut(staged.data + i * staged.strides[kAlong], output_.data + offset,
                row_bytes,
                UpcomingInput(input_.data + offset, output_.data + offset));
    }
  }
  FinishStreaming();
}

// How many of `width` columns one call of the kernel takes.
int64_t Scanner::StripOf(int64_t width) const {
  if (FactsOf(ActiveIsa()).Has(IsaFacts::kMasks)) return width;
  const int64_t lanes = plan_.lanes();
  return width < lanes ? std::min<int64_t>(width, kNarrowestStrip)
                       : RoundDown(width, lanes);
}

void Scanner::ScanStaged(int64_t first, int64_t count, char* workspace) const {
  const bool ragged = RoundDown(count, step_) != count;
  const bool stages_values = ragged || !plan_.writes_directly;
  const bool stages_indices =
      plan_.has_indices && (ragged || !plan_.indexes_directly);
  const Block output = output_.Part(kAlong, first, count);
  const Block indices = indices_.Part(kAlong, first, count);
  const Block values = stages_values ? Staging(count, plan_.kernel_dtype,
                                               plan_.staging.In(workspace))
                                     : output;
  const Block places =
      stages_indices ? Staging(count, DType::kInt64, plan_.spare.In(workspace))
                     : indices;
  CallKernel(first, count, {Load(first, count, workspace), 0}, {values, 0},
             {places, 0}, workspace);
  if (stages_values) Convert(values, output);
  if (stages_indices) Convert(places, indices);
}

void Scanner::CallKernel(int64_t first, int64_t count, const Start& input,
                         const Start& output, const Start& indices,
                         char* workspace) const {
  const int shift = TrailingZeros(step_);
  const int64_t steps = RoundUp(count, step_) >> shift;
  ScanArguments arguments;
  arguments.flip = plan_.flip;
  arguments.done = first >> shift;
  arguments.phase = static_cast<int32_t>(arguments.done & (kScanPeriod - 1));
  arguments.group_steps =
      GroupSteps(steps, arguments.phase, /*in_passes=*/step_ == 1);
  arguments.reversed = plan_.reverse;
  arguments.origin = arguments.reversed ? plan_.length : 0;
  arguments.last = plan_.last_tie;

  const auto in_steps = [&](const Start& start) {
    const Quad& strides = start.lines.strides;
    return Block(
        start.lines.data + start.element * strides[kAlong], start.lines.dtype,
        {step_, steps, input_.extents[kAcross], input_.extents[kAcross + 1]},
        {strides[kAlong], step_ * strides[kAlong], strides[kAcross],
         strides[kAcross + 1]});
  };
  Block source = in_steps(input);
  const int results = plan_.has_indices ? 2 : 1;
  const auto kernel = method_.For(plan_.kernel_form, plan_);
  Block outputs[kMaxScanOutputs] = {
      in_steps(output), results == 2 ? in_steps(indices) : State(0, workspace),
      State(2 - results, workspace), State(3 - results, workspace)};
  const Blocks used = {outputs, results + plan_.states};
  if (step_ > 1) return Call(kernel, source, used, arguments);

  arguments.in_order = strategy_ == ScanStrategy::kColumnsInOrder;
  for (int64_t left = source.extents[kAcross];;) {
    const int64_t width = StripOf(left);
    source.extents[kAcross] = width;
    for (Block& block : outputs) block.extents[kAcross] = width;
    Call(kernel, source, used, arguments);
    left -= width;
    if (left == 0) return;
    source.data += width * source.size;
    for (Block& block : outputs) block.data += width * block.size;
  }
}

}  // namespace axial::internal
