// Sample, which draws a token from each row of a language model's logits.
#ifndef AXIAL_OPS_SAMPLE_H_
#define AXIAL_OPS_SAMPLE_H_

#include "axial/ops/plan.h"
#include "axial/ops/plan/sample.h"
#include "axial/ops/sample_options.h"
#include "axial/ops/shape/sample.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/select/sample.h"

namespace axial {

// Filters the last axis of `logits` by the options; ties keep the lower index,
// and one token always stays. Writes, as int64 or int32, the first kept index
// at which the running mass exceeds `uniform` × the kept total. That has a
// float32 or float64 in [0, 1) for each row. A row with no mass, or with a NaN
// or +infinity, gives -1. InvalidArgument if any row's number is out of range.
//
//   SampleOptions options;
//   options.top_p = 0.9;
//   options.temperature = TensorView(temperatures, {8});
//   Sample({logits, {8, 32000}}, {uniform, {8}}, {tokens, {8}}, options)
inline Status Sample(const TensorView& logits, const TensorView& uniform,
                     const MutableTensorView& tokens,
                     const SampleOptions& options = {},
                     const Context& context = {}) {
  const auto address = [](const auto& option) {
    return option.tensor() != nullptr ? option.tensor()->data() : nullptr;
  };
  internal::SamplePlan plan;
  return internal::RunOnce(
      internal::PrepareSample(logits, uniform, tokens, options, plan),
      internal::kSampleExecutor, plan,
      {{logits.data(), uniform.data(), address(options.temperature),
        address(options.top_k), address(options.top_p), address(options.min_p)},
       {tokens.data()}},
      context);
}

// Ignores the addresses of the options' tensors. The plan runs on the inputs
// {logits, uniform, temperature, top_k, top_p, min_p}, where an option that was
// a number is null.
inline Result<Plan> PlanSample(const TensorSpec& logits,
                               const TensorSpec& uniform,
                               const TensorSpec& tokens,
                               const SampleOptions& options = {}) {
  internal::SamplePlan plan;
  return internal::MakePlan(
      internal::PrepareSample(logits, uniform, tokens, options, plan),
      internal::kSampleExecutor, plan);
}

}  // namespace axial

#endif  // AXIAL_OPS_SAMPLE_H_
