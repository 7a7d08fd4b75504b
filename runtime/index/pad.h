// The executor of Pad.
#ifndef AXIAL_RUNTIME_INDEX_PAD_H_
#define AXIAL_RUNTIME_INDEX_PAD_H_

#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/pad.h"

namespace axial::internal {

ExecutorOf<PadPlan> ExecutePad;
inline constexpr Executor kPadExecutor = ExecuteAs<PadPlan, ExecutePad>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_INDEX_PAD_H_
