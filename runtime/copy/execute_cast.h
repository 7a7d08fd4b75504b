// The executor of Cast.
#ifndef AXIAL_RUNTIME_COPY_EXECUTE_CAST_H_
#define AXIAL_RUNTIME_COPY_EXECUTE_CAST_H_

#include "axial/ops/plan/copy.h"
#include "axial/ops/plan/outline.h"

namespace axial::internal {

ExecutorOf<CopyPlan> ExecuteCast;
inline constexpr Executor kCastExecutor = ExecuteAs<CopyPlan, ExecuteCast>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_COPY_EXECUTE_CAST_H_
