// What each reduction computes, whatever the layout.
#ifndef AXIAL_GENERATORS_REDUCE_REDUCTIONS_H_
#define AXIAL_GENERATORS_REDUCE_REDUCTIONS_H_

#include <map>
#include <string>

#include "axial/generators/combining.h"
#include "axial/generators/elements.h"
#include "axial/ops/plan/reduce_kernels.h"

namespace axial::generators {

// `to` is the type of the lanes, which for a sum of bytes is narrower than that
// of the `result`.
struct FoldSource : SourceWith<internal::FoldArgumentsOf> {
  explicit FoldSource(const KernelSpec& spec)
      : SourceWith(spec), result(spec.to) {
    if (SumsBytes()) to = UInt(8 * internal::ByteSumLaneSize(from.is_bool()));
  }

  bool SumsBytes() const { return algorithm == "sum" && from.bytes() == 1; }

  Type result;
};

// Exact, in lanes that a segment cannot overflow. Flipping the sign of a signed
// byte adds 128 to it, which the end takes away again.
inline Reduction SumOfBytes(const FoldSource& in) {
  const Expr bias = cast(in.to, in.flip);
  Reduction r = Sum(in.to);
  r.widen = [](const Expr& x) { return cast(x.type().widen(), x); };
  if (!in.from.is_bool()) r.lift = [bias](const Expr& x) { return x ^ bias; };
  r.finish = [&in, bias](const Expr& sum) {
    return cast(in.result, cast<int32_t>(sum) - in.extent(0) * bias);
  };
  return r;
}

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
inline Reduction ReductionFor(const FoldSource& in) {
  const Type type = in.to;
  if (in.SumsBytes()) return SumOfBytes(in);
  if (IsHalf(type)) return ExtremumOfHalves(type, in.flip);
  const std::map<std::string, Reduction> reductions = {
      {"sum", Sum(type)},
      {"l1", Sum(type, Absolute)},
      {"sum_square", Sum(type, [](const Expr& x) { return x * x; })},
      {"prod", Product(type)},
      {"min", Extremum(type, in.flip)},
  };
  return reductions.at(in.algorithm);
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_REDUCE_REDUCTIONS_H_
