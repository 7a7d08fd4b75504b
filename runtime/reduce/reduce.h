// The executors of the reductions.
#ifndef AXIAL_RUNTIME_REDUCE_REDUCE_H_
#define AXIAL_RUNTIME_REDUCE_REDUCE_H_

#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/reduce.h"

namespace axial::internal {

ExecutorOf<ReducePlan> ExecuteReduce;
// Only for kSum.
ExecutorOf<ReducePlan> ExecuteSum;

// A compiler that sees the kind thus spares a sum the kernels of the others.
constexpr Executor ReduceExecutor(ReduceKind kind) {
  return kind == ReduceKind::kSum ? ExecuteAs<ReducePlan, ExecuteSum>
                                  : ExecuteAs<ReducePlan, ExecuteReduce>;
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_REDUCE_REDUCE_H_
