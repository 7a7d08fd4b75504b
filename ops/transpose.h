// Transpose, as a copy.
#ifndef AXIAL_OPS_TRANSPOSE_H_
#define AXIAL_OPS_TRANSPOSE_H_

#include "axial/ops/options.h"
#include "axial/ops/plan.h"
#include "axial/ops/plan/copy.h"
#include "axial/ops/shape/transpose.h"
#include "axial/ops/tensor.h"
#include "axial/runtime/copy/transpose.h"

namespace axial {

// Copies `input` so that output axis i is input axis perm[i]. Any dtype will
// do. InvalidArgument unless `perm` names every axis once or is kReverseAxes.
//
//   Transpose({hwc, {480, 640, 3}}, {2, 0, 1}, {chw, {3, 480, 640}})
inline Status Transpose(const TensorView& input, const Axes& perm,
                        const MutableTensorView& output,
                        Conjugate conjugate = Conjugate::kNo,
                        const Context& context = {}) {
  internal::CopyPlan plan;
  return internal::RunOnce(
      internal::PrepareTranspose(input, perm, output, conjugate, plan),
      internal::kTransposeExecutor, plan, {{input.data()}, {output.data()}},
      context);
}

inline Result<Plan> PlanTranspose(const TensorSpec& input, const Axes& perm,
                                  const TensorSpec& output,
                                  Conjugate conjugate = Conjugate::kNo) {
  internal::CopyPlan plan;
  return internal::MakePlan(
      internal::PrepareTranspose(input, perm, output, conjugate, plan),
      internal::kTransposeExecutor, plan);
}

}  // namespace axial

#endif  // AXIAL_OPS_TRANSPOSE_H_
