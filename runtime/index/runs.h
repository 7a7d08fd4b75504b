// Copies runs of adjacent bytes, however short.
#ifndef AXIAL_RUNTIME_INDEX_RUNS_H_
#define AXIAL_RUNTIME_INDEX_RUNS_H_

#include "axial/runtime/block.h"

namespace axial::internal {

// Both blocks are dense in dimension 0.
void MoveRuns(const Block& from, const Block& to);
// The same for two or three pairs of blocks that differ in extent only along
// dimension 0. It moves a run of each in turn.
void JoinRuns(const Block* from, const Block* to, int count);
// MoveRuns by memcpy.
void MoveLongRuns(const Block& from, const Block& to);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_INDEX_RUNS_H_
