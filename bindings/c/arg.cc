// The C API's ArgMax and ArgMin.
#include "axial/bindings/c/call.h"
#include "axial/bindings/c/execution.h"
#include "axial/c_api.h"
#include "axial/ops/argmax.h"

namespace {

using axial::ArgKind;
using axial::internal::CCall;

static_assert(AXIAL_ARGMIN == static_cast<int>(ArgKind::kMin));

CCall Begin(int kind, const DLTensor* input, axial_flags flags) {
  return {"Arg", kind,  ArgKind::kMin,
          input, flags, AXIAL_ALL_AXES | AXIAL_KEEP_DIMS | AXIAL_LAST};
}

axial::ArgOptions OptionsOf(const CCall& call) {
  return {call.keep_dims(),
          call.Has(AXIAL_LAST) ? axial::Ties::kLast : axial::Ties::kFirst};
}

}  // namespace

axial_status axial_infer_arg(int kind, const DLTensor* input, int64_t axis,
                             axial_flags flags, axial_tensor* output,
                             axial_error* error) {
  CCall call = Begin(kind, input, flags);
  call.WriteInferred(
      axial::InferArgShape(
          call.input().shape(), call.ReadAxis(axis), call.keep_dims(),
          kind == AXIAL_ARGMAX ? ArgKind::kMax : ArgKind::kMin),
      axial::DType::kInt64, output);
  return call.Finish(error);
}

axial_status axial_arg(int kind, const DLTensor* input, int64_t axis,
                       axial_flags flags, const DLTensor* output,
                       const axial_context* context, axial_error* error) {
  CCall call = Begin(kind, input, flags);
  const axial::Axis along = call.ReadAxis(axis);
  const auto y = call.ReadTensor("output", output);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return kind == AXIAL_ARGMAX
               ? axial::ArgMax(call.input(), along, y, OptionsOf(call), lent)
               : axial::ArgMin(call.input(), along, y, OptionsOf(call), lent);
  });
}

axial_status axial_plan_arg(int kind, const DLTensor* input, int64_t axis,
                            axial_flags flags, const DLTensor* output,
                            axial_plan* plan, size_t plan_size,
                            axial_error* error) {
  CCall call = Begin(kind, input, flags);
  const axial::Axis along = call.ReadAxis(axis);
  const auto y = call.ReadTensor("output", output);
  return StorePlan(
      call,
      kind == AXIAL_ARGMAX
          ? axial::PlanArgMax(call.input(), along, y, OptionsOf(call))
          : axial::PlanArgMin(call.input(), along, y, OptionsOf(call)),
      plan, plan_size, error);
}
