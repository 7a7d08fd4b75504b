// The C API's Sample.
#include "axial/ops/sample.h"

#include "axial/bindings/c/call.h"
#include "axial/bindings/c/execution.h"
#include "axial/c_api.h"

namespace {

using axial::internal::CCall;
using axial::internal::kSample;

axial::SampleOptions ReadOptions(CCall& call,
                                 const axial_sample_options* given) {
  axial::SampleOptions options;
  if (given == nullptr) return options;
  if (given->struct_size != sizeof(*given)) {
    call.Check(axial::internal::Invalid(kSample, "options struct_size is ",
                                        given->struct_size, ", but must be ",
                                        sizeof(*given),
                                        ", as AXIAL_SAMPLE_DEFAULTS sets it"));
    return options;
  }
  const auto read = [&](const char* name, auto number, const DLTensor* rows,
                        auto& option) {
    option = number;
    if (rows != nullptr) option = call.ReadTensor(name, rows);
  };
  read("temperature", given->temperature, given->temperature_by_row,
       options.temperature);
  read("top_k", given->top_k, given->top_k_by_row, options.top_k);
  read("top_p", given->top_p, given->top_p_by_row, options.top_p);
  read("min_p", given->min_p, given->min_p_by_row, options.min_p);
  return options;
}

}  // namespace

axial_status axial_infer_sample(const DLTensor* logits, axial_tensor* tokens,
                                axial_error* error) {
  CCall call(kSample, logits);
  call.Check(axial::internal::CheckLogitsDType(call.input().dtype()));
  call.WriteInferred(axial::InferSampleShape(call.input().shape()),
                     axial::DType::kInt64, tokens);
  return call.Finish(error);
}

axial_status axial_sample(const DLTensor* logits, const DLTensor* uniform,
                          const axial_sample_options* options,
                          const DLTensor* tokens, const axial_context* context,
                          axial_error* error) {
  CCall call(kSample, logits);
  const auto random = call.ReadTensor("uniform", uniform);
  const axial::SampleOptions chosen = ReadOptions(call, options);
  const auto drawn = call.ReadTensor("tokens", tokens);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return axial::Sample(call.input(), random, drawn, chosen, lent);
  });
}

axial_status axial_plan_sample(const DLTensor* logits, const DLTensor* uniform,
                               const axial_sample_options* options,
                               const DLTensor* tokens, axial_plan* plan,
                               size_t plan_size, axial_error* error) {
  CCall call(kSample, logits);
  const auto random = call.ReadTensor("uniform", uniform);
  const axial::SampleOptions chosen = ReadOptions(call, options);
  const auto drawn = call.ReadTensor("tokens", tokens);
  return StorePlan(call, axial::PlanSample(call.input(), random, drawn, chosen),
                   plan, plan_size, error);
}
