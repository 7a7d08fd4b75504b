#include "axial/runtime/scan/interleaved.h"

#include <algorithm>

#include "axial/runtime/copy/convert.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/lines.h"

namespace axial::internal {
namespace {

class InterleavedRows {
 public:
  explicit InterleavedRows(const Scanner& scanner)
      : scanner_(scanner),
        dtype_(scanner.plan().kernel_dtype),
        width_(scanner.input().extents[kAcross]),
        depth_(scanner.input().extents[kAcross + 1]) {}

  bool IsDirect() const {
    return Alternates(scanner_.input()) && Alternates(scanner_.output());
  }

  // Takes whole periods, `chunk` elements at a time.
  void Scan(int64_t first, int64_t end, int64_t chunk, char* workspace) const {
    // The scanner's state has each row's lanes together.
    alignas(kVectorBytes) char memory[kScanStateRows][kTileBytes];
    const auto state = [&](int i) { return At(memory[i], scanner_.step()); };
    Block outputs[kMaxScanOutputs];
    for (int i = 0; i < kScanStateRows; ++i) {
      outputs[1 + i] = InSteps(state(i));
      if (first > 0) Copy(scanner_.State(i, workspace), state(i));
    }
    const bool direct = IsDirect();
    const auto kernel = scanner_.method().For(
        width_ == 2 ? ScanForm::kPairs : ScanForm::kTriples, scanner_.plan());
    ScanArguments arguments;
    arguments.group_steps = kScanPeriod;
    for (; first < end; first += chunk) {
      const int64_t count = std::min(chunk, end - first);
      const Block input = scanner_.input().Part(kAlong, first, count);
      const Block output = scanner_.output().Part(kAlong, first, count);
      const Block staged = At(scanner_.plan().staging.In(workspace), count);
      if (!direct) Convert(input, staged);
      arguments.done = first / scanner_.step();
      outputs[0] = InSteps(direct ? output : staged);
      Call(kernel, InSteps(direct ? input : staged), outputs, arguments);
      if (!direct) Convert(staged, output);
    }
    if (end == scanner_.input().extents[kAlong]) return;
    for (int i = 0; i < kScanStateRows; ++i)
      Copy(state(i), scanner_.State(i, workspace));
  }

 private:
  bool Alternates(const Block& rows) const {
    return rows.dtype == dtype_ && rows.IsDense(kAcross) &&
           rows.strides[kAlong] == width_ * rows.size;
  }

  // The tile's rows, with `count` elements each and no gaps.
  Block At(char* data, int64_t count) const {
    return Block(data, dtype_, {width_, 1, count, depth_})
        .Swapped(kAlong, kAcross);
  }

  Block InSteps(const Block& rows) const {
    const int64_t step = scanner_.step();
    return {
        rows.data,
        dtype_,
        {width_ * step, rows.extents[kAlong] / step, 1, depth_},
        {rows.size, step * rows.strides[kAlong], 0, rows.strides[kAcross + 1]}};
  }

  const Scanner& scanner_;
  DType dtype_;
  int64_t width_, depth_;
};

}  // namespace

int64_t ScanInterleaved(const Scanner& scanner, int64_t first, int64_t end,
                        char* workspace) {
  const InterleavedRows rows(scanner);
  const int64_t period = kScanPeriod * scanner.step();
  const int64_t chunk = rows.IsDirect()
                            ? kLongestRow
                            : RoundDown(scanner.staged_length(), period);
  end = RoundDown(end, period);
  if (chunk == 0 || end <= first || RoundDown(first, period) != first ||
      scanner.input().extents[kAcross] != scanner.plan().across[0].extent) {
    return first;
  }
  rows.Scan(first, end, chunk, workspace);
  return end;
}

}  // namespace axial::internal
