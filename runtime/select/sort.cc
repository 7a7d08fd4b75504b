#include "axial/runtime/select/sort.h"

#include <algorithm>
#include <cstring>

namespace axial::internal {
namespace {

// So many are sorted by insertion alone.
constexpr int64_t kFew = 12;

int BitWidth(uint64_t x) { return 64 - __builtin_clzll(x); }

// `from` may be `to`.
void InsertionSort(const Candidate* from, int64_t count, Candidate* to) {
  for (int64_t i = 0; i < count; ++i) {
    const Candidate next = from[i];
    Candidate* place = to + i;
    for (; place != to && place[-1].key < next.key; --place) *place = place[-1];
    *place = next;
  }
}

// Deals the candidates into about a bucket each, by their keys' leading bits.
// Crowded buckets are sorted likewise, and insertion then has little to do.
void Sort(Candidate* all, int64_t count, int64_t k, Candidate* spare,
          int64_t* buckets) {
  if (count <= kFew) return InsertionSort(all, count, all);
  int64_t least = all[0].key, greatest = least;
  for (int64_t i = 1; i < count; ++i) {
    least = std::min(least, all[i].key);
    greatest = std::max(greatest, all[i].key);
  }
  if (least == greatest) return;
  const uint64_t range = static_cast<uint64_t>(greatest) - least;
  const int bits = BitWidth(std::min(count, kMostBuckets / 2));
  const int shift = std::max(BitWidth(range) - bits, 0);
  const auto bucket_of = [=](const Candidate& candidate) {
    return (static_cast<uint64_t>(greatest) - candidate.key) >> shift;
  };

  const int64_t used = static_cast<int64_t>(range >> shift) + 1;
  std::memset(buckets, 0, used * sizeof(*buckets));
  for (int64_t i = 0; i < count; ++i) ++buckets[bucket_of(all[i])];
  int64_t total = 0, fullest = 0;
  for (int64_t i = 0; i < used; ++i) {
    const int64_t size = buckets[i];
    buckets[i] = total;
    total += size;
    fullest = std::max(fullest, size);
  }
  for (int64_t i = 0; i < count; ++i)
    spare[buckets[bucket_of(all[i])]++] = all[i];
  const int64_t wanted = buckets[bucket_of(spare[k - 1])];

  if (fullest > kFew && shift > 0) {
    for (int64_t first = 0; first + kFew < wanted;) {
      const uint64_t bucket = bucket_of(spare[first]);
      int64_t end = first + kFew;
      if (bucket_of(spare[end]) != bucket) {
        ++first;
        continue;
      }
      while (end < wanted && bucket_of(spare[end]) == bucket) ++end;
      Sort(spare + first, end - first, std::min(end, k) - first, all, buckets);
      // What follows the first k of this bucket is spoilt.
      if (end >= k) return InsertionSort(spare, k, all);
      first = end;
    }
  }
  InsertionSort(spare, wanted, all);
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
