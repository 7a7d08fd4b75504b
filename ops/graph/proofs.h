// Proves inequalities between expressions. False always means "not shown".
#ifndef AXIAL_OPS_GRAPH_PROOFS_H_
#define AXIAL_OPS_GRAPH_PROOFS_H_

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "axial/ops/graph/interval.h"
#include "axial/ops/graph/polynomial.h"

namespace axial::internal {

// Replaces the largest atom by a bound on it, until an interval settles it.
inline bool ProveNonNegative(const Expression& e, int& steps) {
  if (e.is_unknown()) return false;
  const Interval range = RangeOf(e);
  if (range.low >= 0) return true;
  if (range.high < 0 || --steps < 0) return false;
  std::vector<AtomPtr> atoms = Algebra::Atoms(e);
  if (atoms.size() == 1 && atoms[0]->kind == Atom::kName) return false;
  const AtomPtr atom = *std::max_element(
      atoms.begin(), atoms.end(),
      [](const AtomPtr& a, const AtomPtr& b) { return a->size < b->size; });
  const auto parts = Algebra::Isolate(e, atom);
  const Expression& factor = parts.first;
  const Expression& rest = parts.second;
  const auto holds_at = [&](const Expression& value) {
    return steps >= 0 && ProveNonNegative(factor * value + rest, steps);
  };
  const bool rising = ProveNonNegative(factor, steps);
  const bool falling = !rising && ProveNonNegative(-factor, steps);
  const std::vector<Expression>& operands = atom->operands;
  if (atom->kind == Atom::kMin || atom->kind == Atom::kMax) {
    return (atom->kind == Atom::kMax ? rising : falling)
               ? std::any_of(operands.begin(), operands.end(), holds_at)
               : std::all_of(operands.begin(), operands.end(), holds_at);
  }
  if (!rising && !falling) return false;
  if (atom->kind == Atom::kQuotient && operands[1].number()) {
    // d*(x//d) is in [x - d + 1, x], and e >= 0 if d*e > -d.
    const Expression& d = operands[1];
    const Expression bound = rising ? operands[0] - d + 1 : operands[0];
    if (ProveNonNegative(factor * bound + d * rest + d - 1, steps)) return true;
  }
  const double end = rising ? atom->range.low : atom->range.high;
  return std::abs(end) <= Interval::kExact &&
         holds_at(static_cast<int64_t>(end));
}

inline bool IsNonNegative(const Expression& e) {
  int steps = 48;
  return ProveNonNegative(e, steps);
}

inline bool IsAtMost(const Expression& a, const Expression& b) {
  if (a.is_unknown() || b.is_unknown()) return false;
  if (a.number() && b.number()) return *a.number() <= *b.number();
  return RangeOf(a).high <= RangeOf(b).low || IsNonNegative(b - a);
}

inline bool AreEqual(const Expression& a, const Expression& b) {
  return a == b || (IsAtMost(a, b) && IsAtMost(b, a));
}

inline bool AreDifferent(const Expression& a, const Expression& b) {
  if (a.is_unknown() || b.is_unknown() || a == b) return false;
  if (a.number() && b.number()) return true;
  if (Intersect(RangeOf(a), RangeOf(b)).empty()) return true;
  const Expression difference = a - b;
  if (difference.is_unknown()) return false;
  int64_t stride = 0;
  int64_t constant = 0;
  for (const Term& term : Algebra::TermsOf(difference)) {
    if (term.factors.empty()) {
      constant = term.coefficient;
    } else {
      stride = std::gcd(stride, term.coefficient);
    }
  }
  if (stride == 0) return constant != 0;
  return constant % stride != 0 || IsNonNegative(difference - 1) ||
         IsNonNegative(-difference - 1);
}

// Bounds on `e` while the atom `name` lies in `range`.
inline Interval RangeGiven(const Expression& e, const AtomPtr& name,
                           Interval range) {
  const Polynomial* sum = Algebra::Of(e);
  if (!sum) return RangeOf(e);
  Interval total{0, 0};
  for (const Term& term : sum->terms) {
    Interval product = Interval::Of(term.coefficient);
    for (const AtomPtr& factor : term.factors) {
      if (factor->kind == Atom::kName) {
        product = product *
                  (Algebra::Compare(factor, name) == 0 ? range : factor->range);
      } else {
        product = product * Algebra::RangeOf(*factor, [&](const Expression& x) {
                    return RangeGiven(x, name, range);
                  });
      }
    }
    total = total + product;
  }
  return total;
}

// Narrows the range of `name`, an extent, to where `e` may lie in `wanted`.
inline Interval Narrow(const Expression& e, Interval wanted,
                       const AtomPtr& name) {
  constexpr double kFar = 0x1p40;
  Interval range = name->range;
  const auto excluded = [&](double low, double high) {
    return Intersect(RangeGiven(e, name, {low, high}), wanted).empty();
  };
  // The last point at which `holds` does, from `good` towards `bad`.
  const auto bisect = [](double good, double bad, const auto& holds) {
    while (std::abs(bad - good) > 1) {
      const double middle = std::floor((good + bad) / 2);
      (holds(middle) ? good : bad) = middle;
    }
    return good;
  };
  if (range.low < 0 || range.low >= kFar) return range;
  const double top = std::min(range.high, kFar);
  if (excluded(range.low, range.low)) {
    range.low = 1 + bisect(range.low, top + 1,
                           [&](double x) { return excluded(range.low, x); });
  }
  if (range.low <= top && excluded(top, range.high)) {
    range.high = -1 + bisect(top, range.low - 1,
                             [&](double x) { return excluded(x, range.high); });
  }
  return range;
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_GRAPH_PROOFS_H_
