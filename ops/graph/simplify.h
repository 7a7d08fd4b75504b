// The normal forms of quotients, minima and maxima.
#ifndef AXIAL_OPS_GRAPH_SIMPLIFY_H_
#define AXIAL_OPS_GRAPH_SIMPLIFY_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "axial/ops/graph/interval.h"
#include "axial/ops/graph/polynomial.h"
#include "axial/ops/graph/proofs.h"

namespace axial::internal {

// For b > 0.
constexpr int64_t FloorQuotient(int64_t a, int64_t b) {
  return a / b - (a % b < 0);
}

inline std::optional<Term> DivideTerm(const Term& a, const Term& b) {
  if (a.coefficient == INT64_MIN || a.coefficient % b.coefficient != 0 ||
      !std::includes(a.factors.begin(), a.factors.end(), b.factors.begin(),
                     b.factors.end(), Algebra::Before)) {
    return std::nullopt;
  }
  Term quotient{a.coefficient / b.coefficient, {}};
  std::set_difference(a.factors.begin(), a.factors.end(), b.factors.begin(),
                      b.factors.end(), std::back_inserter(quotient.factors),
                      Algebra::Before);
  return quotient;
}

// The polynomial q with a = q*b, if long division finds one.
inline std::optional<Expression> ExactQuotient(Expression a,
                                               const Expression& b) {
  constexpr int kMaxSteps = 64;
  if (b.is_unknown() || b == 0) return std::nullopt;
  const Term leading = Algebra::TermsOf(b)[0];
  Expression quotient = 0;
  for (int step = 0; step < kMaxSteps && !a.is_unknown(); ++step) {
    if (a == 0) return quotient;
    const auto term = DivideTerm(Algebra::TermsOf(a)[0], leading);
    if (!term) break;
    const Expression part = Algebra::Sum({*term});
    quotient = quotient + part;
    a = a - part * b;
  }
  return std::nullopt;
}

// The greatest term that divides each of `terms`, of which there is one.
inline Term CommonFactor(const Terms& terms) {
  Term common{0, terms[0].factors};
  for (const Term& term : terms) {
    if (term.coefficient == INT64_MIN) return {1, {}};
    common.coefficient = std::gcd(common.coefficient, term.coefficient);
    std::vector<AtomPtr> shared;
    std::set_intersection(common.factors.begin(), common.factors.end(),
                          term.factors.begin(), term.factors.end(),
                          std::back_inserter(shared), Algebra::Before);
    common.factors = std::move(shared);
  }
  return common;
}

// Divides both by what they have in common. Keeps a/b wherever b is not 0.
inline void Cancel(Expression& a, Expression& b) {
  if (a.is_unknown() || b.is_unknown() || a == 0 || b == 0) return;
  const auto divide_both = [&](const Expression& factor) {
    if (factor == 1) return;
    const auto x = ExactQuotient(a, factor);
    const auto y = x ? ExactQuotient(b, factor) : std::nullopt;
    if (!y) return;
    a = *x;
    b = *y;
  };
  divide_both(
      Algebra::Sum({CommonFactor({CommonFactor(Algebra::TermsOf(a)),
                                  CommonFactor(Algebra::TermsOf(b))})}));
  for (const Expression* side : {&b, &a}) {
    const Terms terms = Algebra::TermsOf(*side);
    if (terms.size() < 2) continue;
    const auto sum = ExactQuotient(*side, Algebra::Sum({CommonFactor(terms)}));
    if (sum) divide_both(*sum);
  }
}

inline std::vector<Expression> ExtremumOperands(Atom::Kind kind,
                                                const Expression& e);
inline Expression Extremum(Atom::Kind kind, const Expression& a,
                           const Expression& b);

// a // d for d > 0. What stays under the division has coefficients in [0, d)
// with no factor in common with d, and holds no quotient that could be merged.
inline Expression DivideByNumber(const Expression& a, int64_t d,
                                 bool may_mirror = true) {
  if (d == 1 || a.is_unknown()) return a;
  if (a.number()) return FloorQuotient(*a.number(), d);
  Terms quotients;
  Terms remainders;
  int64_t common = d;
  for (const Term& term : Algebra::Of(a)->terms) {
    const int64_t left = term.coefficient % d + (term.coefficient % d < 0) * d;
    quotients.push_back({FloorQuotient(term.coefficient, d), term.factors});
    if (left != 0) remainders.push_back({left, term.factors});
    if (!term.factors.empty()) common = std::gcd(common, left);
  }
  for (Term& term : remainders) term.coefficient /= common;
  d /= common;
  const Expression whole = Algebra::Sum(std::move(quotients));
  const Expression rest = Algebra::Sum(std::move(remainders));
  if (!Algebra::Of(rest)) return whole + DivideByNumber(rest, d);
  const Interval range = FloorDivide(RangeOf(rest), Interval::Of(d));
  if (range.low == range.high) return whole + static_cast<int64_t>(range.low);
  for (const Atom::Kind kind : {Atom::kMin, Atom::kMax}) {
    // A clamp moves outside, so that the quotients within can merge.
    const std::vector<Expression> clamp = ExtremumOperands(kind, rest);
    if (clamp.size() != 2 || !clamp[1].number()) continue;
    return whole + Extremum(kind, DivideByNumber(clamp[0], d),
                            DivideByNumber(clamp[1], d));
  }
  const Terms& terms = Algebra::Of(rest)->terms;
  if (may_mirror && d > 2 && terms[0].coefficient == d - 1) {
    // Rounding up by negation gives the same form as by adding d - 1.
    return whole - DivideByNumber(d - 1 - rest, d, false);
  }
  for (const Term& term : terms) {
    if (term.coefficient != 1 || term.factors.size() != 1) continue;
    const Atom& inner = *term.factors[0];
    if (inner.kind != Atom::kQuotient || !inner.operands[1].number()) continue;
    const auto merged = (inner.operands[1] * d).number();
    if (!merged) continue;
    const Expression others = rest - Algebra::Lone(term.factors[0]);
    return whole + DivideByNumber(
                       inner.operands[0] + others * inner.operands[1], *merged);
  }
  return whole + Algebra::Apply(Atom::kQuotient, {rest, d});
}

inline Expression Divide(Expression a, Expression b) {
  if (a.is_unknown() || b.is_unknown() || b == 0) return Expression::Unknown();
  if (a == 0) return 0;
  if (b.number() > 0) return DivideByNumber(a, *b.number());
  if (!b.number()) Cancel(a, b);
  if (Algebra::TermsOf(b)[0].coefficient < 0) {
    a = -a;
    b = -b;
  }
  if (b.number()) return DivideByNumber(a, *b.number());
  if (IsNonNegative(a) && IsAtMost(a + 1, b)) return 0;
  if (IsAtMost(a, -1) && IsNonNegative(a + b)) return -1;
  return Algebra::Apply(Atom::kQuotient, {a, b});
}

// The operands of `e` as an extremum of `kind`: max(a, b) + 1 has a + 1 and
// b + 1, and so has 1 - min(-a, -b).
inline std::vector<Expression> ExtremumOperands(Atom::Kind kind,
                                                const Expression& e) {
  for (const AtomPtr& atom : Algebra::Atoms(e)) {
    if (atom->kind != Atom::kMin && atom->kind != Atom::kMax) continue;
    const auto [factor, rest] = Algebra::Isolate(e, atom);
    if (!factor.number() || (*factor.number() > 0) != (atom->kind == kind)) {
      continue;
    }
    std::vector<Expression> operands;
    operands.reserve(atom->operands.size());
    for (const Expression& operand : atom->operands) {
      operands.push_back(factor * operand + rest);
    }
    return operands;
  }
  return {e};
}

inline Expression Extremum(Atom::Kind kind, const Expression& a,
                           const Expression& b) {
  constexpr size_t kMaxOperands = 16;
  if (a.is_unknown() || b.is_unknown()) return Expression::Unknown();
  const auto covers = [kind](const Expression& x, const Expression& y) {
    return kind == Atom::kMin ? IsAtMost(x, y) : IsAtMost(y, x);
  };
  if (covers(a, b)) return a;
  if (covers(b, a)) return b;
  std::vector<Expression> kept;
  for (const Expression* side : {&a, &b}) {
    for (const Expression& next : ExtremumOperands(kind, *side)) {
      bool needed = true;
      for (const Expression& old : kept) needed = needed && !covers(old, next);
      if (!needed) continue;
      for (size_t i = kept.size(); i-- > 0;) {
        if (covers(next, kept[i])) kept.erase(kept.begin() + i);
      }
      size_t at = 0;
      while (at < kept.size() && Algebra::Compare(kept[at], next) < 0) ++at;
      kept.insert(kept.begin() + at, next);
    }
  }
  if (kept.size() > kMaxOperands) return Expression::Unknown();
  return kept.size() == 1 ? kept[0] : Algebra::Apply(kind, std::move(kept));
}

// Moves the rest of `e` into its extremum, if that is shorter: n - max(n - 1,
// 0) is min(n, 1).
inline Expression Shortened(const Expression& e) {
  for (const Atom::Kind kind : {Atom::kMin, Atom::kMax}) {
    const std::vector<Expression> operands = ExtremumOperands(kind, e);
    if (operands.size() != 2) continue;
    Expression moved = Extremum(kind, operands[0], operands[1]);
    if (!moved.is_unknown() && moved.size() < e.size()) return moved;
  }
  return e;
}

using AtomMap = std::function<Expression(const AtomPtr&)>;

// `e` with `replace` applied to each factor of each term.
inline Expression MapAtoms(const Expression& e, const AtomMap& replace) {
  if (!Algebra::Of(e)) return e;
  Expression sum = 0;
  for (const Term& term : Algebra::Of(e)->terms) {
    Expression product = term.coefficient;
    for (const AtomPtr& atom : term.factors) product = product * replace(atom);
    sum = sum + product;
  }
  return sum;
}

// The operation `atom`, done again on `map` of its operands.
inline Expression Reapply(
    const Atom& atom, const std::function<Expression(const Expression&)>& map) {
  Expression result = map(atom.operands[0]);
  for (size_t i = 1; i < atom.operands.size(); ++i) {
    const Expression next = map(atom.operands[i]);
    result = atom.kind == Atom::kQuotient ? Divide(result, next)
                                          : Extremum(atom.kind, result, next);
  }
  return result;
}

inline Expression MapNames(const Expression& e, const AtomMap& replace) {
  return MapAtoms(e, [&](const AtomPtr& atom) {
    if (atom->kind == Atom::kName) return replace(atom);
    return Reapply(*atom,
                   [&](const Expression& x) { return MapNames(x, replace); });
  });
}

// Adds the names in `e` that `names` lacks.
inline void CollectNames(const Expression& e, std::vector<AtomPtr>& names) {
  for (const AtomPtr& atom : Algebra::Atoms(e)) {
    for (const Expression& operand : atom->operands) {
      CollectNames(operand, names);
    }
    if (atom->kind != Atom::kName) continue;
    const auto at =
        std::lower_bound(names.begin(), names.end(), atom, Algebra::Before);
    if (at == names.end() || Algebra::Before(atom, *at)) names.insert(at, atom);
  }
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_GRAPH_SIMPLIFY_H_
