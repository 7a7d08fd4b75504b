// Starts a checked plan's executor.
#ifndef AXIAL_RUNTIME_LAUNCH_H_
#define AXIAL_RUNTIME_LAUNCH_H_

#include "axial/ops/context.h"
#include "axial/ops/plan/operands.h"
#include "axial/ops/plan/outline.h"

namespace axial::internal {

// `offered` is the context's count of workers.
void Launch(Executor executor, const Outline& plan, const Addresses& at,
            const Context& context, int offered);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_LAUNCH_H_
