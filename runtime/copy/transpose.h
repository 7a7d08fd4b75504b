// The executor of Transpose.
#ifndef AXIAL_RUNTIME_COPY_TRANSPOSE_H_
#define AXIAL_RUNTIME_COPY_TRANSPOSE_H_

#include "axial/ops/plan/copy.h"
#include "axial/ops/plan/outline.h"

namespace axial::internal {

ExecutorOf<CopyPlan> ExecuteTranspose;
inline constexpr Executor kTransposeExecutor =
    ExecuteAs<CopyPlan, ExecuteTranspose>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_COPY_TRANSPOSE_H_
