// The executor of the reductions.
#ifndef AXIAL_RUNTIME_REDUCE_REDUCE_H_
#define AXIAL_RUNTIME_REDUCE_REDUCE_H_

#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/reduce.h"

namespace axial::internal {

ExecutorOf<ReducePlan> ExecuteReduce;
inline constexpr Executor kReduceExecutor =
    ExecuteAs<ReducePlan, ExecuteReduce>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_REDUCE_REDUCE_H_
