// Plans ArgMax and ArgMin.
#ifndef AXIAL_OPS_PLAN_ARG_H_
#define AXIAL_OPS_PLAN_ARG_H_

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "axial/ops/builtins.h"
#include "axial/ops/options.h"
#include "axial/ops/plan/built.h"
#include "axial/ops/plan/checks.h"
#include "axial/ops/plan/kernel_dtypes.h"
#include "axial/ops/plan/segments.h"
#include "axial/ops/shape/arg.h"

namespace axial::internal {

// Those of SegmentStrategy, and then those of ArgStrategy.
inline constexpr std::string_view kArgStrategies[] = {
    "arg/rows",           "arg/staged_rows",     "arg/columns",
    "arg/staged_columns", "arg/fetched_columns", "arg/packed",
    "arg/wide_columns",   "arg/long_rows",       "arg/probed_rows",
    "arg/spread_columns"};

enum class ArgStrategy : uint8_t {
  kProbedRows = static_cast<int>(SegmentStrategy::kLongRows) + 1,
  kSpreadColumns
};

struct ArgPlan : SegmentsPlan {
  Reading reading;
  bool last_tie = false;
};

// A few long columns with no gaps become many. Threads never divide so few.
inline void SpreadSearchedColumns(ArgPlan& plan) {
  // The places that the narrowest row of the workspace holds.
  constexpr int64_t kRoom = kTileBytes / 2 / sizeof(int64_t);
  const Loop<2> line = plan.along[0], columns = plan.across[0];
  const int64_t size = SizeOf(plan.input);
  if (plan.along.rank() > 1 || columns.extent < 2 ||
      columns.extent >= std::min(2 * plan.lanes(), kRoom / 4) ||
      columns.stride[kInput] != size ||
      line.stride[kInput] != columns.extent * size) {
    return;
  }
  const int64_t spread = std::min(
      plan.lanes(), int64_t{1} << (BitWidth(kRoom / columns.extent) - 1));
  // Enough to repay settling the ties, which takes an element at a time.
  constexpr int64_t kLeastRows = 32;
  if (line.extent >= kLeastRows * spread) SpreadLines(spread, plan);
}

inline void ChooseSearch(ArgPlan& plan) {
  const DType key = AsSigned(plan.accumulator);
  // The packed kernel reads forwards only.
  const KernelChoice has = {/*converts=*/true,
                            /*wide_columns=*/plan.length > kShortColumn,
                            /*packed=*/SizeOf(key) >= 4 && !plan.last_tie};
  plan.reading = ChooseReading(plan, plan.accumulator, key, has);
  if (plan.form == Form::kRows &&
      plan.along[0].extent >= kLongRowVectors * plan.lanes()) {
    plan.reading.form = ReduceForm::kLongRows;
  }
  plan.is_one_call =
      !plan.last_tie && FitsOneCall(plan, plan.reading, DType::kInt64);
  const auto name = [](auto how) {
    return kArgStrategies[static_cast<int>(how)];
  };
  plan.strategy = plan.cut.spread > 1 ? name(ArgStrategy::kSpreadColumns)
                  : plan.probes       ? name(ArgStrategy::kProbedRows)
                                      : name(StrategyOf(plan.reading));
}

inline Status PrepareArg(ArgKind kind, const TensorSpec& input, Axis axis,
                         const TensorSpec& output, const ArgOptions& options,
                         ArgPlan& plan) {
  const std::string_view op = OpName(kind);
  plan.operands.Begin(op);
  AXIAL_RETURN_IF_ERROR(plan.operands.AddInput("input", input));
  AxisSet reduced = 0;
  AXIAL_RETURN_IF_ERROR(CollectAxis(op, axis, input.shape(), reduced));
  AXIAL_RETURN_IF_ERROR(CheckRealDType(op, "input", input.dtype()));
  AXIAL_RETURN_IF_ERROR(CheckBuilt(op, "input", &input));
  AXIAL_RETURN_IF_ERROR(CheckNotEmpty(op, input.shape(), reduced));
  plan.length = LineLength(input.shape(), reduced);
  AXIAL_RETURN_IF_ERROR(
      CheckIndices(op, "output", output.dtype(), plan.length));
  AXIAL_RETURN_IF_ERROR(plan.operands.AddOutput(
      "output", output,
      ReducedShape(input.shape(), reduced, options.keep_dims)));
  if (plan.operands.writes_nothing()) return {};

  BuildReduceLoops(input, reduced, output, plan);
  // True bools tie, whatever their bytes.
  plan.accumulator = IsFloat(plan.input)          ? Widened(plan.input)
                     : plan.input == DType::kBool ? DType::kInt8
                                                  : plan.input;
  plan.flip = FlipFor(plan.accumulator, kind == ArgKind::kMin);
  plan.last_tie = options.ties == Ties::kLast;
  if (plan.input == DType::kBool && !plan.last_tie)
    plan.answer = kind == ArgKind::kMax;
  SpreadSearchedColumns(plan);
  TileSegments(Combining::kWithIndices, plan);
  ChooseSearch(plan);
  return {};
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_ARG_H_
