// TopK.
#ifndef AXIAL_OPS_TOPK_H_
#define AXIAL_OPS_TOPK_H_

#include <cstdint>

#include "axial/ops/plan.h"
#include "axial/ops/plan/topk.h"
#include "axial/ops/shape/topk.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/select/topk.h"

namespace axial {

struct TopKOptions {
  // Otherwise the smallest, in rising order.
  bool largest = true;
};

// Writes the first `k` elements of a stable sort along `axis`, and where each
// is, as int64 or int32. Ties go to the lower index, every NaN is above
// +infinity, and -0.0 ties with 0.0. Either output may be null. InvalidArgument
// if `axis` is out of range, or `k` is negative or above its extent.
//
// A worker's scratch may pass the usual bound by 96 bytes for each of k.
inline Status TopK(const TensorView& input, int64_t k, int64_t axis,
                   const MutableTensorView* values,
                   const MutableTensorView* indices,
                   const TopKOptions& options = {},
                   const Context& context = {}) {
  internal::TopKPlan plan;
  return internal::RunOnce(
      internal::PrepareTopK(input, k, axis, values, indices, options.largest,
                            plan),
      internal::kTopKExecutor, plan,
      {{input.data()},
       {values != nullptr ? values->data() : nullptr,
        indices != nullptr ? indices->data() : nullptr}},
      context);
}

// The same, with both outputs.
//
//   TopK({logits, {8, 32000}}, 40, -1, {best, {8, 40}}, {tokens, {8, 40}})
inline Status TopK(const TensorView& input, int64_t k, int64_t axis,
                   const MutableTensorView& values,
                   const MutableTensorView& indices,
                   const TopKOptions& options = {},
                   const Context& context = {}) {
  return TopK(input, k, axis, &values, &indices, options, context);
}

// The plan runs on the input, and on the values and the indices.
inline Result<Plan> PlanTopK(const TensorSpec& input, int64_t k, int64_t axis,
                             const TensorSpec* values,
                             const TensorSpec* indices,
                             const TopKOptions& options = {}) {
  internal::TopKPlan plan;
  return internal::MakePlan(
      internal::PrepareTopK(input, k, axis, values, indices, options.largest,
                            plan),
      internal::kTopKExecutor, plan);
}

inline Result<Plan> PlanTopK(const TensorSpec& input, int64_t k, int64_t axis,
                             const TensorSpec& values,
                             const TensorSpec& indices,
                             const TopKOptions& options = {}) {
  return PlanTopK(input, k, axis, &values, &indices, options);
}

}  // namespace axial

#endif  // AXIAL_OPS_TOPK_H_
