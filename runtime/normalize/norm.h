// The executor of the norms, Variance and StandardDeviation.
#ifndef AXIAL_RUNTIME_NORMALIZE_NORM_H_
#define AXIAL_RUNTIME_NORMALIZE_NORM_H_

#include "axial/ops/plan/norm.h"
#include "axial/ops/plan/outline.h"

namespace axial::internal {

ExecutorOf<NormPlan> ExecuteNorm;
inline constexpr Executor kNormExecutor = ExecuteAs<NormPlan, ExecuteNorm>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_NORMALIZE_NORM_H_
