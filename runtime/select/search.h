// Finds the first k elements of one line.
#ifndef AXIAL_RUNTIME_SELECT_SEARCH_H_
#define AXIAL_RUNTIME_SELECT_SEARCH_H_

#include <cstdint>

#include "axial/ops/builtins.h"
#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/selection.h"
#include "axial/runtime/block.h"
#include "axial/runtime/workers.h"

namespace axial::internal {

// A search is offered its line in order. It holds a bound that any element must
// reach to matter, and the candidates that reached it when they came.
//
// The bound rises in three ways. Each group's maximum is an element, so the
// k-th of some groups' maxima is a bound; the groups interleave, so that sorted
// input spreads its best over all of them. Once k candidates have reached a
// bound, later ties with it cannot win. And when the candidates grow too many,
// all but the first k go. So the time is linear whatever the input.
class Search {
 public:
  Search() = default;
  // `candidates` has room for CapacityFor(k, the line's length), and k > 0.
  Search(const Keying& keying, int64_t k, Candidate* candidates,
         const SelectionSlots& slots, char* workspace);

  // For a search that is offered nothing: a key that k of these elements reach.
  int64_t FindBound(const char* elements, int64_t count);
  // For a span of a line in which k elements are known to reach `bound`.
  void StartFrom(int64_t bound);

  // The next `count` elements, which are dense and start at index `first`.
  void Offer(const char* elements, int64_t count, int64_t first);

  // Sorts the candidates, and returns how many of them are the result: k or all
  // that were offered, but after StartFrom perhaps fewer. Each index is one of
  // those, even if the elements changed meanwhile.
  int64_t Finish();

 private:
  template <typename Keys>
  void OfferAs(const char* elements, int64_t count, int64_t first);
  template <typename Keys>
  int64_t TakeMarked(const char* elements, int64_t count, int64_t first);
  template <typename Keys>
  void TakeEach(const char* elements, int64_t count, int64_t first);

  void BoundByGroups(const char* elements, int64_t count);
  // Acts on the count of candidates, which has reached `next_review_`. Those
  // came from before `index`.
  void Review(int64_t index);
  void Exclude(int64_t key);

  Keying keying_;
  int64_t k_;
  Candidate* candidates_;
  const SelectionSlots* slots_;
  char* workspace_;
  int64_t count_;
  int64_t bound_;
  // Whether no key can reach the bound.
  bool closed_;
  // The count at which k candidates have reached the bound, or are too many.
  int64_t next_review_;
  // Whether to bound the next `stretch_` elements by groups, which has been
  // done up to the index `grouped_`.
  bool wants_groups_;
  int64_t stretch_, grouped_;
  // Where the candidates were last thinned.
  int64_t thinned_;
  int64_t offered_, last_index_;
  bool may_fall_short_;
};

// Of a row of whole vectors. `maxima` has room for the groups of a k of 1.
int64_t GreatestFloatKey(const Block& row, char* maxima);

// Lists the words of marks that are not 0. A branch on each would often be
// mispredicted.
class MarkedWords {
 public:
  MarkedWords(const uint64_t* marks, int64_t words) {
    uint8_t* next = words_;
    AXIAL_UNROLL(4)
    for (int64_t word = 0; word < words; ++word) {
      *next = static_cast<uint8_t>(word);
      next += marks[word] != 0;
    }
    count_ = next - words_;
  }

  const uint8_t* begin() const { return words_; }
  const uint8_t* end() const { return words_ + count_; }

 private:
  static_assert(kMostMarks / kWordMarks <= UINT8_MAX + 1);
  uint8_t words_[kMostMarks / kWordMarks];
  int64_t count_;
};

// Whether all workers take each of some items together, a span each. They do if
// the items would not go round, and each has enough `bytes`.
inline bool TakeTogether(int64_t items, int64_t bytes, const Workers& workers) {
  const int count = workers.count();
  return items % count != 0 && items < Workers::kTasksEach * count &&
         bytes >= count * (kBytesPerWorker / 2);
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SELECT_SEARCH_H_
