// The formulas that several kernels must evaluate alike.
#ifndef AXIAL_GENERATORS_NORMALIZE_FORMULAS_H_
#define AXIAL_GENERATORS_NORMALIZE_FORMULAS_H_

#include <cmath>
#include <vector>

#include "axial/generators/elements.h"
#include "axial/generators/float_math.h"
#include "axial/generators/intrinsics.h"

namespace axial::generators {

// For x <= 0. It errs by under (4 + |x| / 20) units of roundoff, and gives 0 in
// the place of a subnormal.
inline Expr ExpOfGap(const Expr& x) {
  const FloatFormat f(x.type());
  // Adding this leaves the nearest integer, plus the bias, in the low bits.
  const Expr shifter = f(std::ldexp(1.5, f.fraction_bits()) + f.bias());
  const Expr shifted = MultiplyAdd(x, f(1 / std::log(2.0)), shifter);
  const Expr exponent = shifted - shifter;
  Expr near_one;
  if (f.wide) {
    const Expr rest = (x - exponent * f.ln2_high()) - exponent * f.ln2_low();
    std::vector<double> taylor = {0.5};
    for (int n = 3; n <= 13; ++n) taylor.push_back(taylor.back() / n);
    near_one = f(1) + (rest + rest * rest * Polynomial(rest, taylor));
  } else {
    const Expr rest = MultiplyAdd(exponent, f(-std::log(2.0)), x);
    // A minimax fit of the relative error on [-ln 2 / 2, ln 2 / 2].
    near_one = f(0x1.0fa80ep-7);
    for (const double term :
         {0x1.573a86p-5, 0x1.555a6cp-3, 0x1.fffdc4p-2, 0x1.fffff6p-1, 1.0})
      near_one = MultiplyAdd(near_one, rest, f(term));
  }
  const Expr power = reinterpret(f.type, BitsOf(shifted) << f.fraction_bits());
  return select(x < f(f.wide ? -708.4 : -87.34), f(0), near_one * power);
}

inline Expr Reciprocal(const Expr& x) {
  const FloatFormat f(x.type());
  return select(x == f(0), f(0), f(1) / x);
}

inline Expr LogOfSum(const Expr& sum) {
  const FloatFormat f(sum.type());
  return OffsetLog(sum, f(0), f(0));
}

// `divisor` and `epsilon` are doubles.
inline Expr RootOfMean(const Expr& sum, const Expr& divisor,
                       const Expr& epsilon) {
  return sqrt(sum / cast(sum.type(), divisor) + cast(sum.type(), epsilon));
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_NORMALIZE_FORMULAS_H_
