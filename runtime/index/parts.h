// The executor of Concat and Split.
#ifndef AXIAL_RUNTIME_INDEX_PARTS_H_
#define AXIAL_RUNTIME_INDEX_PARTS_H_

#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/parts.h"

namespace axial::internal {

ExecutorOf<PartsPlan> ExecuteParts;
inline constexpr Executor kPartsExecutor = ExecuteAs<PartsPlan, ExecuteParts>;

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_INDEX_PARTS_H_
