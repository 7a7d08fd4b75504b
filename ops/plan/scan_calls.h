// The two forms of call that every scan's header offers.
#ifndef AXIAL_OPS_PLAN_SCAN_CALLS_H_
#define AXIAL_OPS_PLAN_SCAN_CALLS_H_

#include "axial/ops/options.h"
#include "axial/ops/plan.h"
#include "axial/ops/plan/scan.h"
#include "axial/ops/tensor.h"

namespace axial::internal {

inline Result<Plan> PlanScanWith(Executor executor, ScanKind kind,
                                 const TensorSpec& input, Axis axis,
                                 const TensorSpec& output,
                                 const TensorSpec* indices,
                                 const ScanOptions& options) {
  ScanPlan plan;
  return MakePlan(
      PrepareScan(kind, input, axis, output, indices, options, plan), executor,
      plan);
}

inline Status ScanWith(Executor executor, ScanKind kind,
                       const TensorView& input, Axis axis,
                       const MutableTensorView& output,
                       const MutableTensorView* indices,
                       const ScanOptions& options, const Context& context) {
  ScanPlan plan;
  return RunOnce(
      PrepareScan(kind, input, axis, output, indices, options, plan), executor,
      plan,
      {{input.data()},
       {output.data(), indices != nullptr ? indices->data() : nullptr}},
      context);
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_SCAN_CALLS_H_
