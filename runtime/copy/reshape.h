// The executor of ReshapeCopy.
#ifndef AXIAL_RUNTIME_COPY_RESHAPE_H_
#define AXIAL_RUNTIME_COPY_RESHAPE_H_

#include "axial/ops/plan/copy.h"
#include "axial/ops/plan/outline.h"

namespace axial::internal {

ExecutorOf<CopyPlan> ExecuteReshapeCopy;
inline constexpr Executor kReshapeCopyExecutor =
    ExecuteAs<CopyPlan, ExecuteReshapeCopy>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_COPY_RESHAPE_H_
