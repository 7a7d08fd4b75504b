#include "axial/runtime/select/draw.h"

#include <algorithm>

#include "axial/ops/plan/tiling.h"

namespace axial::internal {
namespace {

// A row is weighed in at most this many spans, and the span of the draw is then
// halved until it is short enough to list.
constexpr int64_t kMostSpans = 64;
constexpr int64_t kLongestListed = 64;

Mass KeptMass(const Logits& logits, int64_t begin, int64_t end, const Cut& cut,
              char* workspace) {
  const int64_t ties_end = cut.last < end ? std::max(cut.last + 1, begin) : end;
  return logits.Weigh(begin, ties_end, cut.key, workspace) +
         logits.Weigh(ties_end, end, cut.key + 1, workspace);
}

}  // namespace

int64_t DrawFromList(const Logits& logits, int64_t count, const Cut& cut,
                     double uniform) {
  // Each candidate becomes its negated index, to sort by, and its mass.
  Candidate* const list = logits.list();
  Mass total = 0;
  int64_t kept = 0;
  do {
    const Mass mass = logits.MassAt(kept);
    list[kept] = {-list[kept].index, static_cast<int64_t>(mass)};
    total += mass;
  } while (++kept < count && cut.Keeps(list[kept]));
  logits.SortList(kept);
  Mass left = ShareOf(total, uniform);
  int64_t place = 0;
  for (; place + 1 < kept && left >= static_cast<Mass>(list[place].index);
       ++place)
    left -= list[place].index;
  return -list[place].key;
}

int64_t DrawFromRow(const Logits& logits, const Cut& cut, double uniform) {
  const int64_t length = logits.length();
  const int64_t each = RoundUp(CeilDiv(length, kMostSpans), kMostWeighed / 2);
  const int64_t spans = CeilDiv(length, each);
  Mass masses[kMostSpans];
  logits.workers().Share(
      spans, [&](int64_t span, int64_t end, char* workspace) {
        for (; span < end; ++span) {
          masses[span] =
              KeptMass(logits, span * each,
                       std::min(span * each + each, length), cut, workspace);
        }
      });
  Mass total = 0;
  for (int64_t span = 0; span < spans; ++span) total += masses[span];
  Mass left = ShareOf(total, uniform);
  int64_t span = 0;
  for (; span + 1 < spans && left >= masses[span]; ++span) left -= masses[span];

  int64_t begin = span * each, end = std::min(begin + each, length);
  while (end - begin > kLongestListed) {
    const int64_t middle = begin + RoundUp((end - begin) / 2, kMassLanes);
    const Mass half =
        KeptMass(logits, begin, middle, cut, logits.workers().workspace());
    (left < half ? end : begin) = middle;
    if (left >= half) left -= half;
  }
  logits.ListRange(begin, end);
  logits.WeighList(end - begin);
  for (int64_t place = 0; begin + place + 1 < end; ++place) {
    const Mass mass =
        cut.Keeps(logits.list()[place]) ? logits.MassAt(place) : 0;
    if (left < mass) return begin + place;
    left -= mass;
  }
  return end - 1;
}

}  // namespace axial::internal
