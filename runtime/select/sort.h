// Orders candidates by falling key. Those that tie keep their order.
#ifndef AXIAL_RUNTIME_SELECT_SORT_H_
#define AXIAL_RUNTIME_SELECT_SORT_H_

#include <cstdint>

#include "axial/ops/plan/selection.h"

namespace axial::internal {

// Puts the first `k` of `count` in place, in linear time.
// `count` is at most that of `slots.spare`.
void SortFirst(Candidate* all, int64_t count, int64_t k,
               const SelectionSlots& slots, char* workspace);

// Replaces `earlier`, which has room for them, by the first `k` of two sorted
// lists. Returns how many that is.
int64_t MergeFirst(Candidate* earlier, int64_t earlier_count,
                   const Candidate* later, int64_t later_count, int64_t k);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SELECT_SORT_H_
