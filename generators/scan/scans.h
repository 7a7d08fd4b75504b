// What each scan computes at one step, whatever the layout.
#ifndef AXIAL_GENERATORS_SCAN_SCANS_H_
#define AXIAL_GENERATORS_SCAN_SCANS_H_

#include <cfloat>
#include <functional>
#include <vector>

#include "axial/generators/combining.h"
#include "axial/generators/float_math.h"
#include "axial/generators/halves.h"
#include "axial/generators/intrinsics.h"
#include "axial/ops/plan/scan_kernels.h"

namespace axial::generators {

using ScanSource = SourceWith<internal::ScanArgumentsOf>;
using Exprs = std::vector<Expr>;

// The lanes of a step: a vector of a row, or one element of a column. Those of
// `width` rows may alternate.
struct Lanes {
  // A level of Sklansky's scan: the total of each left half joins every lane of
  // its right half. Unlike a sliding window, that is monotone.
  Expr Join(const Reduction& r, const Expr& x, int half) const {
    return r.combine(x,
                     Pick(x, r.identity.defined() ? r.identity : x, [&](int i) {
                       return (i & half) != 0 ? (i & -half) - 1 : count + i;
                     }));
  }

  Expr Scan(const Reduction& r, Expr x) const {
    for (int half = 1; half < count; half *= 2) x = Join(r, x, half);
    return x;
  }

  Expr Last(const Expr& x) const {
    return count == 1 ? x : Pick(x, x, [&](int) { return count - 1; });
  }

  // Each lane's left neighbour, and `first` for the first.
  Expr Previous(const Expr& x, const Expr& first) const {
    return count == 1
               ? first
               : Pick(x, first, [&](int i) { return i == 0 ? count : i - 1; });
  }

  Expr Pick(const Expr& a, const Expr& b,
            const std::function<int(int)>& source) const {
    std::vector<int> table(count * width);
    for (int i = 0; i < count * width; ++i)
      table[i] = source(i / width) * width + i % width;
    return PickLanes(a, b, table);
  }

  int count;
  Expr index;
  int width = 1;
};

struct Step {
  Lanes lanes;
  // The lifted elements, their reduction up to each lane, and that of them all.
  Expr element, prefix, total;
  // The steps that the line has taken before.
  Expr number;
  // Equal to that, modulo kScanPeriod.
  Expr phase;
};

struct Scan {
  // Combines the elements within a step.
  Reduction reduction;
  // The state before the first step.
  Exprs start;
  // Returns the step's outputs, followed by the new state.
  std::function<Exprs(const Exprs& state, const Step& step)> advance;
  size_t outputs = 1;
  // Every so many steps, one does more than the others.
  int period = 1;
};

// Both ways to the new state give the same bits. One saves an operation but
// makes the next step wait for a shuffle, which integers can afford half the
// time.
inline Scan PlainScan(const Reduction& r, const Expr& start) {
  return {r, {start}, [r](const Exprs& state, const Step& step) -> Exprs {
            const Expr running = r.combine(state[0], step.prefix);
            Expr next = r.combine(state[0], step.total);
            if (step.lanes.count > 1 && !next.type().is_float())
              next =
                  Branch(step.phase % 2 == 1, step.lanes.Last(running), next);
            return {r.finish(running), next};
          }};
}

// The state is a recent sum, which joins an older total once a period, and the
// excess that rounding left in that total. The new total is exactly the last
// output and the excess is too small to move it, so the outputs never fall.
inline Scan CompensatedSum(Type type, int period) {
  const Expr zero = NegativeZero(type);
  return {Sum(type),
          {zero, zero, Constant(type, 0)},
          [=](const Exprs& state, const Step& step) -> Exprs {
            const Expr &recent = state[0], &older = state[1],
                       &excess = state[2];
            const Expr grown = recent + step.total;
            const Expr joining = grown - excess;
            const Expr joined = older + joining;
            const Expr joins = step.phase % period == period - 1;
            return {older + ((recent + step.prefix) - excess),
                    Branch(joins, zero, grown), Branch(joins, joined, older),
                    Branch(joins,
                           Rarely(FiniteOrZero(Excess(joined, older, joining))),
                           excess)};
          },
          /*outputs=*/1,
          period};
}

inline Scan ExtremumWithIndex(Type type, const ScanSource& in) {
  const auto index = [&in](const Expr& number) {
    return Mirror(number, in.reversed) + in.origin;
  };
  return {Extremum(type, in.flip),
          {Greatest(type), index(cast<int64_t>(0))},
          [&in, index, type](const Exprs& state, const Step& step) -> Exprs {
            const Lanes& lanes = step.lanes;
            const Expr best = Least(state[0], step.prefix);
            const Expr before = lanes.Previous(best, state[0]);
            const Expr takes = Precedes(step.element, before) ||
                               (in.last && !Precedes(before, step.element));
            // Counts back from the step's end to the latest lane that took
            // over.
            const Type bits = Int(type.bits());
            const Expr none = cast(bits, lanes.count);
            const Expr back = lanes.Scan(
                {Lesser, Expr()},
                select(takes, cast(bits, lanes.count - 1 - lanes.index), none));
            const Expr at = select(
                back < none, index((step.number + 1) * lanes.count - 1 - back),
                state[1]);
            return {Flipped(best, in.flip), at, Least(state[0], step.total),
                    lanes.Last(at)};
          },
          /*outputs=*/2};
}

// The state is a base, a sum of exp(x - base), and that sum's excess. The base
// moves only for an element more than 1 above it, so each rescaling shrinks the
// earlier errors too and they cannot pile up.
inline Scan LogSumExp(Type type) {
  const FloatFormat f(type);
  return {{},
          {f(-DBL_MAX), f(0), f(0)},
          [f](const Exprs& state, const Step& step) -> Exprs {
            const Expr &base = state[0], &x = step.element;
            const Expr rise = x - base;
            const Expr moves = rise > f(1) && IsFinite(x);
            const Expr factor = Exp(select(moves, Negate(rise), rise));
            const Expr scale = select(moves, factor, f(1));
            const Expr old = state[1] * scale;
            const Expr term = select(moves, f(1), factor) - state[2] * scale;
            const Expr sum = old + term;
            // After an infinity no number moves the base, to multiply the sum
            // by 0.
            const Expr new_base = select(rise > f(1), min(x, f(DBL_MAX)), base);
            return {OffsetLog(sum, new_base, f(0)), new_base, sum,
                    FiniteOrZero((sum - old) - term)};
          }};
}

// A sum has nothing to compensate in its first period.
inline Scan ScanFor(const ScanSource& in, bool one_period) {
  const Type type = AccumulatorOf(in.from);
  if (in.algorithm == "cum_arg") return ExtremumWithIndex(type, in);
  if (in.algorithm == "cum_log_sum_exp") return LogSumExp(type);
  // A chain takes the totals of whole periods as its steps.
  if (in.algorithm == "cum_sum" || in.algorithm == "chain") {
    if (!type.is_float() || one_period)
      return PlainScan(Sum(type), Sum(type).identity);
    return CompensatedSum(type,
                          in.algorithm == "chain" ? 1 : internal::kScanPeriod);
  }
  const Reduction r =
      in.algorithm == "cum_product" ? Product(type) : Extremum(type, in.flip);
  return PlainScan(r, NeutralFor(r, type));
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_SCAN_SCANS_H_
