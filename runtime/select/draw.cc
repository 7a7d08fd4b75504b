#include "axial/runtime/select/draw.h"

#include <algorithm>
#include <numeric>

#include "axial/ops/plan/tiling.h"

namespace axial::internal {
namespace {

// A row is weighed in at most this many spans, and the span of the draw is then
// halved until it is short enough to list.
constexpr int64_t kMostSpans = 64;
constexpr int64_t kLongestListed = 64;

Mass KeptMass(const Logits& logits, int64_t begin, int64_t end, const Cut& cut,
              char* workspace) {
  const int64_t pivot =
      cut.key > logits.floor() ? cut.key : Logits::kEverything;
  const int64_t ties_end = cut.last < end ? std::max(cut.last + 1, begin) : end;
  return logits.Weigh(begin, ties_end, pivot, workspace).mass +
         logits.Weigh(ties_end, end, cut.key + 1, workspace).mass;
}

// The token is the first from `begin` on at which the mass exceeds `before`.
struct Span {
  int64_t begin, end;
  Mass before;
};

// With a known total, only the spans from the nearer end of the row are
// weighed.
Span FindSpan(const Logits& logits, const Cut& cut, Mass total,
              double uniform) {
  const int64_t length = logits.length();
  const int64_t each = RoundUp(CeilDiv(length, kMostSpans), kMostWeighed / 2);
  const int64_t spans = CeilDiv(length, each);
  if (spans == 1 && total != 0) return {0, length, ShareOf(total, uniform)};
  const bool backwards = uniform > 0.5;
  const auto span = [&](int64_t i) {
    const int64_t begin = (backwards ? spans - 1 - i : i) * each;
    return Span{begin, std::min(begin + each, length), 0};
  };
  Mass masses[kMostSpans];
  int64_t weighed = 0;
  const auto weigh = [&](int64_t count) {
    logits.workers().Share(
        count, [&](int64_t first, int64_t end, char* workspace) {
          for (int64_t i = weighed + first; i < weighed + end; ++i)
            masses[i] =
                KeptMass(logits, span(i).begin, span(i).end, cut, workspace);
        });
    weighed += count;
  };
  if (total == 0) {
    weigh(spans);
    total = std::accumulate(masses, masses + spans, Mass{0});
  }
  const auto likely = static_cast<int64_t>(std::min(uniform, 1 - uniform) *
                                           static_cast<double>(spans)) +
                      1;
  const auto mirrored = [&](Mass part, Mass whole) {
    return backwards ? whole - 1 - part : part;
  };
  Mass before = mirrored(ShareOf(total, uniform), total);
  for (int64_t i = 0;; before -= masses[i++]) {
    if (i == weighed) {
      const int workers = logits.workers().count();
      weigh(workers == 1
                ? 1
                : std::min(std::max<int64_t>(likely, workers), spans - i));
    }
    if (before < masses[i] || i + 1 == spans)
      return {span(i).begin, span(i).end, mirrored(before, masses[i])};
  }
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
    list[kept] = {-list[kept].index, static_cast<int64_t>(mass.low())};
    total += mass;
    ++kept;
  } while (kept < count && cut.Keeps(list[kept]));
  logits.SortList(kept);
  Mass left = ShareOf(total, uniform);
  int64_t place = 0;
  for (; place + 1 < kept && left >= static_cast<Mass>(list[place].index);
       ++place)
    left -= list[place].index;
  return -list[place].key;
}

int64_t DrawFromRow(const Logits& logits, const Cut& cut, Mass total,
                    double uniform) {
  auto [begin, end, left] = FindSpan(logits, cut, total, uniform);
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
