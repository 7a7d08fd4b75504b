// The C API's Cast.
#include "axial/ops/cast.h"

#include "axial/bindings/c/call.h"
#include "axial/bindings/c/execution.h"
#include "axial/c_api.h"

namespace {

using axial::ExponentRounding;
using axial::internal::CCall;

CCall Begin(const DLTensor* input, axial_flags flags) {
  CCall call("Cast", input, flags,
             AXIAL_NO_SATURATE | AXIAL_ROUND_DOWN | AXIAL_ROUND_NEAREST);
  if (call.Has(AXIAL_ROUND_DOWN) && call.Has(AXIAL_ROUND_NEAREST)) {
    call.Check(
        axial::internal::Invalid("Cast", "flags is ", flags,
                                 ", but must have at most one of "
                                 "AXIAL_ROUND_DOWN and AXIAL_ROUND_NEAREST"));
  }
  return call;
}

axial::CastOptions OptionsOf(const CCall& call) {
  return {!call.Has(AXIAL_NO_SATURATE),
          call.Has(AXIAL_ROUND_DOWN)      ? ExponentRounding::kDown
          : call.Has(AXIAL_ROUND_NEAREST) ? ExponentRounding::kNearest
                                          : ExponentRounding::kUp};
}

}  // namespace

axial_status axial_cast_with(const DLTensor* input, axial_flags flags,
                             const DLTensor* output,
                             const axial_context* context, axial_error* error) {
  CCall call = Begin(input, flags);
  const auto y = call.ReadTensor("output", output);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return axial::CastWith(call.input(), y, OptionsOf(call), lent);
  });
}

axial_status axial_plan_cast_with(const DLTensor* input, axial_flags flags,
                                  const DLTensor* output, axial_plan* plan,
                                  size_t plan_size, axial_error* error) {
  CCall call = Begin(input, flags);
  const auto y = call.ReadTensor("output", output);
  return StorePlan(call, axial::PlanCastWith(call.input(), y, OptionsOf(call)),
                   plan, plan_size, error);
}

axial_status axial_cast(const DLTensor* input, const DLTensor* output,
                        const axial_context* context, axial_error* error) {
  return axial_cast_with(input, 0, output, context, error);
}

axial_status axial_plan_cast(const DLTensor* input, const DLTensor* output,
                             axial_plan* plan, size_t plan_size,
                             axial_error* error) {
  return axial_plan_cast_with(input, 0, output, plan, plan_size, error);
}
