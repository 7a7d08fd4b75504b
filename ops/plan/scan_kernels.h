// What the plans and the kernels of the scans agree on. The constants fix the
// order of operations, as those of order.h do.
#ifndef AXIAL_OPS_PLAN_SCAN_KERNELS_H_
#define AXIAL_OPS_PLAN_SCAN_KERNELS_H_

#include <cstdint>
#include <tuple>

#include "axial/ops/plan/kernel_arguments.h"

namespace axial::internal {

// CumSum folds its running sum into a compensated total after this many steps.
inline constexpr int kScanPeriod = 16;

// A long line whose elements are closer than this many bytes is a row.
inline constexpr int64_t kNarrowScanStride = 12;
// A CumSum in float32 has kernels for up to three such rows that alternate.
inline constexpr int64_t kNarrowSumStride = 16;

// A column scan takes a multiple of this many lines at once, or fewer than
// this.
inline constexpr int kNarrowestStrip = 8;

// It takes wide columns this many rows at a time, if it is given a multiple.
inline constexpr int kRowsPerPass = 4;

// The layouts that kernels are scheduled for.
enum class ScanForm : uint8_t {
  kRows,
  kShortRows,
  kPairs,
  kTriples,
  kColumns,
  kPacked
};

template <template <typename> class Held>
struct ScanArgumentsOf {
  static constexpr int kLineDim = 1;
  auto all() {
    return std::tie(flip, done, phase, group_steps, origin, reversed, last,
                    in_order);
  }
  // The kernel's state carries over, so a call can be cut into single steps.
  // This makes it one for the step that lies `steps` further on.
  void SeekStep(int steps) {
    done += steps;
    phase = (phase + steps) % kScanPeriod;
    group_steps = 1;
  }

  // The bits to flip in an element, so that the wanted extreme is the least.
  Held<uint64_t> flip{};
  // The steps that the lines have taken. At 0 the kernel ignores its state.
  Held<int64_t> done{};
  // `done` modulo kScanPeriod.
  Held<int32_t> phase{};
  // The steps come in groups of this many, which a schedule can unroll: all of
  // this call's, or kScanPeriod or kRowsPerPass if that divides them.
  Held<int32_t> group_steps{};
  // Position i has the index origin + i, or origin - 1 - i if `reversed`.
  Held<int64_t> origin{};
  Held<bool> reversed{};
  // Whether a tie goes to the later position.
  Held<bool> last{};
  // Whether to finish each row of some columns before starting the next.
  Held<bool> in_order{};
};
using ScanArguments = ScanArgumentsOf<Value>;

// The kernels that total whole periods need only their blocks.
struct TotalsArguments {
  static constexpr int kLineDim = 0;
  static std::tuple<> all() { return {}; }
};

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_SCAN_KERNELS_H_
