// Copies runs of adjacent bytes, however short.
#ifndef AXIAL_RUNTIME_INDEX_RUNS_H_
#define AXIAL_RUNTIME_INDEX_RUNS_H_

#include "axial/runtime/block.h"

namespace axial::internal {

// Both blocks are dense in dimension 0.
void MoveRuns(const Block& from, const Block& to);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_INDEX_RUNS_H_
