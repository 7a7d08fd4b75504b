// Plans Softmax and LogSoftmax.
#ifndef AXIAL_OPS_PLAN_SOFTMAX_H_
#define AXIAL_OPS_PLAN_SOFTMAX_H_

#include <algorithm>
#include <cmath>
#include <string_view>

#include "axial/ops/plan/built.h"
#include "axial/ops/plan/normalize.h"
#include "axial/ops/plan/normalize_layout.h"
#include "axial/ops/plan/number.h"
#include "axial/ops/shape/normalize.h"

namespace axial::internal {

struct SoftmaxPlan : NormalizePlan {
  bool log = false;
  // Whether the exponentials wait in the output for their sum. If neither it
  // nor the workspace can hold them, they are recomputed.
  bool keeps_in_output = false;
};

constexpr std::string_view SoftmaxName(bool log) {
  return log ? "LogSoftmax" : "Softmax";
}

inline Status CheckSoftmaxOptions(std::string_view op, const TensorSpec& input,
                                  double scale, const TensorSpec* mask) {
  if (!std::isfinite(scale))
    return Invalid(op, "scale is ", Number{scale}, ", but must be finite");
  if (mask == nullptr) return {};
  if (mask->dtype() != DType::kBool && !IsFloat(mask->dtype())) {
    return Invalid(op, "mask dtype is ", mask->dtype(),
                   ", but must be bool or a float type");
  }
  return CheckBroadcast(op, "mask", mask->shape(), input.shape());
}

inline Status PrepareSoftmax(bool log, const TensorSpec& input,
                             const Axes& axes, const TensorSpec& output,
                             double scale, const TensorSpec* mask,
                             SoftmaxPlan& plan) {
  const std::string_view op = SoftmaxName(log);
  Operands& operands = plan.operands;
  operands.Begin(op);
  AXIAL_RETURN_IF_ERROR(operands.AddInput("input", input));
  AXIAL_RETURN_IF_ERROR(operands.AddOptionalInput("mask", mask));
  AxisSet along = 0;
  AXIAL_RETURN_IF_ERROR(CollectReducedAxes(op, axes, input.shape(), along));
  AXIAL_RETURN_IF_ERROR(CheckFloatDType(op, "input", input.dtype()));
  AXIAL_RETURN_IF_ERROR(CheckSoftmaxOptions(op, input, scale, mask));
  AXIAL_RETURN_IF_ERROR(CheckFloatDType(op, "output", output.dtype()));
  AXIAL_RETURN_IF_ERROR(CheckBuilt(op, input, output));
  if (mask != nullptr && mask->dtype() != DType::kBool) {
    AXIAL_RETURN_IF_ERROR(CheckBuilt(op, "mask", mask));
  }
  AXIAL_RETURN_IF_ERROR(operands.AddOutput("output", output, input.shape()));
  if (operands.writes_nothing()) return {};
  operands.AllowInPlace(0, 0, HaveOneLayout(input, output));

  plan.log = log;
  plan.has_whole_kernel = true;
  plan.scale = scale;
  plan.prepares = scale != 1 || mask != nullptr;
  plan.accumulator = std::max({input.dtype(), output.dtype(), DType::kFloat32});
  plan.length = LineLength(input.shape(), along);
  NormalizeLoops loops(plan);
  loops.Set(kInput, 0, &input);
  loops.Set(kAddend, 1, mask);
  loops.Set(kOutput, 0, &output);
  loops.AddEveryAxis(along);
  LayOutLines(plan);
  plan.keeps_in_output = !log && plan.tensors[kOutput].direct;
  return {};
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_SOFTMAX_H_
