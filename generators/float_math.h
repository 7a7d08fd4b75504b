// exp and log from plain arithmetic, so that every CPU gives the same bits and
// no kernel calls the C library. Each errs by about two units of roundoff.
#ifndef AXIAL_GENERATORS_FLOAT_MATH_H_
#define AXIAL_GENERATORS_FLOAT_MATH_H_

#include <cmath>
#include <vector>

#include "axial/generators/elements.h"

namespace axial::generators {

struct FloatFormat {
  explicit FloatFormat(Type type) : type(type), wide(type.bits() == 64) {}

  Expr operator()(double value) const { return Constant(type, value); }
  int fraction_bits() const { return wide ? 52 : 23; }
  int bias() const { return wide ? 1023 : 127; }

  // ln 2 in two parts, the first so short that exponents multiply it exactly.
  Expr ln2_high() const { return (*this)(wide ? 0x1.62e42fep-1 : 0x1.62ep-1); }
  Expr ln2_low() const {
    return (*this)(wide ? 0x1.f473de6af278fp-30 : 0x1.0bfbe8e7bcd5ep-15);
  }

  Type type;
  bool wide;
};

// Even and odd terms apart, which halves the chain of dependent operations.
inline Expr Polynomial(const Expr& x, const std::vector<double>& coefficients) {
  Expr halves[2];
  for (int i = static_cast<int>(coefficients.size()) - 1; i >= 0; --i) {
    Expr& half = halves[i % 2];
    const Expr term = Constant(x.type(), coefficients[i]);
    half = half.defined() ? half * (x * x) + term : term;
  }
  return halves[0] + halves[1] * x;
}

// For terms of a sum that holds a 1: results below 2^-100 (float64: 2^-1000)
// are 0, and so never subnormal. Above 2^100 they are infinite.
inline Expr Exp(const Expr& x) {
  const FloatFormat f(x.type());
  // Adding this leaves the nearest integer, plus the bias, in the low bits.
  const Expr shifter = f(std::ldexp(1.5, f.fraction_bits()) + f.bias());
  const Expr shifted = x * f(1 / std::log(2.0)) + shifter;
  const Expr exponent = shifted - shifter;
  const Expr rest = (x - exponent * f.ln2_high()) - exponent * f.ln2_low();
  std::vector<double> taylor = {0.5};
  for (int n = 3; n <= (f.wide ? 13 : 7); ++n)
    taylor.push_back(taylor.back() / n);
  const Expr near_one = f(1) + (rest + rest * rest * Polynomial(rest, taylor));
  const Expr power = reinterpret(f.type, BitsOf(shifted) << f.fraction_bits());
  const Expr vanishes = x < f(f.wide ? -693 : -69);
  const Expr explodes = x > f(69);
  return select(vanishes, f(0), explodes, Infinity(f.type), near_one * power);
}

// Returns offset + log(x * 2^scale). The large parts meet first, so a result
// near 0 keeps its accuracy.
inline Expr OffsetLog(const Expr& x, const Expr& offset, const Expr& scale) {
  const FloatFormat f(x.type());
  const int shift = f.fraction_bits();
  const Expr tiny = x < f(std::ldexp(1, 1 - f.bias()));
  const Expr normal = select(tiny, x * f(std::ldexp(1, shift)), x);
  // Splits into a power of two and a mantissa in [sqrt(1/2), sqrt(2)).
  const Expr one = BitsOf(f(1));
  const Expr field =
      (BitsOf(normal) + (one - BitsOf(f(std::sqrt(0.5))))) >> shift;
  const Expr mantissa =
      reinterpret(f.type, BitsOf(normal) - (field << shift) + one);
  const double unit = std::ldexp(1, shift);
  const Expr exponent =
      reinterpret(f.type, field | BitsOf(f(unit))) -
      select(tiny, f(unit + f.bias() + shift), f(unit + f.bias())) + scale;
  // log(m) = 2 atanh(z), and 2z = d - dz.
  const Expr d = mantissa - f(1);
  const Expr z = d / (mantissa + f(1));
  std::vector<double> series;
  for (int n = 3; n <= (f.wide ? 21 : 9); n += 2) series.push_back(2.0 / n);
  const Expr near_zero = d - z * (d - z * z * Polynomial(z * z, series));
  const Expr result =
      (offset + exponent * f.ln2_high()) + (near_zero + exponent * f.ln2_low());
  const Expr nan = reinterpret(f.type, ~Mask(f.type, 0));
  return select(x == f(0), Negate(Infinity(f.type)), x < f(0), nan, IsFinite(x),
                result, x);
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_FLOAT_MATH_H_
