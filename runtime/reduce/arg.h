// The executor of ArgMax and ArgMin.
#ifndef AXIAL_RUNTIME_REDUCE_ARG_H_
#define AXIAL_RUNTIME_REDUCE_ARG_H_

#include "axial/ops/plan/arg.h"
#include "axial/ops/plan/outline.h"

namespace axial::internal {

ExecutorOf<ArgPlan> ExecuteArg;
inline constexpr Executor kArgExecutor = ExecuteAs<ArgPlan, ExecuteArg>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_REDUCE_ARG_H_
