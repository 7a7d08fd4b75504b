// Refuses what the build's flags have left without kernels.
#ifndef AXIAL_OPS_PLAN_BUILT_H_
#define AXIAL_OPS_PLAN_BUILT_H_

#include <string_view>

#include "axial/ops/builtins.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/platform/built.h"
#include "axial/runtime/platform/cpu.h"

namespace axial::internal {

AXIAL_COLD inline Status RefuseCpu(std::string_view op) {
  return Status(StatusCode::kFailedPrecondition,
                Concat(op, ": this CPU has none of the sets in ",
                       kBuiltIsas.flag, ", but must have one"));
}

inline Status CheckBuiltForCpu(std::string_view op) {
  if (kBuiltIsas.left_out == 0 || CpuSupportsAny()) return {};
  return RefuseCpu(op);
}

// For each tensor whose values an op computes with. Those that it only moves,
// and its indices, may have any dtype in any build.
inline Status CheckBuilt(std::string_view op, std::string_view argument,
                         const TensorSpec* spec) {
  if (spec == nullptr || !kBuiltDTypes.LeavesOut(spec->dtype())) return {};
  return Invalid(op, argument, " dtype is ", spec->dtype(),
                 ", but must be in this build's ", kBuiltDTypes.flag);
}

inline Status CheckBuilt(std::string_view op, const TensorSpec& input,
                         const TensorSpec& output) {
  if (kBuiltDTypes.left_out == 0) return {};
  AXIAL_RETURN_IF_ERROR(CheckBuilt(op, "input", &input));
  return CheckBuilt(op, "output", &output);
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_BUILT_H_
