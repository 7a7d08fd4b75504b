// Copies runs of adjacent bytes, however short.
#ifndef AXIAL_RUNTIME_INDEX_RUNS_H_
#define AXIAL_RUNTIME_INDEX_RUNS_H_

#include "axial/runtime/block.h"

namespace axial::internal {

// Both blocks are dense in dimension 0.
void MoveRuns(const Block& from, const Block& to);
// The same for two to four pairs of blocks that differ in extent only along
// dimension 0. It moves a run of each in turn.
void JoinRuns(const Block* from, const Block* to, int count);
// The same for a run between two borders of words, which may be empty, and
// have any stride in their inputs.
void FrameRuns(const Block* from, const Block* to);
// MoveRuns with prefetches, and by memcpy.
void MoveFetchedRuns(const Block& from, const Block& to);
void MoveLongRuns(const Block& from, const Block& to);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_INDEX_RUNS_H_
