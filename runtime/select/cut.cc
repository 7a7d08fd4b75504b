#include "axial/runtime/select/cut.h"

#include <algorithm>

namespace axial::internal {
namespace {

// What is above the window falls short of the goal, and what reaches it does
// not.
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

// The first survey leaves a wide window, which the next cuts evenly. After
// that, every other one guesses where the goal is met. Those between cut the
// keys evenly, which bounds the count of surveys whatever the logits.
void ChoosePivots(int round, const Logits& logits, const Bracket& bracket,
                  const Goal& goal, Pivots& pivots) {
  const auto [low, high] = bracket.window;
  const Mass above = goal.Measure(bracket.above);
  const double share = ToDouble(goal.amount - above) /
                       ToDouble(goal.Measure(bracket.reaching) - above);
  // The inner pivots would hold half a list, were the logits spread evenly.
  const double step =
      std::clamp(0.25 * static_cast<double>(logits.list_capacity()) /
                     static_cast<double>(bracket.count()),
                 0.02, 0.1);
  constexpr double kSteps[kSurveyPivots] = {-3, -1, 1, 3};
  const uint64_t part =
      (static_cast<uint64_t>(high) - low) / (kSurveyPivots + 1);
  for (int i = 0; i < kSurveyPivots; ++i) {
    const double depth = round % 2 == 0 ? (i + 1.0) / (kSurveyPivots + 1)
                                        : share + step * kSteps[i];
    const int64_t key =
        round > 0 && round % 2 == 0
            ? static_cast<int64_t>(high - part * (i + 1))
            : logits.KeyFrom(logits.ValueOf(low) * depth +
                             logits.ValueOf(high) * (1 - depth));
    pivots[i] = std::clamp(key, low + 1, high);
  }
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

Cutter::Cutter(const Logits& logits, int64_t top, double temperature)
    : logits_(logits) {
  // The key of a token that is e^-depth as likely as the top, or a lower one.
  const auto at = [&](double depth) {
    const int64_t key =
        logits.KeyFrom(logits.ValueOf(top) - depth * temperature);
    return std::max(key - 1, -logits.highest());
  };
  floor_ = at(64);
  pivots_[0] = -logits.highest();
  // A language model has some tens, hundreds and thousands of tokens so near.
  for (int i = 1; i < kSurveyPivots; ++i) pivots_[i] = at(1 + 3 * i);
  first_ = logits.TakeSurvey(pivots_, {pivots_[0], top});
  first_.window.high = top;
}

Nucleus Cutter::Find(const Goal& goal) const {
  Bracket bracket = {
      {goal.counts ? pivots_[0] : floor_, first_.window.high}, all(), {}};
  bracket.Narrow(pivots_, first_, goal);
  const int64_t room = logits_.list_capacity();
  for (int round = 0; bracket.count() > room; ++round) {
    if (bracket.window.low == bracket.window.high)
      return CutTies(logits_, bracket, goal);
    Pivots pivots;
    ChoosePivots(round, logits_, bracket, goal, pivots);
    bracket.Narrow(pivots, logits_.TakeSurvey(pivots, bracket.window), goal);
  }
  // A list of the whole nucleus spares the draw a pass over the row.
  if (bracket.reaching.count <= room) {
    bracket.window.high = first_.window.high;
    bracket.above = {};
  }
  const int64_t count = logits_.ListWindow(bracket.window);
  // Only a row that has changed can leave none.
  if (count == 0) return {{bracket.window.low}, bracket.reaching};
  logits_.SortList(count);
  logits_.WeighList(count);
  return WalkList(logits_, count, bracket.above, goal);
}

}  // namespace axial::internal
