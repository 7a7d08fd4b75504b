#include "axial/runtime/scan/short_rows.h"

#include <cstring>

#include "axial/runtime/copy/convert.h"
#include "axial/runtime/lines.h"

namespace axial::internal {
namespace {

// The kernel takes whole vectors. What follows a row's end in the last one
// reaches no output of that row.
class ShortRows {
 public:
  ShortRows(const ScanMethod& method, const Problem& problem, int64_t length,
            char* workspace)
      : method_(method),
        problem_(problem),
        lanes_(problem.lanes()),
        padded_(RoundUp(length, lanes_)),
        workspace_(workspace) {}

  void Scan(const Block& input, const Block& output) const {
    if (!KeepsBits(input.dtype, method_.dtype) || !input.IsDense(kAlong) ||
        !KeepsBits(method_.dtype, output.dtype) || !output.IsDense(kAlong)) {
      return ScanStaged(input, output);
    }
    if (input.extents[kAlong] == padded_) return CallKernel(input, output);
    const int64_t last = input.extents[kAcross] - 1;
    const int64_t pitch = problem_.length * input.size;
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
    const Block staged(StagingOf(problem_, workspace_), method_.dtype,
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
    char* const buffer = StagingOf(problem_, workspace_);
    const int64_t half = problem_.staging_bytes / 2;
    const int64_t length = input.extents[kAlong];
    const int64_t room = half / SizeOf(method_.dtype) - (padded_ - length);
    ForEachPiece(input, room, {length, 1, 1, 1},
                 [&](const Quad& first, const Quad& counts) {
                   const Block source(buffer, method_.dtype, counts);
                   const Block target(buffer + half, method_.dtype, counts);
                   Convert(input.Part(first, counts), source);
                   CallKernel(source, target);
                   Convert(target, output.Part(first, counts));
                 });
  }

  void CallKernel(const Block& input, const Block& output) const {
    const int64_t steps = padded_ >> __builtin_ctzll(lanes_);
    Scalars scalars;
    scalars.flip = FlipFor(problem_.accumulator, problem_.minimum);
    scalars.grain = static_cast<int32_t>(steps);
    const auto in_steps = [&](const Block& rows) {
      return Block(
          rows.data, rows.dtype,
          {lanes_, steps, rows.extents[kAcross], rows.extents[kAcross + 1]},
          rows.strides);
    };
    const Block outputs[] = {
        in_steps(output),
        {workspace_, problem_.accumulator, {lanes_, 1, 1, 1}}};
    Call(method_.kernel, in_steps(input), nullptr, scalars, outputs, 2);
  }

  const ScanMethod& method_;
  const Problem& problem_;
  int64_t lanes_;
  int64_t padded_;
  char* workspace_;
};

}  // namespace

void ScanShortRows(const ScanMethod& method, const Problem& problem,
                   const Block& input, const Block& output, char* workspace) {
  ShortRows(method, problem, input.extents[kAlong], workspace)
      .Scan(input, output);
}

}  // namespace axial::internal
