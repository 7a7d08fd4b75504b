// Chooses the form, the tiles, the pieces and the workspace of a NormalizePlan.
#ifndef AXIAL_OPS_PLAN_NORMALIZE_LAYOUT_H_
#define AXIAL_OPS_PLAN_NORMALIZE_LAYOUT_H_

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "axial/ops/plan/lines.h"
#include "axial/ops/plan/normalize.h"
#include "axial/ops/plan/normalize_kernels.h"

namespace axial::internal {

inline LineCut CutRuns(const NormalizeNest& nest, const NormalizePlan& plan) {
  const NormalizeLoop run = nest[0];
  const bool rows = plan.form == Form::kRows;
  LineCut cut;
  cut.segment = !rows ? kStatisticColumnLength
                : run.stride[kInput] == SizeOf(plan.input)
                    ? kStatisticRowVectors * plan.lanes()
                    : kStatisticGatheredVectors * plan.lanes();
  // What is left of a row must fill a vector, or it joins the last segment.
  cut.per_run =
      CeilDiv(run.extent - (rows ? plan.lanes() - 1 : 0), cut.segment);
  if (cut.per_run == 1) cut.segment = run.extent;
  cut.segments = cut.per_run;
  for (int i = 1; i < nest.rank(); ++i) cut.segments *= nest[i].extent;
  while (cut.spans < kMostStatisticSpans &&
         cut.segments >= 2 * cut.spans * kLeastSpanSegments) {
    cut.spans *= 2;
  }
  return cut;
}

inline int64_t LongestSegment(const LineCut& cut, const NormalizeNest& nest) {
  return std::max(cut.segment,
                  nest[0].extent - (cut.per_run - 1) * cut.segment);
}

// Chooses rows or columns, by nothing but a line's own loops.
inline void ChooseNormalizeForm(const NormalizeNest& fold,
                                NormalizePlan& plan) {
  const NormalizeLoop run = fold[0];
  const int64_t size = SizeOf(plan.input);
  if (fold.rank() > 1 && run.stride[kInput] == size &&
      run.extent < kShortestLoneRun && run.extent == plan.along[0].extent) {
    const NormalizeNest loops = plan.along;
    plan.group = loops[0];
    plan.along = {};
    for (int i = 1; i < loops.rank(); ++i) plan.along.Add(loops[i]);
    plan.across.FollowMemory(kInput, plan.origin);
    return;
  }
  // Taking rows apart pays only while columns would leave most lanes empty.
  constexpr int64_t kFewestColumns = 5;
  ChooseForm(run, plan.lanes(), kFewestColumns * size, plan);
  OrderLines(plan);
  plan.line_by_line = false;
  const int64_t width = plan.across[0].extent;
  const bool narrow = width < 4 * plan.lanes() && width * run.extent >= 1024;
  if (plan.form == Form::kColumns && narrow)
    plan.repeats = plan.lanes() / std::gcd(width, plan.lanes());
}

// Returns whether any tensor that a kernel only reads is staged.
inline bool ChooseStaging(NormalizePlan& plan) {
  const NormalizeLoop lanes = plan.form == Form::kRows ? plan.along[0]
                              : plan.group.extent > 1  ? plan.group
                                                       : plan.across[0];
  bool stages = false;
  for (int i = 0; i < kFirstLineValue; ++i) {
    NormalizePlan::Tensor& tensor = plan.tensors[i];
    if (!tensor.present()) continue;
    const bool parameter =
        i == kAddend || i == kScaleOperand || i == kBiasOperand;
    tensor.direct =
        (tensor.dtype == plan.accumulator ||
         (parameter && tensor.dtype == DType::kBool)) &&
        (lanes.extent == 1 || lanes.stride[i] == SizeOf(tensor.dtype) ||
         (parameter && lanes.stride[i] == 0));
    // A lone column is staged to fill the lanes.
    if (plan.repeats > 1 && lanes.extent == 1 && !parameter)
      tensor.direct =
          tensor.direct && plan.along[0].stride[i] == SizeOf(tensor.dtype);
    stages = stages || (parameter && !tensor.direct);
  }
  return stages;
}

// How many lines a tile should have, if a piece has `room` elements.
inline int64_t LinesInTile(const NormalizeNest& fold, int64_t room,
                           const NormalizePlan& plan) {
  const int64_t size = SizeOf(plan.accumulator);
  const int64_t length = plan.length / plan.group.extent;
  const int64_t longest = PaddedRun(plan, LongestSegment(plan.fold, fold));
  // Each span has a state of its own.
  const int64_t most = std::min((plan.fold.spans > 1 ? 512 : kTileBytes) / size,
                                std::max<int64_t>(room / longest, 1));
  if (plan.repeats > 1) return plan.across[0].extent;
  if (plan.form == Form::kColumns) {
    // The later passes should find the columns in the L2 cache.
    constexpr int64_t kCachedBytes = 384 << 10;
    return std::min(most,
                    std::max(kCachedBytes / size / length, 16 * plan.lanes()));
  }
  // Rows that alternate share their cache lines.
  const NormalizeLoop next = plan.across[0];
  const bool alternate =
      next.stride[kInput] < fold[fold.rank() - 1].stride[kInput];
  const int64_t whole = room / PaddedRun(plan, length);
  return std::clamp<int64_t>(std::max(whole, alternate ? next.extent : 1), 1,
                             most);
}

// Chooses the tile, and reserves its state.
inline void TileLines(int64_t lines, NormalizePlan& plan) {
  const int64_t size = SizeOf(plan.accumulator);
  const int64_t group = plan.group.extent;
  const auto pitch_of = [&](int64_t count) {
    return RoundUp(count * size, kVectorBytes) | kVectorBytes;
  };
  if (group == 1) {
    ChooseTile(lines, size, plan);
    // Whole vectors or groups of lines, as far as they go.
    int64_t& width = plan.tile[0];
    const int64_t unit = width >= plan.lanes() ? plan.lanes()
                         : width >= 4          ? 4
                                               : 1;
    if (width < plan.across[0].extent)
      width =
          std::min(RoundUp(width, unit), RoundDown(lines / plan.tile[1], unit));
  } else {
    plan.tile[0] =
        EvenSize(plan.across[0].extent, std::max<int64_t>(lines / group, 1));
    plan.group_states = plan.workspace.ReserveRows(
        3 * group + 4, RoundUp(plan.tile[0] * size, kVectorBytes));
  }
  const int64_t columns = Volume(plan.tile) * group;
  plan.staged_pitch = plan.repeats > 1 ? columns * size : pitch_of(columns);
  plan.state = plan.workspace.ReserveRows(kStateRows, pitch_of(columns));
  if (plan.repeats > 1)
    plan.repeated = plan.workspace.ReserveRows(
        kStateRows, pitch_of(columns * plan.repeats));
  if (plan.fold.spans > 1)
    plan.span_states =
        plan.workspace.ReserveRows(4 * plan.fold.spans, plan.state.pitch);
}

inline bool SuitsWholeRows(const NormalizePlan& plan) {
  const NormalizePlan::Tensor* const tensors = plan.tensors;
  bool suits = plan.has_whole_kernel && plan.form == Form::kRows &&
               plan.accumulator == DType::kFloat32 && plan.map.segments == 1 &&
               !plan.prepares && !tensors[kFirstLineValue].present() &&
               !tensors[kSecondLineValue].present();
  for (const int i : {+kInput, +kOutput, +kScaleOperand, +kBiasOperand}) {
    if (!tensors[i].present()) continue;
    const int64_t stride = plan.along[0].stride[i];
    const bool dense = stride == SizeOf(plan.input);
    const bool shared =
        plan.across[0].stride[i] == 0 && plan.across[1].stride[i] == 0;
    suits = suits && tensors[i].dtype == plan.input &&
            (i < kScaleOperand ? dense : stride == 0 || (dense && shared));
  }
  return suits;
}

// Chooses how many segments go together, and reserves the staging.
inline void SizePieces(const NormalizeNest& fold, int64_t piece_bytes,
                       int spares, NormalizePlan& plan) {
  constexpr int64_t kPartialsBytes = 24 << 10;
  constexpr int64_t kResidentBytes = 128 << 10;
  const int64_t pitch = plan.state.pitch;
  // What one more element of each line takes.
  const int64_t step = plan.form == Form::kRows
                           ? Volume(plan.tile) * SizeOf(plan.accumulator)
                           : plan.staged_pitch;
  int64_t piece = 0;
  const auto size = [&](LineCut& cut, const NormalizeNest& nest, int64_t most) {
    const int64_t each = step * PaddedRun(plan, cut.segment);
    cut.together = HowManyFit(std::min(cut.segments, most), each, piece_bytes);
    piece = std::max({piece, each * cut.together,
                      step * PaddedRun(plan, LongestSegment(cut, nest))});
  };
  size(plan.fold, fold, std::max<int64_t>(kPartialsBytes / (3 * pitch), 1));
  size(plan.map, plan.along, plan.one_walk ? plan.fold.together : INT64_MAX);
  const int64_t run = PaddedRun(plan, fold[0].extent);
  plan.resident = plan.along.rank() <= 1 && run <= kResidentBytes / step;
  if (plan.fold.segments > 1)
    plan.partials = plan.workspace.ReserveRows(3 * plan.fold.together, pitch);
  const int64_t in_hand =
      !plan.whole_rows
          ? 0
          : std::min(plan.tile[0], kMostRowsTogether) *
                RoundUp(plan.length * SizeOf(plan.accumulator), kVectorBytes);
  plan.elements = plan.workspace.Reserve<char>(
      std::max(plan.resident ? run * step : piece, in_hand));
  for (int i = 0; i < spares; ++i)
    plan.spare[i] = plan.workspace.Reserve<char>(piece);
}

inline NormalizeStrategy StrategyOf(const NormalizePlan& plan) {
  using S = NormalizeStrategy;
  const int64_t size = SizeOf(plan.input);
  const bool whole = plan.fold.segments <= plan.fold.together;
  if (plan.whole_rows) return S::kWholeRows;
  if (plan.group.extent > 1) return S::kGroupedColumns;
  if (plan.form == Form::kRows) {
    if (plan.along[0].stride[kInput] != size) return S::kGatheredRows;
    return whole ? S::kRows : S::kLongRows;
  }
  if (!plan.HasDenseColumns(kInput, plan.input)) return S::kTurnedColumns;
  return whole ? S::kColumns : S::kLongColumns;
}

// Completes a plan whose tensors, accumulator and loops are set.
inline void LayOutLines(NormalizePlan& plan) {
  const auto choose = [&](NormalizeStrategy strategy) {
    plan.strategy = kNormalizeStrategies[static_cast<int>(strategy)];
  };
  plan.input = plan.tensors[kInput].dtype;
  if (plan.length == 0) {
    ChooseTile(kTileBytes, 1, plan);
    return choose(NormalizeStrategy::kUndefined);
  }
  plan.along.FollowMemory(kInput, plan.origin);
  ChooseNormalizeForm(FoldLoops(plan), plan);
  const NormalizeNest fold = FoldLoops(plan);
  plan.one_walk = fold.rank() == plan.along.rank();
  plan.fold = CutRuns(fold, plan);
  plan.map = CutRuns(plan.along, plan);
  plan.whole_rows = SuitsWholeRows(plan);
  const bool stages = ChooseStaging(plan);
  const int spares = stages && plan.tensors[kBiasOperand].present() ? 2
                     : stages || plan.rounds                        ? 1
                                                                    : 0;
  // Large enough to hide the calls, and small enough for the nearer caches.
  const int64_t piece_bytes = spares > 0 ? 32 << 10 : 128 << 10;
  TileLines(LinesInTile(fold, piece_bytes / SizeOf(plan.accumulator), plan),
            plan);
  SizePieces(fold, piece_bytes, spares, plan);
  plan.prefetches =
      plan.tensors[kInput].direct && !plan.prepares &&
      plan.length > kShortRowVectors * plan.lanes() &&
      plan.length <= (256 << 10) / SizeOf(plan.input) / Volume(plan.tile);
  if (plan.whole_rows) {
    const int64_t rows =
        plan.length <= kShortRowVectors * plan.lanes() ? kMostRowsTogether : 4;
    plan.ahead = rows * plan.across[0].stride[kInput];
  }
  choose(StrategyOf(plan));
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_NORMALIZE_LAYOUT_H_
