#include "axial/runtime/select/sort.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "axial/ops/builtins.h"

namespace axial::internal {
namespace {

// So many are sorted by insertion alone.
constexpr int64_t kFew = 8;

// Moves all[i] forwards to its place, but by at most kFew. False if it must go
// further.
inline bool Insert(Candidate* all, int64_t i) {
  const Candidate next = all[i];
  Candidate* place = all + i;
  Candidate* const limit = all + std::max<int64_t>(i - kFew, 0);
  for (; place != limit && place[-1].key < next.key; --place)
    *place = place[-1];
  *place = next;
  return place == all || place[-1].key >= next.key;
}

// Some leading bits of a key, which count down from the greatest one.
struct Digits {
  uint64_t operator()(const Candidate& candidate) const {
    return (greatest - candidate.key) >> shift;
  }

  uint64_t greatest;
  int shift;
};

// Moves each candidate to the next place in the bucket of its last digit.
void Deal(const Candidate* from, int64_t count, Digits digits, uint64_t radix,
          int64_t* places, Candidate* to) {
  AXIAL_UNROLL(2)
  for (int64_t i = 0; i < count; ++i) {
    const Candidate each = from[i];
    to[places[digits(each) & (radix - 1)]++] = each;
  }
}

// Sorts by the leading two digits or, if the keys are as uneven as floats of
// both signs, by three. Returns the bits that it has sorted by.
Digits SortByDigits(Candidate* all, int64_t count, uint64_t greatest, int width,
                    Candidate* spare, int64_t* buckets) {
  const int bits = std::min(DigitBits(count), (width + 1) / 2);
  const uint64_t radix = uint64_t{1} << bits;
  const Digits two = {greatest, std::max(width - 2 * bits, 0)};
  int64_t *const high = buckets, *const middle = high + radix,
                 *const low = middle + radix;
  std::memset(buckets, 0, 2 * radix * sizeof(*buckets));
  for (int64_t i = 0; i < count; ++i) {
    const uint64_t both = two(all[i]);
    ++middle[both & (radix - 1)];
    ++high[both >> bits];
  }
  int64_t middle_total = 0, high_total = 0;
  uint64_t fullest = 0;
  for (uint64_t i = 0; i < radix; ++i) {
    fullest = std::max<uint64_t>(fullest, high[i]);
    middle_total += std::exchange(middle[i], middle_total);
    high_total += std::exchange(high[i], high_total);
  }
  Digits sorted = two;
  if (fullest > radix && two.shift > 0) {
    sorted.shift = std::max(two.shift - bits, 0);
    std::memset(low, 0, radix * sizeof(*low));
    for (int64_t i = 0; i < count; ++i) {
      ++low[sorted(all[i]) & (radix - 1)];
      spare[i] = all[i];
    }
    int64_t total = 0;
    for (uint64_t i = 0; i < radix; ++i) total += std::exchange(low[i], total);
    Deal(spare, count, sorted, radix, low, all);
  }
  Deal(all, count, two, radix, middle, spare);
  Deal(spare, count, {greatest, two.shift + bits}, radix, high, all);
  return sorted;
}

// Few candidates share all the digits that were sorted by, so insertion has
// little left to do. Where many do, the next digits are sorted likewise.
void Sort(Candidate* all, int64_t count, int64_t k, Candidate* spare,
          int64_t* buckets) {
  if (count <= kFew) {
    for (int64_t i = 1; i < count; ++i) Insert(all, i);
    return;
  }
  int64_t least = all[0].key, greatest = least;
  for (int64_t i = 1; i < count; ++i) {
    least = std::min(least, all[i].key);
    greatest = std::max(greatest, all[i].key);
  }
  if (least == greatest) return;
  const int width = BitWidth(static_cast<uint64_t>(greatest) - least);
  const Digits digits =
      SortByDigits(all, count, greatest, width, spare, buckets);
  if (digits.shift == 0) return;

  int64_t wanted = k;
  while (wanted < count && digits(all[wanted]) == digits(all[k - 1])) ++wanted;
  for (int64_t i = 1; i < wanted; ++i) {
    if (all[i - 1].key >= all[i].key || Insert(all, i)) continue;
    const uint64_t shared = digits(all[i]);
    int64_t first = i;
    while (first > 0 && digits(all[first - 1]) == shared) --first;
    while (i + 1 < wanted && digits(all[i + 1]) == shared) ++i;
    Sort(all + first, i + 1 - first, std::min(i + 1, k) - first, spare,
         buckets);
  }
}

}  // namespace

void SortFirst(Candidate* all, int64_t count, int64_t k,
               const SelectionSlots& slots, char* workspace) {
  Sort(all, count, std::min(k, count), slots.spare.In(workspace),
       slots.buckets.In(workspace));
}

int64_t MergeFirst(Candidate* earlier, int64_t earlier_count,
                   const Candidate* later, int64_t later_count, int64_t k) {
  const int64_t total = std::min(earlier_count + later_count, k);
  // From the back, where the results overwrite nothing that is still needed.
  int64_t i = earlier_count, j = later_count;
  while (i > 0 && j > 0) {
    const bool takes_earlier = earlier[i - 1].key < later[j - 1].key;
    const Candidate* const last =
        takes_earlier ? &earlier[i - 1] : &later[j - 1];
    if (i + j <= total) earlier[i + j - 1] = *last;
    i -= takes_earlier;
    j -= !takes_earlier;
  }
  std::copy_n(later, std::min(j, total), earlier);
  return total;
}

}  // namespace axial::internal
