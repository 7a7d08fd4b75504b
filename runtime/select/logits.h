// The passes over one row of logits.
#ifndef AXIAL_RUNTIME_SELECT_LOGITS_H_
#define AXIAL_RUNTIME_SELECT_LOGITS_H_

#include <cstdint>

#include "axial/ops/addresses.h"
#include "axial/ops/plan/sample.h"
#include "axial/ops/plan/sample_kernels.h"
#include "axial/runtime/block.h"
#include "axial/runtime/select/mass.h"
#include "axial/runtime/workers.h"

namespace axial::internal {

// The keys from `low` to `high`, both included.
struct Window {
  int64_t low, high;
};

// What reaches each of some pivots, and a window shrunk to the keys that occur.
struct Survey {
  Tally reaching[kSurveyPivots];
  Window window;
};
using Pivots = int64_t[kSurveyPivots];

// A row is weighed in float32, or in float64 if it has that dtype, and a logit
// is known by its key in that. So neighbouring values have neighbouring keys.
//
// The row's list is plan.list in the first workspace. The workers share each
// pass over the whole row. Every pass reads the row anew, so if it changes they
// may disagree, but each index that they give is within it.
class Logits {
 public:
  Logits(const SamplePlan& plan, const char* data, const Workers& workers)
      : plan_(plan),
        data_(data),
        workers_(workers),
        dtype_(Widened(plan.logits)) {}

  const Workers& workers() const { return workers_; }
  int64_t length() const { return plan_.length; }
  int64_t list_capacity() const { return plan_.list.count; }
  Candidate* list() const { return plan_.list.In(workers_.workspace()); }
  void SortList(int64_t count) const;

  // That of the greatest finite logit. The least one's is its negative.
  int64_t highest() const;
  double ValueOf(int64_t key) const;
  // The least finite key whose value is at least `value`, or else highest().
  int64_t KeyFrom(double value) const;

  // Lists the first `k` tokens in order.
  void Shortlist(int64_t k) const;
  // The greatest key.
  int64_t FindTop() const;

  // Masses are relative to the finite `top`, and `temperature` is positive.
  void SetScale(int64_t top, double temperature);
  // No token below this key has any mass.
  int64_t floor() const { return floor_; }
  // The masses of the list's first `count` tokens, for MassAt.
  void WeighList(int64_t count) const;
  Mass MassAt(int64_t place) const {
    const float mass = plan_.list_masses.In(workers_.workspace())[place];
    // A NaN, or a logit above the top, shows that the row has changed.
    constexpr float kUnit = 1 << kHalfMassBits;
    if (!(mass >= 0 && mass <= kUnit)) return 0;
    // Rounds to the nearest, as the kernels do.
    return static_cast<int64_t>(double{mass} * kUnit + 0x1p52) -
           (int64_t{1} << 52);
  }
  Survey TakeSurvey(const Pivots& pivots, Window window) const;
  // What in [begin, end) reaches `pivot`. kEverything is quicker than the least
  // finite key, and has the same mass, but its count is only a bound.
  Tally Weigh(int64_t begin, int64_t end, int64_t pivot, char* workspace) const;
  Tally WeighRow(int64_t pivot) const;
  static constexpr int64_t kEverything = INT64_MIN;

  // Lists a window's tokens in index order, and returns how many fit.
  int64_t ListWindow(Window window) const;
  // Lists the tokens in [begin, end), which fit.
  void ListRange(int64_t begin, int64_t end) const;
  // Fills plan.pilot with evenly spaced tokens in order, each with its mass in
  // place of its index. The row is longer than the list, which this spoils.
  List<Candidate> TakePilot() const;
  // The index of the `n`-th token with `key`, from 1.
  int64_t FindTie(int64_t key, int64_t n) const;

 private:
  template <typename Visit>
  void ForEachPiece(int64_t begin, int64_t end, int64_t most, char* workspace,
                    const Visit& visit) const;
  template <typename Visit>
  void ForEachWord(Window window, int64_t begin, int64_t end, char* workspace,
                   const Visit& visit) const;
  template <typename Findings, typename Find, typename Join>
  Findings InSpans(const Find& find, const Join& join) const;
  Block Slice(int64_t first, int64_t count) const;
  int64_t KeyAt(const void* logits, int64_t i) const;

  const SamplePlan& plan_;
  const char* data_;
  const Workers& workers_;
  DType dtype_;
  LogitPassArguments scale_;
  int64_t floor_ = 0;
};

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SELECT_LOGITS_H_
