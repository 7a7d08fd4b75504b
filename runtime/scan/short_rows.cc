#include "axial/runtime/scan/short_rows.h"

#include <cstring>

#include "axial/ops/builtins.h"
#include "axial/runtime/copy/convert.h"
#include "axial/runtime/lines.h"

namespace axial::internal {
namespace {

// The kernel takes whole vectors. What follows a row's end in the last one
// reaches no output of that row.
class ShortRows {
 public:
  ShortRows(const ScanMethod& method, const ScanPlan& plan, int64_t length,
            char* workspace)
      : method_(method),
        plan_(plan),
        lanes_(plan.lanes()),
        padded_(RoundUp(length, lanes_)),
        workspace_(workspace) {}

  void Scan(const Block& input, const Block& output) const {
    if (!plan_.reads_directly || !plan_.writes_directly)
      return ScanStaged(input, output);
    if (input.extents[kAlong] == padded_) return CallKernel(input, output);
    const int64_t last = input.extents[kAcross] - 1;
    const int64_t pitch = plan_.length * input.size;
    if (last > 0 &&
        (input.data == output.data || input.strides[kAcross] != pitch ||
         output.strides[kAcross] != pitch)) {
      return ScanStaged(input, output);
    }
    // Each row runs over into the next, which then overwrites that.
    if (last > 0)
      CallKernel(input.Part(kAcross, 0, last), output.Part(kAcross, 0, last));
    ScanSingles(input.Part(kAcross, last, 1), output.Part(kAcross, last, 1));
  }

 private:
  // For dense rows, which differ only in the last dimension.
  void ScanSingles(const Block& input, const Block& output) const {
    if (input.extents[kAcross + 1] > 1) return ScanStaged(input, output);
    const Block staged(plan_.staging.In(workspace_), plan_.kernel_dtype,
                       {padded_, 1, 1, 1});
    const int64_t bytes = input.extents[kAlong] * input.size;
    std::memcpy(staged.data, input.data, bytes);
    CallKernel(staged, staged);
    std::memcpy(output.data, staged.data, bytes);
  }

  // Stages the rows without gaps, so that each copy is one long run.
  void ScanStaged(Block input, Block output) const {
    if (input.strides[kAlong] < 0) {
      input = input.Reversed(kAcross);
      output = output.Reversed(kAcross);
    }
    char* const buffer = plan_.staging.In(workspace_);
    const int64_t half = plan_.staging.count / 2;
    const int64_t length = input.extents[kAlong];
    const int64_t room = half / SizeOf(plan_.kernel_dtype) - (padded_ - length);
    ForEachPiece(input, room, {length, 1, 1, 1},
                 [&](const Quad& first, const Quad& counts) {
                   const Block source(buffer, plan_.kernel_dtype, counts);
                   const Block target(buffer + half, plan_.kernel_dtype,
                                      counts);
                   Convert(input.Part(first, counts), source);
                   CallKernel(source, target);
                   Convert(target, output.Part(first, counts));
                 });
  }

  void CallKernel(const Block& input, const Block& output) const {
    const int64_t steps = padded_ >> TrailingZeros(lanes_);
    ScanArguments arguments;
    arguments.flip = plan_.flip;
    arguments.group_steps = static_cast<int32_t>(steps);
    const auto in_steps = [&](const Block& rows) {
      return Block(
          rows.data, rows.dtype,
          {lanes_, steps, rows.extents[kAcross], rows.extents[kAcross + 1]},
          rows.strides);
    };
    const Block outputs[] = {
        in_steps(output),
        {plan_.state.In(workspace_), plan_.accumulator, {lanes_, 1, 1, 1}}};
    Call(method_.For(ScanForm::kShortRows, plan_), in_steps(input), outputs,
         arguments);
  }

  const ScanMethod& method_;
  const ScanPlan& plan_;
  int64_t lanes_;
  int64_t padded_;
  char* workspace_;
};

}  // namespace

void ScanShortRows(const ScanMethod& method, const ScanPlan& plan,
                   const Block& input, const Block& output, char* workspace) {
  ShortRows(method, plan, input.extents[kAlong], workspace).Scan(input, output);
}

}  // namespace axial::internal
