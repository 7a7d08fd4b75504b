// The elements of small tensors, and arithmetic that keeps only what is sure.
#ifndef AXIAL_OPS_GRAPH_ELEMENT_H_
#define AXIAL_OPS_GRAPH_ELEMENT_H_

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include "axial/ops/graph/expression.h"
#include "axial/ops/graph/facts.h"
#include "axial/ops/graph/model.h"
#include "axial/ops/graph/simplify.h"

namespace axial::graph::internal {

constexpr bool IsReal(ElementType type) {
  return type == kFloat32 || type == kFloat64;
}
constexpr bool IsIntegral(ElementType type) {
  return ReadableSize(type) != 0 && !IsReal(type);
}

// An integer is `value`. A float is `real`, or else near value / divisor.
struct Element {
  enum Accuracy : uint8_t {
    kExact,
    // Exact where the fraction is whole, and elsewhere between the same two
    // integers as it.
    kRounded,
    // As kRounded, but a whole fraction may come out a little above.
    kRoundedUp,
  };

  bool known() const {
    return real || (!value.is_unknown() && !divisor.is_unknown());
  }

  Expression value = Expression::Unknown();
  Expression divisor = 1;
  Accuracy accuracy = kExact;
  std::optional<double> real = std::nullopt;
};

inline Expression IsNonZero(const Expression& e) {
  if (AreDifferent(e, 0)) return 1;
  return Min(Max(e, -e), 1);
}

// C's division.
inline Expression TruncDiv(const Expression& a, const Expression& b) {
  if (!IsNonNegative(b)) {
    return IsNonNegative(-b) ? -TruncDiv(a, -b) : Expression::Unknown();
  }
  if (IsNonNegative(a) || b == 1) return FloorDiv(a, b);
  if (a.number() == INT64_MIN) return Expression::Unknown();
  return FloorDiv(Max(a, 0), b) - FloorDiv(Max(-a, 0), b);
}

// `e` as an integer of `type`. An expression is taken to fit 32 bits.
inline Expression Wrapped(const Expression& e, ElementType type) {
  if (type == kInt64) return e;
  if (type == kBool) return IsNonZero(e);
  if (type == kInt32 && !e.number()) return e;
  if (type == kUInt64 || (type == kUInt32 && !e.number())) {
    return IsNonNegative(e) ? e : Expression::Unknown();
  }
  const int64_t count = int64_t{1} << (8 * ReadableSize(type));
  const bool is_signed = type == kInt8 || type == kInt16 || type == kInt32;
  const int64_t offset = is_signed ? count / 2 : 0;
  if (const auto n = e.number(); n && *n >= -offset && *n < count - offset)
    return e;
  return Mod(e + offset, count) - offset;
}

inline Element Real(double real, ElementType type) {
  if (type == kFloat32) {
    if (!(std::abs(real) <= std::numeric_limits<float>::max())) return {};
    real = static_cast<float>(real);
  }
  return std::isfinite(real) ? Element{0, 1, Element::kExact, real} : Element();
}

inline Element Fraction(Expression value, Expression divisor,
                        Element::Accuracy accuracy) {
  if (divisor == 0) return {};
  axial::internal::Cancel(value, divisor);
  if (divisor == 1 && accuracy == Element::kRounded) accuracy = Element::kExact;
  return {value, divisor, accuracy};
}

// A float constant as a fraction with a small numerator. The accuracy is that
// of its products: 0.7f is just below 7/10, but 10 * 0.7f rounds to 7.
inline Element AsFraction(const Element& x, ElementType type) {
  constexpr int kMaxNumerator = 64;
  if (!x.real) return x;
  const double size = std::abs(*x.real);
  if (size > 0x1p24) return {};
  if (size == std::floor(size)) return {static_cast<int64_t>(*x.real)};
  const double unit = type == kFloat32 ? 0x1p-24 : 0x1p-53;
  for (int p = 1; p <= kMaxNumerator && size > 0x1p-20; ++p) {
    const double q = std::round(p / size);
    const double error = std::fma(size, q, -p) / p;
    if (error <= -unit / 2 || error > unit) continue;
    const auto accuracy = error == 0         ? Element::kExact
                          : error < unit / 2 ? Element::kRounded
                                             : Element::kRoundedUp;
    return {*x.real < 0 ? -p : p, static_cast<int64_t>(q), accuracy};
  }
  return {};
}

// The integer that `x` is, or an unknown.
inline Expression Whole(const Element& x) {
  if (x.real) {
    const bool whole =
        std::abs(*x.real) < 0x1p63 && *x.real == std::floor(*x.real);
    return whole ? static_cast<int64_t>(*x.real) : Expression::Unknown();
  }
  return x.divisor == 1 && x.accuracy == Element::kExact
             ? x.value
             : Expression::Unknown();
}

inline Element FromInteger(const Expression& e, ElementType type) {
  if (!IsReal(type)) return {Wrapped(e, type)};
  if (!e.number()) return {e};
  if (type == kFloat32) return Real(static_cast<float>(*e.number()), type);
  return Real(static_cast<double>(*e.number()), type);
}

enum class Rounding : uint8_t { kDown, kUp, kToZero };

inline Expression Rounded(const Element& x, Rounding rounding) {
  if (x.real) {
    return Whole(Real(rounding == Rounding::kDown ? std::floor(*x.real)
                      : rounding == Rounding::kUp ? std::ceil(*x.real)
                                                  : std::trunc(*x.real),
                      kFloat64));
  }
  if (x.accuracy == Element::kRoundedUp &&
      (rounding == Rounding::kUp || !IsNonNegative(x.value))) {
    return Expression::Unknown();
  }
  if (rounding == Rounding::kToZero) return TruncDiv(x.value, x.divisor);
  return rounding == Rounding::kDown ? FloorDiv(x.value, x.divisor)
                                     : -FloorDiv(-x.value, x.divisor);
}

inline Element Converted(const Element& x, ElementType from, ElementType to) {
  if (!IsReal(from)) return FromInteger(x.value, to);
  if (IsReal(to)) {
    if (x.real) return Real(*x.real, to);
    return to == from || x.accuracy != Element::kRoundedUp ? x : Element();
  }
  if (to == kBool) return {x.real ? *x.real != 0 : IsNonZero(Whole(x))};
  // A float that is out of range converts to nothing in particular.
  const Expression whole = Rounded(x, Rounding::kToZero);
  return Wrapped(whole, to) == whole ? Element{whole} : Element();
}

// `op` is one of + - * /.
inline Element RealArithmetic(char op, const Element& left,
                              const Element& right, ElementType type) {
  if (left.real && right.real) {
    const double a = *left.real;
    const double b = *right.real;
    if (op == '/') return b == 0 ? Element() : Real(a / b, type);
    return Real(op == '+' ? a + b : op == '-' ? a - b : a * b, type);
  }
  const Element a = AsFraction(left, type);
  const Element b = AsFraction(right, type);
  if (!a.known() || !b.known()) return {};
  const bool a_exact = a.accuracy == Element::kExact;
  const bool b_exact = b.accuracy == Element::kExact;
  const Element::Accuracy worst = std::max(a.accuracy, b.accuracy);
  if (op == '*') {
    if (!(a_exact || left.real) || !(b_exact || right.real)) return {};
    return Fraction(a.value * b.value, a.divisor * b.divisor, worst);
  }
  if (op == '/') {
    if (!a_exact || !b_exact) return {};
    const int64_t n = b.value.number().value_or(0);
    const bool shift = n > 0 && (n & (n - 1)) == 0;
    return Fraction(a.value * b.divisor, a.divisor * b.value,
                    shift ? Element::kExact : Element::kRounded);
  }
  const auto shifts = [](const Element& x, const Element& whole) {
    return !x.real && x.accuracy == Element::kRounded &&
           !Whole(whole).is_unknown();
  };
  if (!(a_exact && b_exact) && !shifts(left, b) && !shifts(right, a)) return {};
  const Expression second = b.value * a.divisor * (op == '+' ? 1 : -1);
  return Fraction(a.value * b.divisor + second, a.divisor * b.divisor, worst);
}

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_ELEMENT_H_
