// The elementwise steps before and after a fold.
#ifndef AXIAL_GENERATORS_REDUCE_STEPS_H_
#define AXIAL_GENERATORS_REDUCE_STEPS_H_

#include <cfloat>
#include <string>

#include "axial/generators/elements.h"
#include "axial/generators/float_math.h"
#include "axial/ops/plan/reduce_kernels.h"

namespace axial::generators {

using StepSource = SourceWith<internal::StepArgumentsOf>;

// The mean of finite numbers is finite, even if their sum was rounded up.
inline Expr Divide(const Expr& x, const Expr& divisor) {
  const Expr largest =
      Constant(x.type(), x.type().bits() == 64 ? DBL_MAX : FLT_MAX);
  const Expr quotient = x / divisor;
  return select(IsFinite(x), min(max(quotient, Negate(largest)), largest),
                quotient);
}

inline Func MapElements(const StepSource& in, const ImageParam& bases,
                        const Dims& d) {
  const Expr x = in.input(d.all());
  const Expr constant = cast(in.to, in.constant);
  const auto value = [&]() -> Expr {
    const std::string& name = in.algorithm;
    if (name == "scale") return x * constant;
    if (name == "divide") return Divide(x, constant);
    if (name == "scaled_sqrt") return sqrt(x) * constant;
    // The base is a line's maximum. If that is not finite, any base will do.
    const Expr base = FiniteOrZero(bases(d.all()));
    return name == "shifted_exp" ? Exp(x - base) : OffsetLog(x, base, constant);
  };
  Func result("result");
  result(d.all()) = value();
  return result;
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_REDUCE_STEPS_H_
