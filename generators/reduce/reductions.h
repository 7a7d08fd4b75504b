// What each reduction computes, whatever the layout.
#ifndef AXIAL_GENERATORS_REDUCE_REDUCTIONS_H_
#define AXIAL_GENERATORS_REDUCE_REDUCTIONS_H_

#include <map>
#include <string>

#include "axial/generators/combining.h"
#include "axial/generators/elements.h"

namespace axial::generators {

// Integers are unsigned here, so that they wrap.
inline Expr Absolute(const Expr& x) {
  if (x.type().is_float()) return Magnitude(x);
  return abs(reinterpret(Int(x.type().bits()), x));
}

// An Extremum for the bits of 16-bit floats, which need no widening once they
// are in the order of integers. Adding the count of NaNs wraps the positive
// ones round, to join the negative ones below every number.
inline Reduction ExtremumOfHalves(Type type, const Expr& flip) {
  const Expr nans = Mask(type, type.is_bfloat() ? 0x7F : 0x3FF);
  const auto ordered = [](const Expr& bits) {
    return bits ^ (BitsOf(reinterpret<int16_t>(bits) >> 15) & 0x7FFF);
  };
  return {Lesser, Expr(),
          [=](const Expr& x) {
            return reinterpret<int16_t>(ordered(Flipped(x, flip)) + nans);
          },
          [=](const Expr& key) {
            return Flipped(ordered(BitsOf(key) - nans), flip);
          }};
}

// By the name of its ReduceKind.
inline Reduction ReductionFor(const std::string& name, Type type,
                              const Expr& flip) {
  if (IsHalf(type)) return ExtremumOfHalves(type, flip);
  const std::map<std::string, Reduction> reductions = {
      {"sum", Sum(type)},
      {"l1", Sum(type, Absolute)},
      {"sum_square", Sum(type, [](const Expr& x) { return x * x; })},
      {"prod", Product(type)},
      {"min", Extremum(type, flip)},
  };
  return reductions.at(name);
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_REDUCE_REDUCTIONS_H_
