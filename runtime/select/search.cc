#include "axial/runtime/select/search.h"

#include <algorithm>

#include "axial/generators/select/row_pass.h"
#include "axial/ops/builtins.h"
#include "axial/ops/plan/select_kernels.h"
#include "axial/runtime/block.h"
#include "axial/runtime/kernel.h"
#include "axial/runtime/select/keys.h"
#include "axial/runtime/select/sort.h"

namespace axial::internal {
namespace {

// A candidate costs about as much as grouping this many elements.
constexpr int64_t kElementsPerCandidate = 256;
// The first stretch to be grouped, in elements for each of k. It leaves so few
// candidates in what follows that reading that once is enough.
constexpr int64_t kFirstStretch = 4 * kElementsPerCandidate;
// A row this long is worth reading from the start of a cache line.
constexpr int64_t kAlignedVectors = 64;

Block RowOf(const void* data, DType dtype, int64_t count, int64_t rows = 1) {
  return {const_cast<void*>(data), dtype, {count, rows, 1, 1}};
}

DType KeyDType(const Keying& keying) {
  return IntegerType(keying.size(), /*is_signed=*/true);
}

// How many elements to take one by one, so that vectors follow cache lines.
int64_t HeadOf(const Keying& keying, const char* elements, int64_t count) {
  if (count < kAlignedVectors * keying.lanes()) return 0;
  return static_cast<int64_t>(-reinterpret_cast<uintptr_t>(elements) %
                              kVectorBytes) >>
         TrailingZeros(keying.size());
}

// Element i joins group i % `groups`. Both counts are whole vectors.
void FindMaxima(const Keying& keying, const char* elements, int64_t count,
                char* maxima, int64_t groups) {
  const DType dtype = keying.kernel_dtype();
  const auto kernel = RowPassKernel(RowPass::kGroupMaxima, dtype, dtype);
  const int64_t rows = count / groups, rest = count % groups;
  Call(kernel, RowOf(elements, dtype, groups, rows),
       RowOf(maxima, KeyDType(keying), groups),
       {keying.flip, keying.nan(), 0, /*fresh=*/true});
  if (rest == 0) return;
  Call(kernel, RowOf(elements + (count - rest) * keying.size(), dtype, rest),
       RowOf(maxima, KeyDType(keying), rest), {keying.flip, keying.nan()});
}

Split SplitAt(const Block& keys, int64_t bound) {
  Split split;
  Call(RowPassKernel(RowPass::kSplit, keys.dtype, keys.dtype), keys,
       RowOf(&split, DType::kInt64, 3), {0, 0, bound});
  return split;
}

}  // namespace

int64_t GreatestFloatKey(const Block& row, char* maxima) {
  const Keying keying(row.dtype, /*largest=*/true);
  const int64_t groups = GroupsFor(1, row.extents[0], keying.lanes());
  FindMaxima(keying, row.data, row.extents[0], maxima, groups);
  // No float has the highest key.
  return SplitAt(RowOf(maxima, KeyDType(keying), groups), keying.highest())
      .greatest_below;
}

Search::Search(const Keying& keying, int64_t k, Candidate* candidates,
               const SelectionSlots& slots, char* workspace)
    : keying_(keying),
      k_(k),
      candidates_(candidates),
      slots_(&slots),
      workspace_(workspace),
      count_(0),
      bound_(keying.lowest()),
      closed_(false),
      next_review_(k),
      wants_groups_(true),
      stretch_(std::min(kFirstStretch * (k + 8), kLongestStretch)),
      grouped_(0),
      thinned_(0),
      offered_(0),
      last_index_(0),
      may_fall_short_(false) {}

int64_t Search::FindBound(const char* elements, int64_t count) {
  BoundByGroups(elements,
                RoundDown(std::min(count, kLongestStretch), keying_.lanes()));
  return bound_;
}

void Search::StartFrom(int64_t bound) {
  bound_ = bound;
  wants_groups_ = false;
  may_fall_short_ = true;
}

void Search::Offer(const char* elements, int64_t count, int64_t first) {
  offered_ += count;
  last_index_ = first + count - 1;
  WithKeys(keying_.dtype,
           [&](auto keys) { OfferAs<decltype(keys)>(elements, count, first); });
}

int64_t Search::Finish() {
  const int64_t wanted = std::min(k_, may_fall_short_ ? count_ : offered_);
  // Only elements that changed between two passes leave too few.
  while (count_ < wanted) candidates_[count_++] = {INT64_MIN, last_index_};
  SortFirst(candidates_, count_, wanted, *slots_, workspace_);
  return wanted;
}

template <typename Keys>
void Search::OfferAs(const char* elements, int64_t count, int64_t first) {
  constexpr int64_t kSize = sizeof(typename Keys::Bits);
  const int64_t head = HeadOf(keying_, elements, count);
  const int64_t end = head + RoundDown(count - head, kVectorBytes / kSize);
  for (int64_t at = head; at < end && !closed_;) {
    if (wants_groups_ && first + at >= grouped_) {
      const int64_t rest = std::min(end - at, kLongestStretch);
      const int64_t stretch = rest < 2 * stretch_ ? rest : stretch_;
      BoundByGroups(elements + at * kSize, stretch);
      grouped_ = first + at + stretch;
      stretch_ = std::min(4 * stretch_, kLongestStretch);
      wants_groups_ = false;
    }
    if (at == head) TakeEach<Keys>(elements, head, first);
    at += TakeMarked<Keys>(elements + at * kSize,
                           std::min(end - at, kMostMarks), first + at);
  }
  TakeEach<Keys>(elements + end * kSize, count - end, first + end);
}

// Returns how many elements it has dealt with. It stops early once the bound
// has left the marks far behind.
template <typename Keys>
int64_t Search::TakeMarked(const char* elements, int64_t count, int64_t first) {
  using Bits = typename Keys::Bits;
  constexpr int kLanes = kVectorBytes / sizeof(Bits);
  uint64_t* const marks = slots_->marks.In(workspace_);
  const int64_t words = CeilDiv(count, kWordMarks);
  marks[words - 1] = 0;
  const DType dtype = keying_.kernel_dtype();
  Call(RowPassKernel(RowPass::kMark, dtype, dtype),
       RowOf(elements, dtype, count),
       RowOf(marks, IntegerType(kLanes / 8, false), count / kLanes),
       {keying_.flip, keying_.nan(), bound_});

  const int64_t flip = keying_.flip;
  // Marks from before a review may be in vain, which does no harm but for time.
  int64_t too_stale = INT64_MAX;
  for (const int64_t word : MarkedWords(marks, words)) {
    const int64_t start = word * kWordMarks;
    Candidate* next = candidates_ + count_;
    const auto take = [&, from = elements + start * sizeof(Bits),
                       index = first + start](int64_t at) {
      *next++ = {Keys::Of(Load<Bits>(from + at * sizeof(Bits))) ^ flip,
                 index + at};
    };
    uint64_t bits = marks[word];
    if (bits == UINT64_MAX) {
      AXIAL_UNROLL(4)
      for (int64_t at = 0; at < kWordMarks; ++at) take(at);
    } else {
      for (; bits != 0; bits &= bits - 1) take(TrailingZeros(bits));
    }
    count_ = next - candidates_;
    const int64_t done = std::min(start + kWordMarks, count);
    if (count_ >= too_stale && count_ < next_review_) return done;
    if (count_ < next_review_) continue;
    Review(first + done);
    if (closed_ || (wants_groups_ && first + done >= grouped_)) return done;
    too_stale = count_ + kWordMarks / 2;
  }
  return count;
}

// For fewer elements than a vector.
template <typename Keys>
void Search::TakeEach(const char* elements, int64_t count, int64_t first) {
  using Bits = typename Keys::Bits;
  if (closed_) return;
  Candidate* next = candidates_ + count_;
  const int64_t flip = keying_.flip, bound = bound_;
  for (int64_t at = 0; at < count; ++at) {
    const int64_t key =
        Keys::Of(Load<Bits>(elements + at * sizeof(Bits))) ^ flip;
    *next = {key, first + at};
    next += key >= bound;
  }
  count_ = next - candidates_;
  if (count_ >= next_review_) Review(first + count);
}

void Search::BoundByGroups(const char* elements, int64_t count) {
  const int64_t groups = GroupsFor(k_, count, keying_.lanes());
  // Another split would cost more than these few candidates.
  const int64_t enough = k_ + k_ / 16 + 5;
  if (groups <= enough) return;
  char* const maxima = slots_->maxima.In(workspace_);
  FindMaxima(keying_, elements, count, maxima, groups);

  // Bisects between keys that occur, so that ties settle at once.
  const Block keys = RowOf(maxima, KeyDType(keying_), groups);
  int64_t low = bound_, high = keying_.highest();
  while (low < high) {
    const uint64_t range = static_cast<uint64_t>(high) - low;
    const Split split = SplitAt(keys, high - static_cast<int64_t>(range / 2));
    if (split.reaching < k_) {
      high = split.greatest_below;
    } else {
      low = split.least_reaching;
      if (split.reaching <= enough) break;
    }
  }
  if (low == bound_) return;
  bound_ = low;
  // Earlier candidates may be below the new bound, and do not count.
  next_review_ = std::min(count_ + k_, CrowdFor(k_));
}

void Search::Review(int64_t index) {
  if (count_ >= CrowdFor(k_)) {
    wants_groups_ = (index - thinned_) / kElementsPerCandidate < count_ - k_;
    thinned_ = index;
    SortFirst(candidates_, count_, k_, *slots_, workspace_);
    count_ = k_;
    Exclude(candidates_[k_ - 1].key);
  } else {
    Exclude(bound_);
  }
  next_review_ = CrowdFor(k_);
}

void Search::Exclude(int64_t key) {
  closed_ = key == keying_.highest();
  if (!closed_) bound_ = std::max(bound_, key + 1);
}

}  // namespace axial::internal
