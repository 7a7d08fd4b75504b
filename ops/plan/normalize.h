// What the plans of Softmax, the norms and Variance share. Each takes some
// statistics of a tile of lines, and then maps the elements while they are
// still in cache.
#ifndef AXIAL_OPS_PLAN_NORMALIZE_H_
#define AXIAL_OPS_PLAN_NORMALIZE_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "axial/ops/plan/lines.h"
#include "axial/ops/plan/nest.h"
#include "axial/ops/plan/normalize_kernels.h"
#include "axial/ops/plan/operands.h"
#include "axial/ops/plan/order.h"
#include "axial/ops/plan/workspace.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial::internal {

enum class NormalizeStrategy : uint8_t {
  // A tile of whole lines, or a line in several pieces.
  kRows,
  kLongRows,
  // A few long lines whose elements alternate, taken apart.
  kGatheredRows,
  kColumns,
  kLongColumns,
  // Short rows, turned into columns and back.
  kTurnedColumns,
  // A column for each place in a line's short runs.
  kGroupedColumns,
  // Lines of no elements, which have only statistics.
  kUndefined,
};

inline constexpr std::string_view kNormalizeStrategies[] = {
    "normalize/rows",
    "normalize/long_rows",
    "normalize/gathered_rows",
    "normalize/columns",
    "normalize/long_columns",
    "normalize/turned_columns",
    "normalize/grouped_columns",
    "normalize/undefined"};

// The places of the other tensors in the Offsets, after kInput and kOutput.
enum NormalizeOperand : uint8_t {
  kAddend = 2,  // A mask or a residual.
  kStoredSum,
  kScaleOperand,
  kBiasOperand,
  // Outputs with one value for each line.
  kFirstLineValue,
  kSecondLineValue,
  kNormalizeOperands
};
using NormalizeLoop = Loop<kNormalizeOperands>;
using NormalizeNest = Nest<kNormalizeOperands>;

// The rows of a tile's state, each with a value for every line. A merge
// continues the first four, or the two from the centre or from the sum on.
enum StateRow : uint8_t {
  kCentreRow,
  kOffsetRow,
  kSumRow,
  kExcessRow,
  kUnitRow,
  kFactorRow,
  kStateRows
};

// How a walk along the lines is cut. Each run of the innermost loop has
// `per_run` segments of `segment` elements, the last of which takes what is
// left. A piece is up to `together` equal segments of all a tile's lines.
struct LineCut {
  int64_t segment = 1;
  int64_t per_run = 1;
  int64_t segments = 1;
  int64_t spans = 1;
  int64_t together = 1;
};

// The order of operations follows from the loops of the tensors that the
// statistics read, and never from the tile, the pieces or the workers.
struct NormalizePlan : LinesPlan<kNormalizeOperands> {
  struct Tensor {
    bool present() const { return place >= 0; }

    // Among the inputs' addresses, or the outputs'.
    int8_t place = -1;
    DType dtype = DType::kFloat32;
    // Whether kernels take it as it is, and not by way of staging.
    bool direct = true;
  };
  Tensor tensors[kNormalizeOperands];

  // Of the kernels that come before the statistics: none, kAdd or kMask.
  bool prepares = false;
  double scale = 1;
  // Whether what they give is rounded to the input's dtype.
  bool rounds = false;
  // Whether a pass needs room beside the elements, for values of its own.
  bool needs_spare = false;

  // For kGroupedColumns, the loop within a run, which `along` then lacks.
  NormalizeLoop group = {1, {}};
  // The tensors whose strides a statistic's walk follows, a bit each.
  uint8_t folded = 0xFF;
  // If false, a scale, a bias or an output cuts that walk's runs short.
  bool one_walk = true;
  LineCut fold, map;
  // Whether `elements` holds whole lines, so that a later pass finds them
  // there.
  bool resident = false;

  Slot<char> elements, spare[2];
  RowSlot state, partials, span_states, group_states;
};

inline Status CheckFloatDType(std::string_view op, std::string_view argument,
                              DType dtype) {
  if (IsFloat(dtype)) return {};
  return Invalid(op, argument, " dtype is ", dtype,
                 ", but must be float16, bfloat16, float32 or float64");
}

// Gathers a plan's tensors and their loops.
class NormalizeLoops {
 public:
  explicit NormalizeLoops(NormalizePlan& plan) : plan_(plan) {}

  // `spec` is checked, or null.
  void Set(int operand, int place, const TensorSpec* spec) {
    specs_[operand] = spec;
    if (spec != nullptr)
      plan_.tensors[operand] = {static_cast<int8_t>(place), spec->dtype()};
  }
  const TensorSpec* spec(int operand) const { return specs_[operand]; }

  // The strides along an axis of the input, in the tensors up to `end`, which
  // broadcast to it.
  Offsets<kNormalizeOperands> StridesAlong(int axis, int end) const {
    Offsets<kNormalizeOperands> strides = {};
    // Those of a tensor with no elements are not checked.
    for (int i = 0; i < end && plan_.length > 0; ++i) {
      if (specs_[i] == nullptr) continue;
      const int own = axis - specs_[kInput]->rank() + specs_[i]->rank();
      if (own >= 0) strides[i] = ByteStride(*specs_[i], own);
    }
    return strides;
  }

  // From the innermost axis outwards.
  void Add(const NormalizeLoop& loop, bool along) {
    if (along && plan_.length == 0) return;
    (along ? plan_.along : plan_.across).Add(loop);
  }

  // A tensor of line values has the reduced shape, with or without the axes.
  void AddEveryAxis(AxisSet along) {
    const Shape& shape = specs_[kInput]->shape();
    int kept = 0;
    for (int axis = shape.rank() - 1; axis >= 0; --axis) {
      NormalizeLoop loop = {shape[axis], StridesAlong(axis, kFirstLineValue)};
      if (!Contains(along, axis)) {
        ++kept;
        for (const int i : {kFirstLineValue, kSecondLineValue}) {
          if (specs_[i] == nullptr) continue;
          const int rank = specs_[i]->rank();
          loop.stride[i] =
              ByteStride(*specs_[i], rank == shape.rank() ? axis : rank - kept);
        }
      }
      Add(loop, Contains(along, axis));
    }
  }

 private:
  NormalizePlan& plan_;
  const TensorSpec* specs_[kNormalizeOperands] = {};
};

inline NormalizeNest FoldLoops(const NormalizePlan& plan) {
  NormalizeNest nest;
  for (NormalizeLoop loop : plan.along) {
    for (int i = 0; i < kNormalizeOperands; ++i)
      loop.stride[i] *= plan.folded >> i & 1;
    nest.Add(loop);
  }
  return nest;
}

// The elements that a staged row takes up. Padding a short one would waste too
// much, and keep a cast from running on into the next.
inline int64_t PaddedRun(const NormalizePlan& plan, int64_t count) {
  const bool pads = plan.form == Form::kRows && count >= 4 * plan.lanes();
  return pads ? RoundUp(count, plan.lanes()) : count;
}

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
  ChooseForm(run, plan.lanes(), plan.lanes() * size, plan);
  OrderLines(plan);
  plan.line_by_line = false;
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
  if (plan.form == Form::kColumns) {
    // The second pass should find the columns in the L2 cache.
    constexpr int64_t kCachedBytes = 256 << 10;
    return std::min(most,
                    std::max(kCachedBytes / size / length, 8 * plan.lanes()));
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
  int64_t pitch = 0;
  if (group == 1) {
    pitch = ChooseTile(lines, size, plan);
  } else {
    plan.tile[0] =
        EvenSize(plan.across[0].extent, std::max<int64_t>(lines / group, 1));
    pitch = RoundUp(plan.tile[0] * group * size, kVectorBytes) | kVectorBytes;
    plan.group_states = plan.workspace.ReserveRows(
        3 * group + 4, RoundUp(plan.tile[0] * size, kVectorBytes));
  }
  plan.state = plan.workspace.ReserveRows(kStateRows, pitch);
  if (plan.fold.spans > 1)
    plan.span_states = plan.workspace.ReserveRows(4 * plan.fold.spans, pitch);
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
                           : pitch;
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
  plan.elements =
      plan.workspace.Reserve<char>(plan.resident ? run * step : piece);
  for (int i = 0; i < spares; ++i)
    plan.spare[i] = plan.workspace.Reserve<char>(piece);
}

inline NormalizeStrategy StrategyOf(const NormalizePlan& plan) {
  using S = NormalizeStrategy;
  const int64_t size = SizeOf(plan.input);
  const bool whole = plan.fold.segments <= plan.fold.together;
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
  const bool stages = ChooseStaging(plan);
  const int spares = stages && plan.tensors[kBiasOperand].present() ? 2
                     : stages || plan.needs_spare || plan.rounds    ? 1
                                                                    : 0;
  // Large enough to hide the calls, and small enough for the nearer caches.
  const int64_t piece_bytes = spares > 0 ? 32 << 10 : 64 << 10;
  TileLines(LinesInTile(fold, piece_bytes / SizeOf(plan.accumulator), plan),
            plan);
  SizePieces(fold, piece_bytes, spares, plan);
  choose(StrategyOf(plan));
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_NORMALIZE_H_
