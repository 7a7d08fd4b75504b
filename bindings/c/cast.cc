// The C API's Cast.
#include "axial/ops/cast.h"

#include "axial/bindings/c/call.h"
#include "axial/bindings/c/execution.h"
#include "axial/c_api.h"

using axial::internal::CCall;

axial_status axial_cast(const DLTensor* input, const DLTensor* output,
                        const axial_context* context, axial_error* error) {
  CCall call("Cast", input);
  const auto y = call.ReadTensor("output", output);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return axial::Cast(call.input(), y, lent);
  });
}

axial_status axial_plan_cast(const DLTensor* input, const DLTensor* output,
                             axial_plan* plan, size_t plan_size,
                             axial_error* error) {
  CCall call("Cast", input);
  const auto y = call.ReadTensor("output", output);
  return StorePlan(call, axial::PlanCast(call.input(), y), plan, plan_size,
                   error);
}
