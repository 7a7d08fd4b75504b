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

// For a row with its scale set and the key `top`. `all` is at least its finite
// tokens, and meets the goal, which no tokens do not.
Nucleus FindNucleus(const Logits& logits, int64_t top, const Tally& all,
                    const Goal& goal);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SELECT_CUT_H_
