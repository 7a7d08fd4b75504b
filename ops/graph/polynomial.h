// The representation of an Expression: a polynomial over atoms.
#ifndef AXIAL_OPS_GRAPH_POLYNOMIAL_H_
#define AXIAL_OPS_GRAPH_POLYNOMIAL_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "axial/ops/builtins.h"
#include "axial/ops/graph/interval.h"

namespace axial {
namespace internal {
struct Polynomial;
struct Algebra;
}  // namespace internal

// An integer expression over names, with + - * // % min max, in a normal form.
// Include "axial/ops/graph/expression.h" for all of its operations.
//
// A name stands for an integer of at least 0. Expressions that compare equal
// have equal values wherever both are defined. A result that overflows, divides
// by 0 or has more than kMaxSize parts is Unknown(), which equals nothing.
//
//   const Expression h = Expression::Name("h");
//   FloorDiv(FloorDiv(h + 1, 2) + 1, 2).ToString()  // "(h + 3)//4"
class Expression {
 public:
  static constexpr int kMaxSize = 1024;

  Expression() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): shapes mix numbers and names.
  Expression(int64_t number) : number_(number) {}
  // Any text is one name.
  static Expression Name(std::string_view name);
  static Expression Unknown() {
    Expression unknown;
    unknown.unknown_ = true;
    return unknown;
  }

  bool is_unknown() const { return unknown_; }
  // Returning the optional from a call is a tenth of all inference.
  AXIAL_ALWAYS_INLINE std::optional<int64_t> number() const {
    return unknown_ || polynomial_ ? std::nullopt : std::optional(number_);
  }
  // The name, if that is all there is.
  std::optional<std::string_view> name() const;
  // How many terms, names and operations it has.
  int size() const;

  // Python's syntax, with a name that is no identifier in double quotes.
  // Unknown() is "?".
  inline std::string ToString() const;

 private:
  friend struct internal::Algebra;

  int64_t number_ = 0;
  bool unknown_ = false;
  std::shared_ptr<const internal::Polynomial> polynomial_;
};

namespace internal {

// What is kept about a part, so that no question has to walk it. `range` may
// reflect facts about one model, and takes no part in comparisons.
struct Summary {
  Interval range;
  size_t hash = 0;
  int size = 1;
  // The highest serial number of a name. Those of a model's inputs are 0.
  int64_t newest = 0;
  // Whether it mentions a tensor's element, which no stated extent may do.
  bool hidden = false;

  void Absorb(const Summary& part) {
    hash = (hash ^ part.hash) * 0x9E3779B1U + (hash >> 15);
    size += part.size;
    newest = std::max(newest, part.newest);
    hidden |= part.hidden;
  }
};

// A factor that is no polynomial. A remainder is written with a quotient.
struct Atom : Summary {
  enum Kind : uint8_t { kName, kQuotient, kMin, kMax };
  Kind kind = kName;
  std::string name;
  std::vector<Expression> operands;
};
using AtomPtr = std::shared_ptr<const Atom>;

struct Term {
  int64_t coefficient = 0;
  std::vector<AtomPtr> factors;  // Sorted.
};
using Terms = std::vector<Term>;

// Terms are in graded lexicographic order, so any constant is last.
struct Polynomial : Summary {
  Terms terms;
};

struct Algebra {
  static const Polynomial* Of(const Expression& e) {
    return e.polynomial_.get();
  }

  static bool Is(const Expression& e, int64_t number) {
    return !e.polynomial_ && !e.unknown_ && e.number_ == number;
  }

  static Summary Summarize(const Expression& e) {
    if (e.polynomial_) return *e.polynomial_;
    if (e.unknown_) return {};
    return {Interval::Of(e.number_), static_cast<size_t>(e.number_)};
  }

  static Terms TermsOf(const Expression& e) {
    if (e.polynomial_) return e.polynomial_->terms;
    return e.number_ == 0 ? Terms() : Terms{{e.number_, {}}};
  }

  // The atom, if that is all of `e`.
  static AtomPtr AtomOf(const Expression& e) {
    if (!e.polynomial_ || e.polynomial_->terms.size() != 1) return nullptr;
    const Term& term = e.polynomial_->terms[0];
    return term.coefficient == 1 && term.factors.size() == 1 ? term.factors[0]
                                                             : nullptr;
  }

  template <typename T>
  static int Order(const T& a, const T& b) {
    return a < b ? -1 : b < a;
  }

  static int Compare(const AtomPtr& a, const AtomPtr& b) {
    if (a == b) return 0;
    if (a->kind != b->kind) return Order(a->kind, b->kind);
    if (a->hidden != b->hidden) return Order(a->hidden, b->hidden);
    if (a->kind == Atom::kName) return a->name.compare(b->name);
    return Compare(a->operands, b->operands);
  }
  static int Compare(const Term& a, const Term& b) {
    const int order = Compare(a.factors, b.factors);
    return order != 0 ? order : Order(a.coefficient, b.coefficient);
  }
  static int Compare(const Expression& a, const Expression& b) {
    if (!a.polynomial_ && !b.polynomial_) return Order(a.number_, b.number_);
    if (!a.polynomial_ || !b.polynomial_) return a.polynomial_ ? -1 : 1;
    if (a.polynomial_ == b.polynomial_) return 0;
    return Compare(a.polynomial_->terms, b.polynomial_->terms);
  }
  template <typename T>
  static int Compare(const std::vector<T>& a, const std::vector<T>& b) {
    if (a.size() != b.size()) return Order(b.size(), a.size());
    for (size_t i = 0; i < a.size(); ++i) {
      if (const int order = Compare(a[i], b[i])) return order;
    }
    return 0;
  }
  static bool Before(const AtomPtr& a, const AtomPtr& b) {
    return Compare(a, b) < 0;
  }

  static Expression Sum(Terms terms) {
    std::sort(terms.begin(), terms.end(), [](const Term& a, const Term& b) {
      return Compare(a.factors, b.factors) < 0;
    });
    Polynomial sum;
    for (Term& term : terms) {
      if (sum.terms.empty() ||
          Compare(sum.terms.back().factors, term.factors) != 0) {
        sum.terms.push_back(std::move(term));
      } else if (int64_t& total = sum.terms.back().coefficient;
                 AddOverflows(total, term.coefficient, &total)) {
        return Expression::Unknown();
      }
      if (sum.terms.back().coefficient == 0) sum.terms.pop_back();
    }
    if (sum.terms.empty()) return 0;
    if (sum.terms[0].factors.empty()) return sum.terms[0].coefficient;
    sum.range = {0, 0};
    sum.size = 0;
    for (const Term& term : sum.terms) {
      // Every coefficient can then be negated.
      if (term.coefficient == INT64_MIN) return Expression::Unknown();
      Interval range = Interval::Of(term.coefficient);
      sum.Absorb({range, static_cast<size_t>(term.coefficient)});
      for (const AtomPtr& factor : term.factors) {
        range = range * factor->range;
        sum.Absorb(*factor);
      }
      sum.range = sum.range + range;
      if (sum.size > Expression::kMaxSize) return Expression::Unknown();
    }
    Expression result;
    result.polynomial_ = std::make_shared<const Polynomial>(std::move(sum));
    return result;
  }

  static Expression Lone(AtomPtr atom) { return Sum({{1, {std::move(atom)}}}); }

  static Expression Name(std::string_view name, Interval range,
                         int64_t serial = 0, bool hidden = false) {
    Atom atom;
    atom.name = name;
    atom.range = range;
    atom.hash = std::hash<std::string_view>()(name);
    atom.newest = serial;
    atom.hidden = hidden;
    return Lone(std::make_shared<const Atom>(std::move(atom)));
  }

  // Bounds on an operation, given `bounds` on its operands.
  template <typename Bounds>
  static Interval RangeOf(const Atom& atom, const Bounds& bounds) {
    Interval range = bounds(atom.operands[0]);
    for (size_t i = 1; i < atom.operands.size(); ++i) {
      const Interval next = bounds(atom.operands[i]);
      if (atom.kind == Atom::kQuotient) {
        range = FloorDivide(range, next);
      } else if (atom.kind == Atom::kMin) {
        range = {std::min(range.low, next.low),
                 std::min(range.high, next.high)};
      } else {
        range = {std::max(range.low, next.low),
                 std::max(range.high, next.high)};
      }
    }
    return range;
  }

  // The operation as it stands, with no simplification.
  static Expression Apply(Atom::Kind kind, std::vector<Expression> operands) {
    Atom atom;
    atom.kind = kind;
    atom.hash = kind;
    for (const Expression& operand : operands) {
      if (operand.unknown_) return operand;
      atom.Absorb(Summarize(operand));
    }
    atom.operands = std::move(operands);
    atom.range =
        RangeOf(atom, [](const Expression& e) { return Summarize(e).range; });
    return Lone(std::make_shared<const Atom>(std::move(atom)));
  }

  // `e`, with the knowledge that it lies in `range`.
  static Expression Within(Expression e, Interval range) {
    if (!e.polynomial_) return e;
    Polynomial copy = *e.polynomial_;
    copy.range = Intersect(copy.range, range);
    e.polynomial_ = std::make_shared<const Polynomial>(std::move(copy));
    return e;
  }

  static Expression Add(const Expression& a, const Expression& b) {
    if (a.unknown_ || b.unknown_) return Expression::Unknown();
    if (Is(a, 0)) return b;
    if (Is(b, 0)) return a;
    if (!a.polynomial_ && !b.polynomial_) {
      int64_t sum = 0;
      if (!AddOverflows(a.number_, b.number_, &sum)) return sum;
      return Expression::Unknown();
    }
    Terms terms = TermsOf(a);
    for (Term& term : TermsOf(b)) terms.push_back(std::move(term));
    return Sum(std::move(terms));
  }

  static Expression Multiply(const Expression& a, const Expression& b) {
    if (a.unknown_ || b.unknown_) return Expression::Unknown();
    if (Is(a, 1)) return b;
    if (Is(b, 1)) return a;
    if (!a.polynomial_ && !b.polynomial_) {
      int64_t product = 0;
      if (!MulOverflows(a.number_, b.number_, &product)) {
        return product;
      }
      return Expression::Unknown();
    }
    const Terms left = TermsOf(a);
    const Terms right = TermsOf(b);
    if (left.size() * right.size() > Expression::kMaxSize) {
      return Expression::Unknown();
    }
    Terms terms;
    for (const Term& x : left) {
      for (const Term& y : right) {
        Term& term = terms.emplace_back();
        if (MulOverflows(x.coefficient, y.coefficient, &term.coefficient)) {
          return Expression::Unknown();
        }
        std::merge(x.factors.begin(), x.factors.end(), y.factors.begin(),
                   y.factors.end(), std::back_inserter(term.factors), Before);
      }
    }
    return Sum(std::move(terms));
  }

  // Returns the m and r of e = m*atom + r, where no term of r has the factor.
  static std::pair<Expression, Expression> Isolate(const Expression& e,
                                                   const AtomPtr& atom) {
    Terms with;
    Terms without;
    for (Term& term : TermsOf(e)) {
      const auto at = std::lower_bound(term.factors.begin(), term.factors.end(),
                                       atom, Before);
      const bool found = at != term.factors.end() && Compare(*at, atom) == 0;
      if (found) term.factors.erase(at);
      (found ? with : without).push_back(std::move(term));
    }
    return {Sum(std::move(with)), Sum(std::move(without))};
  }

  // The distinct factors of the terms of `e`.
  static std::vector<AtomPtr> Atoms(const Expression& e) {
    std::vector<AtomPtr> atoms;
    if (!e.polynomial_) return atoms;
    for (const Term& term : e.polynomial_->terms) {
      for (const AtomPtr& factor : term.factors) {
        const auto at =
            std::lower_bound(atoms.begin(), atoms.end(), factor, Before);
        if (at == atoms.end() || Before(factor, *at)) atoms.insert(at, factor);
      }
    }
    return atoms;
  }
};

inline Interval RangeOf(const Expression& e) {
  return Algebra::Summarize(e).range;
}

struct ExpressionHash {
  size_t operator()(const Expression& e) const {
    return Algebra::Summarize(e).hash;
  }
};

}  // namespace internal

inline Expression Expression::Name(std::string_view name) {
  return internal::Algebra::Name(name, internal::Interval::From(0));
}
inline std::optional<std::string_view> Expression::name() const {
  const internal::AtomPtr atom = internal::Algebra::AtomOf(*this);
  if (!atom || atom->kind != internal::Atom::kName) return std::nullopt;
  return atom->name;
}
inline int Expression::size() const {
  return polynomial_ ? polynomial_->size : 1;
}

inline Expression operator+(const Expression& a, const Expression& b) {
  return internal::Algebra::Add(a, b);
}
inline Expression operator*(const Expression& a, const Expression& b) {
  return internal::Algebra::Multiply(a, b);
}
inline Expression operator-(const Expression& a) { return a * -1; }
inline Expression operator-(const Expression& a, const Expression& b) {
  return a + -b;
}
inline bool operator==(const Expression& a, const Expression& b) {
  return !a.is_unknown() && !b.is_unknown() &&
         internal::Algebra::Compare(a, b) == 0;
}
inline bool operator!=(const Expression& a, const Expression& b) {
  return !(a == b);
}

}  // namespace axial

#endif  // AXIAL_OPS_GRAPH_POLYNOMIAL_H_
