#include "axial/runtime/select/sample.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "axial/runtime/select/cut.h"
#include "axial/runtime/select/draw.h"
#include "axial/runtime/select/keys.h"
#include "axial/runtime/select/logits.h"
#include "axial/runtime/select/mass.h"
#include "axial/runtime/select/search.h"
#include "axial/runtime/workers.h"

namespace axial::internal {
namespace {

constexpr int64_t kNoToken = -1;

// Of a normal number in (0, 1]. The C library's varies between machines.
double Logarithm(double x) {
  constexpr double kLn2 = 0x1.62e42fefa39efp-1;
  int halvings = 0;
  while (x < 0.7) {
    x *= 2;
    ++halvings;
  }
  const double z = (x - 1) / (x + 1);
  double series = 0;
  for (int n = 21; n > 0; n -= 2) series = series * z * z + 2.0 / n;
  return z * series - halvings * kLn2;
}

// One row's options, each of them valid.
class RowSampler {
 public:
  RowSampler(const SamplePlan& plan, const Addresses& at,
             const Offsets<kSampleOperands>& row, const Workers& workers)
      : logits_(plan, static_cast<const char*>(at.input()) + row[kInput],
                workers) {
    const auto read = [&](RowNumber which) {
      return Clamped(which, plan.Read(which, at, row));
    };
    uniform_ = read(kUniform);
    temperature_ = read(kTemperature);
    kept_ = KeptCount(temperature_, read(kKeptCount), plan.length);
    top_p_ = read(kTopP);
    min_p_ = read(kMinP);
  }

  int64_t Draw() {
    if (kept_ == 0) return kNoToken;
    const int64_t length = logits_.length();
    const bool shortlist = TakesShortlist(kept_, length);
    const int64_t listed = shortlist                  ? kept_
                           : top_p_ < 1 || min_p_ > 0 ? std::min(kHead, length)
                                                      : 0;
    if (listed > 0) logits_.Shortlist(listed);
    const int64_t top = listed > 0 ? logits_.list()[0].key : logits_.FindTop();
    if (top > logits_.highest() || top < -logits_.highest()) return kNoToken;
    if (kept_ == 1) return shortlist ? logits_.list()[0].index : 0;
    logits_.SetScale(top, temperature_);
    if (listed > 0) logits_.WeighList(listed);
    const Cut likely = CutByMinP(top);
    const bool complete =
        listed == kept_ || (listed > 0 && top_p_ == 1 &&
                            !likely.Keeps(logits_.list()[listed - 1]));
    const Nucleus nucleus = complete ? CutList(listed) : CutRow(top, listed);
    if (nucleus.listed)
      return DrawFromList(logits_, nucleus.tally.count, likely, uniform_);
    if (likely.key > nucleus.cut.key)
      return DrawFromRow(logits_, likely, 0, uniform_);
    return DrawFromRow(logits_, nucleus.cut, nucleus.tally.mass, uniform_);
  }

 private:
  // Listing this many of the likeliest costs little more than finding the top.
  // They are all that top-p or min-p keeps of a confident model's row.
  static constexpr int64_t kHead = 96;

  Goal TopP(Mass total) const {
    return {/*counts=*/false, std::max<Mass>(ShareOf(total, top_p_), 1)};
  }

  Nucleus CutList(int64_t count) const {
    const Nucleus all = WalkList(logits_, count, {},
                                 {/*counts=*/true, static_cast<Mass>(count)});
    return top_p_ < 1 ? WalkList(logits_, count, {}, TopP(all.tally.mass))
                      : all;
  }

  // The list starts with `listed` of the likeliest tokens.
  Nucleus CutRow(int64_t top, int64_t listed) const {
    Nucleus nucleus = {{-logits_.highest()}, {}};
    const bool counts = kept_ < logits_.length();
    if (!counts && top_p_ == 1) return nucleus;
    const Tally all =
        logits_.WeighRow(counts ? nucleus.cut.key : Logits::kEverything);
    nucleus.tally = all;
    if (counts && kept_ < all.count) {
      nucleus = FindNucleus(logits_, top, all,
                            {/*counts=*/true, static_cast<Mass>(kept_)});
      listed = nucleus.listed ? nucleus.tally.count : 0;
    }
    if (top_p_ == 1) return nucleus;
    const Goal goal = TopP(nucleus.tally.mass);
    if (listed > 0) {
      nucleus = WalkList(logits_, listed, {}, goal);
      if (goal.IsMet(nucleus.tally)) return nucleus;
    }
    return FindNucleus(logits_, top, all, goal);
  }

  Cut CutByMinP(int64_t top) const {
    // Any less leaves every token that has a mass.
    constexpr double kLeastMinP = 0x1p-60;
    if (min_p_ < kLeastMinP) return {-logits_.highest()};
    const double depth = -temperature_ * Logarithm(min_p_);
    const int64_t key = logits_.KeyFrom(logits_.ValueOf(top) - depth);
    // Among huge logits, that difference may have been rounded far down.
    return {key + (logits_.ValueOf(top) - logits_.ValueOf(key) > depth)};
  }

  Logits logits_;
  double uniform_, temperature_, top_p_, min_p_;
  int64_t kept_;
};

}  // namespace

void ExecuteSample(const SamplePlan& plan, const Addresses& at,
                   const Workers& workers) {
  const auto sample = [&](int64_t row, int64_t end, const Workers& team) {
    for (; row < end; ++row) {
      const auto offsets = plan.rows.OffsetOf(row);
      const int64_t token = RowSampler(plan, at, offsets, team).Draw();
      const auto narrow = static_cast<int32_t>(token);
      char* const to = static_cast<char*>(at.output()) + offsets[kOutput];
      if (plan.tokens == DType::kInt64) {
        std::memcpy(to, &token, sizeof(token));
      } else {
        std::memcpy(to, &narrow, sizeof(narrow));
      }
    }
  };
  if (TakeTogether(plan.row_count, plan.length * SizeOf(plan.logits), workers))
    return sample(0, plan.row_count, workers);
  workers.Share(plan.row_count, [&](int64_t row, int64_t end, char* workspace) {
    sample(row, end, Workers(workspace));
  });
}

}  // namespace axial::internal
