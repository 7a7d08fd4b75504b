#include "axial/runtime/select/cut.h"

#include <algorithm>

#include "axial/ops/addresses.h"

namespace axial::internal {
namespace {

// The cut lies in a window of keys: what is above that falls short of the goal,
// and what reaches it does not. Each survey of the row tallies what reaches a
// few pivots, and so shrinks the window, until its tokens fit the list or tie.
struct Bracket {
  int64_t count() const { return reaching.count - above.count; }

  void Narrow(const Pivots& pivots, const Survey& survey, const Goal& goal) {
    for (int i = 0; i < kSurveyPivots; ++i) {
      if (pivots[i] <= window.low || pivots[i] > window.high) continue;
      if (goal.IsMet(survey.reaching[i])) {
        window.low = pivots[i];
        reaching = survey.reaching[i];
      } else {
        window.high = pivots[i] - 1;
        above = survey.reaching[i];
      }
    }
    window.low = std::clamp(survey.window.low, window.low, window.high);
    window.high = std::clamp(survey.window.high, window.low, window.high);
  }

  Window window;
  Tally reaching, above;
};

// Where the pivots lie about a guess, in steps, from the least key up.
constexpr double kSteps[kSurveyPivots] = {1.5, 0.5, -0.5, -1.5};
// A step is meant to fill this share of the list.
constexpr double kStepShare = 0.6;

// Chooses pivots, and never a result. Each of the pilot's tokens stands for
// many of the row's, so it shows about where a goal is met.
class Guide {
 public:
  Guide(const Logits& logits, const Goal& goal)
      : logits_(logits),
        goal_(goal),
        pilot_(logits.TakePilot()),
        weight_(static_cast<double>(logits.length()) /
                static_cast<double>(pilot_.size())),
        room_(static_cast<double>(logits.list_capacity())) {}

  // Every other round cuts the keys evenly, which bounds the count of rounds
  // whatever the logits.
  void Choose(int round, const Bracket& bracket, Pivots& pivots) const {
    const auto [low, high] = bracket.window;
    if (round > 0 && round % 2 == 0) {
      const uint64_t part =
          (static_cast<uint64_t>(high) - low) / (kSurveyPivots + 1);
      for (int i = 0; i < kSurveyPivots; ++i)
        pivots[i] = static_cast<int64_t>(low + part * (i + 1));
    } else if (!FollowPilot(bracket, pivots)) {
      Interpolate(bracket, pivots);
    }
    // Two neighbouring pivots set a key with many ties apart.
    int64_t least = low;
    for (int64_t& pivot : pivots)
      least = pivot = std::min(std::max(pivot, least + 1), high);
  }

  bool ExpectsListToHold(int64_t key) const {
    return static_cast<double>(Reaching(key)) * weight_ < 0.8 * room_;
  }

 private:
  int64_t Reaching(int64_t key) const {
    return std::partition_point(
               pilot_.begin(), pilot_.end(),
               [&](const Candidate& each) { return each.key >= key; }) -
           pilot_.begin();
  }

  // False if too few of its tokens are in the window.
  bool FollowPilot(const Bracket& bracket, Pivots& pivots) const {
    const int64_t first = Reaching(bracket.window.high + 1);
    const int64_t end = Reaching(bracket.window.low);
    if (end - first < 2 * kSurveyPivots) return false;
    const double head = ToDouble(goal_.amount - goal_.Measure(bracket.above));
    const double tail =
        ToDouble(goal_.Measure(bracket.reaching) - goal_.amount);
    // From the nearer end. The pilot misses a few likely tokens at the very
    // top.
    const bool falls = head < tail && bracket.above.count > 0;
    int64_t place = falls ? first : end - 1, walked = 0;
    for (double left = (falls ? head : tail) / weight_;
         walked + 1 < end - first; ++walked) {
      left -= goal_.counts ? 1 : static_cast<double>(pilot_[place].index);
      if (left <= 0) break;
      place += falls ? 1 : -1;
    }
    // The guess errs by about the root of its distance from an end.
    int64_t root = 1;
    while (root * root < std::min(walked, end - first - walked)) ++root;
    const double step = std::min(kStepShare * room_ / weight_,
                                 3 + 1.5 * static_cast<double>(root));
    for (int i = 0; i < kSurveyPivots; ++i) {
      const auto offset = static_cast<int64_t>(kSteps[i] * std::max(step, 2.0));
      pivots[i] = pilot_[std::clamp(place + offset, first, end - 1)].key;
    }
    return true;
  }

  // As if the window's logits were spread evenly.
  void Interpolate(const Bracket& bracket, Pivots& pivots) const {
    const Mass above = goal_.Measure(bracket.above);
    const double share = ToDouble(goal_.amount - above) /
                         ToDouble(goal_.Measure(bracket.reaching) - above);
    const double step = std::clamp(
        kStepShare * room_ / static_cast<double>(bracket.count()), 0.02, 0.2);
    for (int i = 0; i < kSurveyPivots; ++i) {
      const double depth = share + step * kSteps[i];
      pivots[i] =
          logits_.KeyFrom(logits_.ValueOf(bracket.window.low) * depth +
                          logits_.ValueOf(bracket.window.high) * (1 - depth));
    }
  }

  const Logits& logits_;
  const Goal& goal_;
  List<Candidate> pilot_;
  double weight_, room_;
};

// Sorts, weighs and walks `count` listed tokens of a window.
Nucleus CutList(const Logits& logits, int64_t count, const Tally& above,
                const Goal& goal) {
  logits.SortList(count);
  logits.WeighList(count);
  return WalkList(logits, count, above, goal);
}

// For a window of one key, whose tokens all have one mass.
Nucleus CutTies(const Logits& logits, const Bracket& bracket,
                const Goal& goal) {
  const int64_t key = bracket.window.low;
  logits.list()[0] = {key, 0};
  logits.WeighList(1);
  const auto with = [&](int64_t ties) {
    return Tally{bracket.above.count + ties,
                 bracket.above.mass + logits.MassAt(0) * ties};
  };
  int64_t too_few = 0, enough = bracket.count();
  while (enough - too_few > 1) {
    const int64_t ties = (too_few + enough) / 2;
    (goal.IsMet(with(ties)) ? enough : too_few) = ties;
  }
  return {{key, logits.FindTie(key, enough)}, with(enough)};
}

}  // namespace

Nucleus WalkList(const Logits& logits, int64_t count, Tally above,
                 const Goal& goal) {
  const bool listed = above.count == 0;
  int64_t place = -1;
  do {
    above += {1, logits.MassAt(++place)};
  } while (place + 1 < count && !goal.IsMet(above));
  const Candidate& last = logits.list()[place];
  return {{last.key, last.index}, above, listed};
}

Nucleus FindNucleus(const Logits& logits, int64_t top, const Tally& all,
                    const Goal& goal) {
  Bracket bracket = {
      {goal.counts ? -logits.highest() : logits.floor(), top}, all, {}};
  const int64_t room = logits.list_capacity();
  if (logits.length() > room) {
    const Guide guide(logits, goal);
    for (int round = 0; bracket.count() > room; ++round) {
      if (bracket.window.low == bracket.window.high)
        return CutTies(logits, bracket, goal);
      Pivots pivots;
      guide.Choose(round, bracket, pivots);
      // A small nucleus needs no survey.
      if (round == 0 && guide.ExpectsListToHold(pivots[0])) {
        const int64_t count = logits.ListWindow({pivots[0], top});
        if (count > 0 && count < room) {
          const Nucleus nucleus = CutList(logits, count, {}, goal);
          if (goal.IsMet(nucleus.tally)) return nucleus;
        }
      }
      bracket.Narrow(pivots, logits.TakeSurvey(pivots, bracket.window), goal);
    }
  }
  // A list of the whole nucleus spares the draw a pass over the row.
  if (bracket.reaching.count <= room) {
    bracket.window.high = top;
    bracket.above = {};
  }
  const int64_t count = logits.ListWindow(bracket.window);
  // Only a row that has changed can leave none.
  if (count == 0) return {{bracket.window.low}, bracket.reaching};
  return CutList(logits, count, bracket.above, goal);
}

}  // namespace axial::internal
