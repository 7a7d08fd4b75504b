// Plans the reductions.
#ifndef AXIAL_OPS_PLAN_REDUCE_H_
#define AXIAL_OPS_PLAN_REDUCE_H_

#include <cstdint>
#include <string_view>

#include "axial/ops/builtins.h"
#include "axial/ops/plan/built.h"
#include "axial/ops/plan/kernel_dtypes.h"
#include "axial/ops/plan/reduce_kernels.h"
#include "axial/ops/plan/reduce_recipes.h"
#include "axial/ops/plan/segments.h"
#include "axial/ops/shape/reduce.h"

namespace axial::internal {

// Those of SegmentStrategy but the last, and then those of ReduceStrategy.
inline constexpr std::string_view kReduceStrategies[] = {
    "reduce/rows",           "reduce/staged_rows",     "reduce/columns",
    "reduce/staged_columns", "reduce/fetched_columns", "reduce/packed",
    "reduce/wide_columns",   "reduce/spread_columns",  "reduce/byte_sums",
    "reduce/probed_rows",    "reduce/identity"};

enum class ReduceStrategy : uint8_t {
  kSpreadColumns = static_cast<int>(SegmentStrategy::kLongRows),
  kByteSums,
  kProbedRows,
  kIdentity
};

struct ReducePlan : SegmentsPlan {
  ReduceRecipe recipe = {};
  // Of the first fold. Any later one maps staged elements first.
  Reading reading;
  // For kDivideExactly: the same sum, wrapping in int64, and the bits of the
  // true one.
  Reading wrapping;
  int sum_bits = 0;
};

constexpr DType ReduceAccumulator(ReduceKind kind, DType input, DType output) {
  if (kind == ReduceKind::kMax || kind == ReduceKind::kMin || IsLogical(kind))
    return input == DType::kBool ? input : output;
  const bool divides = kind == ReduceKind::kMean || kind == ReduceKind::kL2;
  return divides && !IsFloat(output) ? DType::kFloat64 : Widened(output);
}

// A few long columns with no gaps, such as an image's channels, become many.
// They must be the `trailing` axes, since a batch may not change the order.
inline void SpreadNarrowColumns(int64_t trailing, ReducePlan& plan) {
  const Loop<2> line = plan.along[0];
  const int64_t size = SizeOf(plan.input);
  const int64_t spread = plan.lanes();
  if (plan.along.rank() > 1 || line.extent < kMinGatheredVectors * spread)
    return;
  const Loop<2> columns = plan.across[0];
  if (trailing < 2 || trailing > kMostSpreadColumns ||
      columns.stride[kInput] != size || columns.extent % trailing != 0 ||
      line.stride[kInput] != trailing * size) {
    return;
  }
  // Overlapping windows make a batch continue the columns.
  plan.across.SplitInnermost(trailing);
  SpreadLines(spread, plan);
}

// Many short runs that lie close together, as in a window on narrow rows, are
// taken as a few long ones with a stride.
inline void LengthenShortRuns(ReducePlan& plan) {
  const Loop<2> run = plan.along[0], outer = plan.along[1];
  if (run.extent <= kLongestPacked && outer.stride[kInput] > 0 &&
      outer.stride[kInput] < kNarrowStride &&
      outer.extent >= kMinGatheredVectors * plan.lanes()) {
    plan.along.MoveInwards(1, 0);
  }
}

inline Combining CombiningOf(ReduceKind kind, const ReducePlan& plan) {
  const bool widens = IsFloat(plan.input) &&
                      Widened(plan.input) == plan.accumulator &&
                      (kind == ReduceKind::kSum || kind == ReduceKind::kMean);
  const bool passes =
      kind != ReduceKind::kProd && kind != ReduceKind::kLogSumExp &&
      (plan.input == plan.accumulator || widens || plan.sums_bytes);
  if (passes &&
      (plan.recipe.fold == ReduceKind::kMin || !IsFloat(plan.accumulator)))
    return Combining::kInAnyOrder;
  return passes ? Combining::kInPasses : Combining::kSideBySide;
}

inline Reading ReadingFor(ReduceKind fold, DType accumulator,
                          const ReducePlan& plan) {
  const DType key = fold == ReduceKind::kMin ? AsSigned(accumulator)
                                             : AsUnsigned(accumulator);
  return ChooseReading(plan, accumulator, key,
                       KernelsOf(fold, plan.input, key));
}

// Whether one kernel takes short, adjacent rows straight to the output.
inline bool NeedsNoRows(const ReducePlan& plan) {
  const Offsets<2> across = plan.across[0].stride;
  return plan.recipe.finishing == Finishing::kNone && plan.cut.segments == 1 &&
         plan.length > 1 && KeepsBits(plan.accumulator, plan.output) &&
         across[kOutput] == SizeOf(plan.accumulator) &&
         across[kInput] == plan.length * SizeOf(plan.input) &&
         plan.along[0].stride[kInput] == SizeOf(plan.input);
}

inline void ChooseFolds(ReducePlan& plan) {
  Finishing& finishing = plan.recipe.finishing;
  if (finishing == Finishing::kRepairProduct && plan.form == Form::kColumns &&
      plan.cut.segments == 1) {
    finishing = Finishing::kNone;
  }
  if (finishing == Finishing::kDivide && IsInteger(plan.output)) {
    plan.sum_bits = 8 * SizeOf(plan.input) + BitWidth(plan.length);
    // Otherwise a float64 holds the sum, and its quotient truncates right.
    if (plan.sum_bits > 52) {
      finishing = Finishing::kDivideExactly;
      plan.wrapping = ReadingFor(ReduceKind::kSum, DType::kInt64, plan);
    }
  }
  plan.reading = ReadingFor(plan.recipe.fold, plan.accumulator, plan);
  if (NeedsNoRows(plan)) plan.tile = StatelessTile(plan);
  plan.is_one_call = finishing == Finishing::kNone &&
                     FitsOneCall(plan, plan.reading, plan.accumulator);
  const auto name = [](auto how) {
    return kReduceStrategies[static_cast<int>(how)];
  };
  plan.strategy = plan.cut.spread > 1 ? name(ReduceStrategy::kSpreadColumns)
                  : plan.sums_bytes   ? name(ReduceStrategy::kByteSums)
                  : plan.probes       ? name(ReduceStrategy::kProbedRows)
                                      : name(StrategyOf(plan.reading));
}

inline Status PrepareReduce(ReduceKind kind, const TensorSpec& input,
                            const Axes& axes, const TensorSpec& output,
                            KeepDims keep_dims, ReducePlan& plan) {
  const std::string_view op = OpName(kind);
  plan.operands.Begin(op);
  AXIAL_RETURN_IF_ERROR(plan.operands.AddInput("input", input));
  AxisSet reduced = 0;
  AXIAL_RETURN_IF_ERROR(CollectReducedAxes(op, axes, input.shape(), reduced));
  AXIAL_RETURN_IF_ERROR(CheckReduceDTypes(kind, input.dtype(), output.dtype()));
  AXIAL_RETURN_IF_ERROR(CheckBuilt(op, input, output));
  plan.length = LineLength(input.shape(), reduced);
  if (kind == ReduceKind::kMean && IsInteger(output.dtype())) {
    AXIAL_RETURN_IF_ERROR(CheckNotEmpty(op, input.shape(), reduced));
  }
  AXIAL_RETURN_IF_ERROR(plan.operands.AddOutput(
      "output", output, ReducedShape(input.shape(), reduced, keep_dims)));
  if (plan.operands.writes_nothing()) return {};

  BuildReduceLoops(input, reduced, output, plan);
  plan.recipe = RecipeFor(kind, plan.input, plan.output);
  plan.accumulator = ReduceAccumulator(kind, plan.input, plan.output);
  plan.flip = FlipFor(plan.accumulator,
                      kind == ReduceKind::kMin || kind == ReduceKind::kAll);
  plan.sums_bytes =
      plan.recipe.fold == ReduceKind::kSum && SizeOf(plan.input) == 1;
  if (plan.sums_bytes)
    plan.flip = IsSigned(plan.input) ? SignBit(plan.input) : 0;
  if (plan.accumulator == DType::kBool)
    plan.answer = kind == ReduceKind::kMax || kind == ReduceKind::kAny;
  if (plan.recipe.finishing != Finishing::kRepairProduct) {
    plan.along.FollowMemory(kInput, plan.origin);
    LengthenShortRuns(plan);
    // LogSumExp has a maximum for each line, not for each part of one.
    if (kind != ReduceKind::kLogSumExp && reduced != 0) {
      const AxisSet trailing = ~EveryAxis(BitWidth(reduced));
      SpreadNarrowColumns(LineLength(input.shape(), trailing) *
                              (IsComplex(input.dtype()) ? 2 : 1),
                          plan);
    }
  }
  TileSegments(CombiningOf(kind, plan), plan);
  if (plan.length > 0) {
    ChooseFolds(plan);
  } else {
    plan.strategy =
        kReduceStrategies[static_cast<int>(ReduceStrategy::kIdentity)];
  }
  return {};
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_REDUCE_H_
