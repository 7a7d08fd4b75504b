// Pad.
#ifndef AXIAL_OPS_PAD_H_
#define AXIAL_OPS_PAD_H_

#include "axial/ops/plan.h"
#include "axial/ops/plan/pad.h"
#include "axial/ops/shape/pad.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/index/pad.h"

namespace axial {

// Puts before[i] elements before each axis i, and after[i] after it. A pad may
// be wider than the axis. A negative one removes elements, and the modes repeat
// only those that are left. Any dtype will do. InvalidArgument if an extent
// would be negative, or if a mode other than kConstant has nothing to repeat.
//
//   Pad({x, {8, 8}}, {1, 1}, {1, 1}, {y, {10, 10}}, {PadMode::kReflect})
inline Status Pad(const TensorView& input, IntSpan before, IntSpan after,
                  const MutableTensorView& output,
                  const PadOptions& options = {}, const Context& context = {}) {
  internal::PadPlan plan;
  return internal::RunOnce(
      internal::PreparePad(input, before, after, output, options, plan),
      internal::kPadExecutor, plan, {{input.data()}, {output.data()}}, context);
}

inline Result<Plan> PlanPad(const TensorSpec& input, IntSpan before,
                            IntSpan after, const TensorSpec& output,
                            const PadOptions& options = {}) {
  internal::PadPlan plan;
  return internal::MakePlan(
      internal::PreparePad(input, before, after, output, options, plan),
      internal::kPadExecutor, plan);
}

}  // namespace axial

#endif  // AXIAL_OPS_PAD_H_
