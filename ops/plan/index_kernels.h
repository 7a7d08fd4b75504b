// What the plans and the kernels of the indexing ops agree on.
#ifndef AXIAL_OPS_PLAN_INDEX_KERNELS_H_
#define AXIAL_OPS_PLAN_INDEX_KERNELS_H_

#include <cstdint>
#include <tuple>

#include "axial/ops/plan/copy_kernels.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/ops/plan/kernel_arguments.h"

namespace axial::internal {

// A gathered item is one integer, or a run of any number of bytes. The first
// two forms take staged positions and any strides. The next two take dense
// indices into one line, and write adjacent items. The last takes staged
// positions that several dense rows share.
enum class GatherForm : uint8_t {
  kWords,
  kRuns,
  kLineOfWords,
  kLineOfRuns,
  kStacks,
};

// The rows of a stack, and their bytes. Those of the output may be longer.
inline constexpr int kStackedRows = 4;
inline constexpr int64_t kShortestStackedRow = 32;
inline constexpr int64_t kLongestStackedRow = kStagingBytes / kStackedRows;

// The lines clamp this many indices at a time, and take no fewer. With more,
// the hardware would stop prefetching the indices between one strip and the
// next.
inline constexpr int kStripOfIndices = 128;
inline constexpr int kLongestRunInLine = 32;

// Words that lie backwards side by side, or any distance apart.
enum class PickForm : uint8_t { kReversed, kSpaced };

// How many planes become the channels of a pixel, or runs the parts of a row.
enum class PartCount : uint8_t { kTwo = 2, kThree, kFour };

// A kernel joins up to this many runs. It looks at each one's length in every
// row, which takes longer than moving a shorter row than this.
inline constexpr int kMostJoinedRuns = 4;
inline constexpr int64_t kShortestJoinedRow = 64;

// Pixels of 2 or 4 narrow channels are words, and are reversed as such.
// The kernel for those of 3 takes at least a vector of them.
inline constexpr int kMirroredChannels = 3;
inline constexpr int64_t kLeastMirroredPixels = 32;
// It reverses their order, or that of the channels in each.
enum class MirrorForm : uint8_t { kPixels, kChannels };

// A gather or a pick of words takes this many at a time.
inline constexpr int kWordsPerStep = 8;

// The check of indices takes at least this many, and gives as many results.
inline constexpr int kCheckedLanes = 16;

template <template <typename> class Held>
struct MoveArgumentsOf {
  static constexpr int kLineDim = kNoLineDim;
  auto all() { return std::tie(); }
};
using MoveArguments = MoveArgumentsOf<Value>;

template <template <typename> class Held>
struct GatherArgumentsOf {
  static constexpr int kLineDim = kNoLineDim;
  auto all() { return std::tie(row_step, write_ahead); }

  // For words from dense rows: the bytes from one prefetch in a later row to
  // the next, or 0 for none.
  Held<int64_t> row_step{};
  // For long runs: how far ahead to prefetch the output. Unless it is 0, the
  // next run is prefetched too.
  Held<int64_t> write_ahead{};
};
using GatherArguments = GatherArgumentsOf<Value>;

template <template <typename> class Held>
struct IndexArgumentsOf {
  static constexpr int kLineDim = kNoLineDim;
  auto all() { return std::tie(length); }

  // The extent of the axis that the indices count along.
  Held<int64_t> length{};
};
using IndexArguments = IndexArgumentsOf<Value>;

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_INDEX_KERNELS_H_
