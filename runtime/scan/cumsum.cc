// CumSum, and the sharing of a few long lines among threads.
#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "axial/generators/kernels/chain_columns.h"
#include "axial/generators/kernels/cum_sum_columns.h"
#include "axial/generators/kernels/cum_sum_packed.h"
#include "axial/generators/kernels/cum_sum_pairs.h"
#include "axial/generators/kernels/cum_sum_rows.h"
#include "axial/generators/kernels/cum_sum_short_rows.h"
#include "axial/generators/kernels/cum_sum_triples.h"
#include "axial/generators/kernels/totals_columns.h"
#include "axial/generators/kernels/totals_rows.h"
#include "axial/ops/plan/scan.h"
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
        accumulator_(scanner.problem().accumulator),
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
    if (half == 0 ||
        (!scanner_.reads_directly() && scanner_.staged_length() < period_)) {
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
    const Block lines(scanner_.Spare(workspace), accumulator_,
                      {1, 1, extents[kAcross], extents[kAcross + 1]});
    return lines.With(kSegment, count / period_,
                      Volume(lines.extents) * lines.size);
  }

  void Total(int64_t first, int64_t count, char* workspace) const {
    const Kernel kernel = (scanner_.step() > 1 ? TotalsRows : TotalsColumns)(
        scanner_.method().dtype, AsUnsigned(accumulator_));
    const int64_t chunk = scanner_.reads_directly()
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
    const int states = scanner_.method().states;
    Scalars scalars;
    scalars.done = 1;
    const Block totals = Totals(count, workspace);
    scalars.grain = static_cast<int32_t>(totals.extents[kSegment]);
    // The first lanes of rows are not adjacent.
    const int64_t width = scanner_.step() > 1 ? 1 : totals.extents[kAcross];
    for (int64_t x = 0; x < totals.extents[kAcross]; x += width) {
      Block outputs[kMaxOutputs] = {totals.Part(kAcross, x, width)};
      for (int i = 0; i < states; ++i)
        outputs[1 + i] = scanner_.State(i, workspace).Part(kAcross, x, width);
      Call(ChainColumns(dtype, dtype), outputs[0], nullptr, scalars, outputs,
           1 + states);
    }
    for (int i = 0; i < states && scanner_.step() > 1; ++i) {
      const Block state = scanner_.State(i, workspace);
      const int64_t others = state.extents[kAlong] - 1;
      Copy(state.With(kAlong, others, 0), state.Part(kAlong, 1, others));
    }
  }

  void CopyState(int from, int to) const {
    std::memcpy(workers_.workspace(to), workers_.workspace(from),
                kScanStateRows * scanner_.problem().row_bytes);
  }

  const Scanner& scanner_;
  const Workers& workers_;
  DType accumulator_;
  int64_t period_;
};

void ShareLines(const Scanner& scanner, const Workers& workers) {
  SharedLines(scanner, workers).Run();
}

// The kernel for two or three rows whose elements alternate, or null.
Kernel InterleavedKernel(const Problem& problem) {
  const Loop rows = problem.across[0];
  if (problem.form != Form::kRows || problem.scan.short_rows ||
      rows.extent < 2 || rows.extent > 3 ||
      std::abs(problem.scan.line.stride.input) !=
          rows.extent * rows.stride.input) {
    return nullptr;
  }
  return (rows.extent == 2 ? CumSumPairs : CumSumTriples)(problem.accumulator,
                                                          problem.accumulator);
}

}  // namespace

void ExecuteCumSum(const Problem& problem, const Addresses& at,
                   const Workers& workers) {
  const bool is_float = IsFloat(problem.accumulator);
  const bool rows = problem.form == Form::kRows;
  const Kernel interleaved = InterleavedKernel(problem);
  // Only single rows have kernels for 16-bit floats.
  const DType dtype = is_float && rows && interleaved == nullptr
                          ? problem.output.dtype
                          : AsUnsigned(problem.accumulator);
  const auto find = problem.scan.short_rows ? CumSumShortRows
                    : rows                  ? CumSumRows
                                            : CumSumColumns;
  RunScan({find(dtype, dtype), dtype,
           /*states=*/is_float ? 3 : 1,
           /*identity=*/0, ShareLines,
           rows ? nullptr : CumSumPacked(dtype, dtype), interleaved},
          problem, at, workers);
}

}  // namespace axial::internal
