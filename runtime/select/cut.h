// Finds where top-k or top-p cuts a row, without a sort of the row.
#ifndef AXIAL_RUNTIME_SELECT_CUT_H_
#define AXIAL_RUNTIME_SELECT_CUT_H_

#include <cstdint>

#include "axial/runtime/select/logits.h"
#include "axial/runtime/select/mass.h"

namespace axial::internal {

// Keeps the tokens above `key`, and those at it up to the index `last`.
struct Cut {
  bool Keeps(const Candidate& token) const {
    return token.key > key || (token.key == key && token.index <= last);
  }

  int64_t key;
  int64_t last = INT64_MAX;
};

// The fewest likeliest tokens that meet a goal.
struct Nucleus {
  Cut cut;
  Tally tally;
  // Whether the row's list starts with all of them, in order and weighed.
  bool listed = false;
};

// Walks the first `count` tokens of the weighed list, which follow `above`.
Nucleus WalkList(const Logits& logits, int64_t count, Tally above,
                 const Goal& goal);

// The cut lies in a window of keys. Each survey of the row tallies what reaches
// a few pivots, and so shrinks the window, until its tokens fit the list or all
// tie. The first survey serves every goal.
class Cutter {
 public:
  // The row's scale is set.
  Cutter(const Logits& logits, int64_t top, double temperature);

  // The finite logits.
  const Tally& all() const { return first_.reaching[0]; }
  // all() meets the goal, and no tokens do not.
  Nucleus Find(const Goal& goal) const;

 private:
  const Logits& logits_;
  // Below this key no token has any mass.
  int64_t floor_;
  Pivots pivots_;
  Survey first_;
};

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SELECT_CUT_H_
