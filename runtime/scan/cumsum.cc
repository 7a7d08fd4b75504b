// CumSum, and the sharing of a few long lines among threads.
#include "axial/runtime/scan/cumsum.h"

#include <algorithm>
#include <cstring>

#include "axial/generators/scan/chain.h"
#include "axial/generators/scan/cum_sum.h"
#include "axial/generators/scan/totals.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/lines.h"
#include "axial/runtime/scan/run_scan.h"

namespace axial::internal {
namespace {

// Scans lines in rounds. First worker 0 scans a short lead, while each other
// worker totals the periods of one part. Chaining those totals gives the state
// that a serial scan has after each part, so then all scan a part at once.
class SharedLines {
 public:
  SharedLines(const Scanner& scanner, const Workers& workers)
      : scanner_(scanner),
        workers_(workers),
        accumulator_(scanner.plan().accumulator),
        period_(kScanPeriod * scanner.step()) {}

  void Run() const {
    const Block& input = scanner_.input();
    const int64_t length = input.extents[kAlong];
    const int64_t lines = input.extents[kAcross] * input.extents[kAcross + 1];
    // Totalling takes half as long as scanning, so the lead is half a part.
    const int64_t halves = 2 * workers_.count() + 1;
    // The periods in half a part, which should still be in cache for its scan.
    constexpr int64_t kHalfBytes = 256 << 10;
    const int64_t most = std::min(kScanTotalsBytes / 2, kHalfBytes / period_) /
                         (lines * SizeOf(accumulator_));
    if (most == 0) return scanner_.Scan(0, length, workers_.workspace());
    const int64_t rounds = CeilDiv(length, halves * most * period_);
    const int64_t half = length / (rounds * halves * period_) * period_;
    if (half == 0 || (!scanner_.plan().reads_directly &&
                      scanner_.staged_length() < period_)) {
      return scanner_.Scan(0, length, workers_.workspace());
    }
    for (int64_t round = 0; round < rounds; ++round) {
      const int64_t first = round * halves * half;
      RunRound(first, half,
               round + 1 < rounds ? first + halves * half : length);
    }
  }

 private:
  void RunRound(int64_t first, int64_t half, int64_t end) const {
    const int last = workers_.count() - 1;
    const auto start_of = [&](int part) {
      return first + (2 * part + 1) * half;
    };
    workers_.Each([&](int i) {
      if (i == 0)
        return scanner_.Scan(first, start_of(0), workers_.workspace());
      Total(start_of(i - 1), 2 * half, workers_.workspace(i));
    });
    for (int i = 1; i <= last; ++i) {
      CopyState(i - 1, i);
      Chain(2 * half, workers_.workspace(i));
    }
    workers_.Each([&](int task) {
      // The part that this task totalled is in its cache.
      const int i = task == 0 ? last : task - 1;
      scanner_.Scan(start_of(i), i == last ? end : start_of(i + 1),
                    workers_.workspace(i));
    });
    CopyState(last, 0);
  }

  Block Totals(int64_t count, char* workspace) const {
    const Quad& extents = scanner_.input().extents;
    const Block lines(scanner_.plan().spare.In(workspace), accumulator_,
                      {1, 1, extents[kAcross], extents[kAcross + 1]});
    return lines.With(kSegment, count / period_,
                      Volume(lines.extents) * lines.size);
  }

  void Total(int64_t first, int64_t count, char* workspace) const {
    const auto kernel =
        TotalsKernel(scanner_.step() > 1 ? ScanForm::kRows : ScanForm::kColumns,
                     scanner_.plan().kernel_dtype, AsUnsigned(accumulator_));
    const int64_t chunk = scanner_.plan().reads_directly
                              ? count
                              : RoundDown(scanner_.staged_length(), period_);
    for (int64_t done = 0; done < count; done += chunk) {
      const int64_t periods = std::min(chunk, count - done) / period_;
      const Block part =
          scanner_.Load(first + done, periods * period_, workspace);
      Call(kernel,
           part.Part(kAlong, 0, period_)
               .With(kSegment, periods, period_ * part.strides[kAlong]),
           Totals(count, workspace).Part(kSegment, done / period_, periods));
    }
  }

  // Takes each total as a column's step that ends a period, in the state's
  // first lane, and then copies that to the other lanes.
  void Chain(int64_t count, char* workspace) const {
    const DType dtype = AsUnsigned(accumulator_);
    const int states = scanner_.plan().states;
    ScanArguments arguments;
    arguments.done = 1;
    const Block totals = Totals(count, workspace);
    arguments.group_steps = static_cast<int32_t>(totals.extents[kSegment]);
    // The first lanes of rows are not adjacent.
    const int64_t width = scanner_.step() > 1 ? 1 : totals.extents[kAcross];
    for (int64_t x = 0; x < totals.extents[kAcross]; x += width) {
      Block outputs[kMaxScanOutputs] = {totals.Part(kAcross, x, width)};
      for (int i = 0; i < states; ++i)
        outputs[1 + i] = scanner_.State(i, workspace).Part(kAcross, x, width);
      Call(ChainKernel(ScanForm::kColumns, dtype, dtype), outputs[0],
           {outputs, 1 + states}, arguments);
    }
    for (int i = 0; i < states && scanner_.step() > 1; ++i) {
      const Block state = scanner_.State(i, workspace);
      const int64_t others = state.extents[kAlong] - 1;
      Copy(state.With(kAlong, others, 0), state.Part(kAlong, 1, others));
    }
  }

  void CopyState(int from, int to) const {
    const RowSlot& state = scanner_.plan().state;
    std::memcpy(state.In(workers_.workspace(to)),
                state.In(workers_.workspace(from)),
                kScanStateRows * state.pitch);
  }

  const Scanner& scanner_;
  const Workers& workers_;
  DType accumulator_;
  int64_t period_;
};

void ShareLines(const Scanner& scanner, const Workers& workers) {
  SharedLines(scanner, workers).Run();
}

}  // namespace

void ExecuteCumSum(const ScanPlan& plan, const Addresses& at,
                   const Workers& workers) {
  RunScan({CumSumKernel, ShareLines}, plan, at, workers);
}

}  // namespace axial::internal
