// Plans TopK.
#ifndef AXIAL_OPS_PLAN_TOPK_H_
#define AXIAL_OPS_PLAN_TOPK_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "axial/ops/plan/built.h"
#include "axial/ops/plan/checks.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/ops/plan/nest.h"
#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/select_kernels.h"
#include "axial/ops/plan/selection.h"
#include "axial/ops/plan/tiling.h"
#include "axial/ops/shape/topk.h"
#include "axial/ops/shape/widening.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/platform/cpu.h"

namespace axial::internal {

// A search takes one line at a time: it bounds the keys, marks the elements
// that reach the bound, and sorts those. Podiums give each line a lane, and
// read all of it once for every few places of the result. Either stages what is
// not dense in its lanes.
enum class TopKStrategy : uint8_t {
  kSearch,
  kStagedSearch,
  kPodiums,
  kStagedPodiums
};
inline constexpr std::string_view kTopKStrategies[] = {
    "topk/search", "topk/staged_search", "topk/podiums", "topk/staged_podiums"};

// The place of the indices in a TopKPlan's Offsets.
inline constexpr int kTopIndices = 2;

inline constexpr int kMostSearchedLines = 32;

// The lines are cut into tiles, and a tile's lines are read a piece at a time.
struct TopKPlan : Outline {
  bool UsesPodiums() const { return choice >= TopKStrategy::kPodiums; }
  int64_t TileLines() const { return tile[0] * tile[1]; }

  TopKStrategy choice = TopKStrategy::kSearch;
  Keying keying = {};
  int64_t k = 0;
  // Of an index, in bytes.
  int index_size = 0;
  // The outputs have only k steps of it.
  Loop<3> along = {};
  Nest<3> across;
  Offsets<3> origin = {};
  Quad tile = {1, 1, 1, 1};
  int64_t piece = 0;
  // A search's row is a piece of a line, and a podium's is one element of each.
  RowSlot staging;

  // A row for each line of a tile, or just one if a piece is a whole line.
  Slot<Candidate> candidates;
  int64_t capacity = 0;
  SelectionSlots selection;
  // Whether workers that share a line first agree on a bound, so that each has
  // only its share of the candidates.
  bool agrees_on_bound = false;
  // What a worker has found in its span: a bound, and then each line's count.
  Slot<int64_t> findings;

  PodiumForm form = PodiumForm::kLow;
  // Three sets of podiums, each with a row for each place's keys and positions.
  RowSlot podiums;
};

// Compares estimates of the nanoseconds a line. They fit a Zen 5's times for
// rows and columns of 8 to 16384 elements, with k from 1 to 129.
inline bool PodiumsAreFaster(const TopKPlan& plan) {
  const int size = plan.keying.size();
  const auto k = static_cast<double>(plan.k);
  // Narrower registers slow each pass, but not a search's work on candidates.
  const double passes =
      static_cast<double>(plan.along.extent) *
      std::min(kVectorBytes / FactsOf(ActiveIsa()).register_bytes, 3);
  const int64_t lines = plan.across[0].extent * plan.across[1].extent;
  const double waste = static_cast<double>(RoundUp(lines, kPodiumLines)) /
                       static_cast<double>(lines);
  const double rounds =
      plan.k <= PlacesOf(PodiumForm::kLow)
          ? 0.6
          : static_cast<double>(CeilDiv(plan.k, PlacesOf(PodiumForm::kHigh)));
  const bool is_row = plan.along.stride[kInput] == size;
  const double podiums =
      waste * (rounds * (size == 8 ? 0.7 : 0.35) + (is_row ? 0.05 : 0));
  const double search = size * (is_row ? 0.035 : 0.1);
  return passes * (podiums - search) < 500 + 11 * k;
}

// An odd number of cache lines, so that rows do not meet in one set.
constexpr int64_t PaddedPitch(int64_t bytes) {
  return RoundUp(bytes, kCacheLineBytes) | kCacheLineBytes;
}

// Whole runs of the innermost loop, if several fit.
inline void TileLines(int64_t most, TopKPlan& plan) {
  plan.tile[0] = EvenSize(plan.across[0].extent, most);
  plan.tile[1] = HowManyFit(plan.across[1].extent, plan.tile[0], most);
}

inline void PlanPodiums(TopKPlan& plan) {
  // Columns are read in this many streams at once, of this many each.
  constexpr int64_t kStreams = 32;
  constexpr int64_t kMostColumns = 256;
  constexpr int64_t kMostStagedLines = 128;
  const int size = plan.keying.size();
  const int64_t length = plan.along.extent;
  const bool dense = plan.across[0].stride[kInput] == size &&
                     plan.across[0].extent >= kPodiumLines &&
                     std::abs(plan.along.stride[kInput]) <= INT32_MAX;
  plan.choice = dense ? TopKStrategy::kPodiums : TopKStrategy::kStagedPodiums;
  plan.form = plan.k <= PlacesOf(PodiumForm::kLow) ? PodiumForm::kLow
                                                   : PodiumForm::kHigh;
  if (dense) {
    plan.tile[0] = EvenSize(plan.across[0].extent, kMostColumns);
  } else {
    const int64_t fit = RoundDown(kStagingBytes / size / length, kPodiumLines);
    TileLines(std::clamp(fit, kPodiumLines, kMostStagedLines), plan);
  }
  const int64_t lanes = RoundUp(plan.TileLines(), kPodiumLines);
  // A last tile of too few columns is staged too.
  const int64_t pitch = (dense ? kPodiumLines : lanes) * size;
  plan.piece = std::min(length, dense ? kStreams : kStagingBytes / pitch);
  plan.staging = plan.workspace.ReserveRows(plan.piece, pitch);
  plan.podiums = plan.workspace.ReserveRows(
      3 * 2 * PlacesOf(plan.form), PaddedPitch(lanes * std::max(size, 4)));
}

inline void PlanSearch(TopKPlan& plan) {
  // What the staged pieces may take, and likewise their lines' candidates.
  constexpr int64_t kTileBytes = 96 << 10;
  const int size = plan.keying.size();
  const int64_t length = plan.along.extent;
  plan.capacity = CapacityFor(plan.k, length);
  plan.piece = length;
  if (plan.along.stride[kInput] != size && length > 1) {
    plan.choice = TopKStrategy::kStagedSearch;
    // Lines that share cache lines are staged together.
    const bool interleaved =
        plan.across[0].stride[kInput] < std::abs(plan.along.stride[kInput]);
    int64_t lines =
        interleaved ? std::min(kCacheLineBytes / size, kMostSearchedLines) : 1;
    const int64_t whole = kTileBytes / size / length;
    const int64_t held = kTileBytes / sizeof(Candidate) / plan.capacity;
    TileLines(std::clamp<int64_t>(std::max(whole, held), 1, lines), plan);
    lines = plan.TileLines();
    if (lines > whole)
      plan.piece = RoundDown(kTileBytes / size / lines, kWordMarks);
    plan.staging =
        plan.workspace.ReserveRows(lines, PaddedPitch(plan.piece * size));
  }
  plan.candidates = plan.workspace.ReserveAllowance<Candidate>(
      plan.capacity * (plan.piece < length ? plan.TileLines() : 1));
  plan.selection.Reserve(plan.k, length, size, plan.workspace);
  // With fewer, the candidates cost less than waking the workers again.
  constexpr int64_t kLeastAgreedK = 128;
  plan.agrees_on_bound =
      plan.choice == TopKStrategy::kSearch && plan.k >= kLeastAgreedK;
  plan.findings = plan.workspace.Reserve<int64_t>(plan.TileLines());
}

// Either output may be null.
inline Status PrepareTopK(const TensorSpec& input, int64_t k, int64_t axis,
                          const TensorSpec* values, const TensorSpec* indices,
                          bool largest, TopKPlan& plan) {
  plan.operands.Begin(kTopK);
  AXIAL_RETURN_IF_ERROR(plan.operands.AddInput("input", input));
  const Result<Shape> shape = InferTopKShape(input.shape(), k, axis);
  AXIAL_RETURN_IF_ERROR(shape.status());
  AXIAL_RETURN_IF_ERROR(CheckRealDType(kTopK, "input", input.dtype()));
  AXIAL_RETURN_IF_ERROR(CheckBuilt(kTopK, "input", &input));
  const int along = WrapAxis(axis, input.rank());
  const int64_t length = input.shape()[along];
  if (values == nullptr && indices == nullptr) {
    return Invalid(kTopK, "values and indices are both null, but at least one ",
                   "must be given");
  }
  if (values != nullptr && values->dtype() != input.dtype()) {
    return Invalid(kTopK, "values dtype is ", values->dtype(),
                   ", but must be the input's dtype, ", input.dtype());
  }
  if (indices != nullptr) {
    AXIAL_RETURN_IF_ERROR(
        CheckIndices(kTopK, "indices", indices->dtype(), length));
    plan.index_size = SizeOf(indices->dtype());
  }
  AXIAL_RETURN_IF_ERROR(
      plan.operands.AddOptionalOutput("values", values, *shape));
  AXIAL_RETURN_IF_ERROR(
      plan.operands.AddOptionalOutput("indices", indices, *shape));
  if (plan.operands.writes_nothing()) return {};
  // Beyond this the size of the scratch could overflow.
  constexpr int64_t kMostK = int64_t{1} << 40;
  if (k > kMostK)
    return Invalid(kTopK, "k is ", k, ", but must be at most 2^40");

  const auto loop = [&](int i) -> Loop<3> {
    return {input.shape()[i],
            {{ByteStride(input, i), values ? ByteStride(*values, i) : 0,
              indices ? ByteStride(*indices, i) : 0}}};
  };
  plan.along = loop(along);
  for (int i = input.rank() - 1; i >= 0; --i) {
    if (i != along) plan.across.Add(loop(i));
  }
  plan.across.FollowMemory(kInput, plan.origin);
  plan.keying = Keying(input.dtype(), largest);
  plan.k = k;
  if (length <= INT32_MAX && PodiumsAreFaster(plan)) {
    PlanPodiums(plan);
  } else {
    PlanSearch(plan);
  }
  plan.strategy = kTopKStrategies[static_cast<int>(plan.choice)];
  return {};
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_TOPK_H_
