// Split, as copies. Slice gives the same parts as views.
#ifndef AXIAL_OPS_SPLIT_H_
#define AXIAL_OPS_SPLIT_H_

#include <cstdint>

#include "axial/ops/plan.h"
#include "axial/ops/plan/parts.h"
#include "axial/ops/plan/run_parts.h"
#include "axial/ops/shape/split.h"
#include "axial/ops/tensor.h"
#include "axial/ops/tensor_list.h"
#include "axial/runtime/index/parts.h"

namespace axial {

// Cuts `input` along `axis` into any number of `outputs`, whose own extents say
// where. Any dtype will do. InvalidArgument unless Concat of the outputs would
// have the input's dtype and shape.
//
//   Split({y, {8400, 84}}, 1, {{boxes, {8400, 4}}, {scores, {8400, 80}}})
inline Status Split(const TensorView& input, int64_t axis,
                    MutableTensorViews outputs, const Context& context = {}) {
  return internal::RunParts(
      internal::PartsCall{internal::kInput, input, axis, outputs.size(),
                          internal::EntriesOf(outputs)},
      input.data(), internal::kPartsExecutor, context);
}

// Run it with RunWith({input}, outputs).
inline Result<Plan> PlanSplit(const TensorSpec& input, int64_t axis,
                              TensorSpecs outputs, const PlanStorage& storage) {
  const internal::PartsCall call{internal::kInput, input, axis, outputs.size(),
                                 internal::EntriesOf(outputs)};
  internal::PartsPlan plan;
  return internal::MakePlan(internal::PrepareParts(call, storage, plan),
                            internal::kPartsExecutor, plan);
}

}  // namespace axial

#endif  // AXIAL_OPS_SPLIT_H_
