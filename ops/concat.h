// Concat.
#ifndef AXIAL_OPS_CONCAT_H_
#define AXIAL_OPS_CONCAT_H_

#include <cstdint>

#include "axial/ops/plan.h"
#include "axial/ops/plan/parts.h"
#include "axial/ops/plan/run_parts.h"
#include "axial/ops/shape/concat.h"
#include "axial/ops/tensor.h"
#include "axial/ops/tensor_list.h"
#include "axial/runtime/index/parts.h"

namespace axial {

// Joins any number of `inputs` along `axis`. Any dtype will do, and an input
// may be empty. InvalidArgument if there are none, or if they differ in dtype
// or on another axis.
//
//   Concat({{boxes, {8400, 4}}, {scores, {8400, 80}}}, 1, {y, {8400, 84}})
inline Status Concat(TensorViews inputs, int64_t axis,
                     const MutableTensorView& output,
                     const Context& context = {}) {
  return internal::RunParts(
      internal::PartsCall{internal::kOutput, output, axis, inputs.size(),
                          internal::EntriesOf(inputs)},
      output.data(), internal::kPartsExecutor, context);
}

// Run it with RunWith(inputs, {output}).
inline Result<Plan> PlanConcat(TensorSpecs inputs, int64_t axis,
                               const TensorSpec& output,
                               const PlanStorage& storage) {
  const internal::PartsCall call{internal::kOutput, output, axis, inputs.size(),
                                 internal::EntriesOf(inputs)};
  internal::PartsPlan plan;
  return internal::MakePlan(internal::PrepareParts(call, storage, plan),
                            internal::kPartsExecutor, plan);
}

}  // namespace axial

#endif  // AXIAL_OPS_CONCAT_H_
