// TopK with a lane for each line.
#ifndef AXIAL_RUNTIME_SELECT_PODIUMS_H_
#define AXIAL_RUNTIME_SELECT_PODIUMS_H_

#include "axial/ops/plan/topk.h"
#include "axial/runtime/select/lines.h"

namespace axial::internal {

void RankOnPodiums(const TopKPlan& plan, const TopKLines& lines,
                   char* workspace);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SELECT_PODIUMS_H_
