// Plans ArgMax and ArgMin.
#ifndef AXIAL_OPS_PLAN_ARG_H_
#define AXIAL_OPS_PLAN_ARG_H_

#include <cstdint>
#include <string_view>

#include "axial/ops/options.h"
#include "axial/ops/plan/built.h"
#include "axial/ops/plan/checks.h"
#include "axial/ops/plan/kernel_dtypes.h"
#include "axial/ops/plan/segments.h"
#include "axial/ops/shape/arg.h"

namespace axial::internal {

// In the order of SegmentStrategy.
inline constexpr std::string_view kArgStrategies[] = {
    "arg/rows",           "arg/staged_rows",     "arg/columns",
    "arg/staged_columns", "arg/fetched_columns", "arg/packed",
    "arg/long_rows"};

struct ArgPlan : SegmentsPlan {
  Reading reading;
  bool last_tie = false;
};

inline void ChooseSearch(ArgPlan& plan) {
  const DType key = AsSigned(plan.accumulator);
  // The packed kernel reads forwards only.
  const KernelChoice has = {/*converts=*/true, /*wide_columns=*/false,
                            /*packed=*/SizeOf(key) >= 4 && !plan.last_tie};
  plan.reading = ChooseReading(plan, plan.accumulator, key, has);
  if (plan.form == Form::kRows &&
      plan.along[0].extent >= kLongRowVectors * plan.lanes()) {
    plan.reading.form = ReduceForm::kLongRows;
  }
  plan.strategy = kArgStrategies[static_cast<int>(StrategyOf(plan.reading))];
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
  TileSegments(Combining::kWithIndices, plan);
  ChooseSearch(plan);
  return {};
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_ARG_H_
