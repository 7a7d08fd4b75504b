// The elementwise algorithms: casts, and the steps around a reduction.
#ifndef AXIAL_GENERATORS_MAPS_H_
#define AXIAL_GENERATORS_MAPS_H_

#include <cfloat>
#include <string>

#include "axial/generators/casts.h"
#include "axial/generators/float_math.h"

namespace axial::generators {

// The mean of finite numbers is finite, even if their sum was rounded up.
inline Expr Divide(const Expr& x, const Expr& divisor) {
  const Expr largest =
      Constant(x.type(), x.type().bits() == 64 ? DBL_MAX : FLT_MAX);
  const Expr quotient = x / divisor;
  return select(IsFinite(x), min(max(quotient, Negate(largest)), largest),
                quotient);
}

inline Func MapElements(const Operands& in, const Dims& d) {
  const Expr x = in.input(d.all());
  const Expr constant = cast(AccumulatorOf(in.to), in.constant);
  const auto value = [&]() -> Expr {
    const std::string& name = in.algorithm;
    if (name == "cast" || name == "lossy_cast")
      return Convert(x, in.from, in.to);
    // `flip` has the bits to ignore: a float's sign.
    if (name == "nonzero")
      return cast<uint8_t>((x & ~cast(x.type(), in.flip)) != 0);
    if (name == "conjugate")
      return x ^ (cast(x.type(), d.k % 2) << (in.to.bits() - 1));
    if (name == "scale") return x * constant;
    if (name == "divide") return Divide(x, constant);
    if (name == "scaled_sqrt") return sqrt(x) * constant;
    // The side is a line's maximum. If that is not finite, any base will do.
    const Expr base = FiniteOrZero(in.side(d.all()));
    if (name == "shifted_exp") return Exp(x - base);
    if (name == "shifted_log") return OffsetLog(x, base, constant);
    return {};
  };
  Func result("result");
  result(d.all()) = value();
  return result;
}

struct TableFuncs {
  RVar entry;
  Func result{"result"};
};

// Entry i of the side says that input element side(0, i) of dimension 0 goes to
// output element side(1, i).
inline TableFuncs CopyByTable(const Operands& in, const Dims& d,
                              const Expr& entries) {
  const RDom i(0, entries, "entry");
  const auto offset = [&](int which) {
    return unsafe_promise_clamped(in.side(which, i, 0, 0), 0,
                                  in.extents[0] - 1);
  };
  TableFuncs f = {i.x};
  f.result(d.all()) = undef(in.to);
  f.result(offset(1), d.s, d.x, d.y) = in.input(offset(0), d.s, d.x, d.y);
  return f;
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_MAPS_H_
