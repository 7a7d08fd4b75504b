// The executor of Softmax and LogSoftmax.
#ifndef AXIAL_RUNTIME_NORMALIZE_SOFTMAX_H_
#define AXIAL_RUNTIME_NORMALIZE_SOFTMAX_H_

#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/softmax.h"

namespace axial::internal {

ExecutorOf<SoftmaxPlan> ExecuteSoftmax;
inline constexpr Executor kSoftmaxExecutor =
    ExecuteAs<SoftmaxPlan, ExecuteSoftmax>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_NORMALIZE_SOFTMAX_H_
