// Ways to combine elements, which the families along an axis share.
#ifndef AXIAL_GENERATORS_COMBINING_H_
#define AXIAL_GENERATORS_COMBINING_H_

#include <functional>

#include "axial/generators/halves.h"
#include "axial/generators/intrinsics.h"
#include "axial/ops/plan/order.h"

namespace axial::generators {

using Unary = std::function<Expr(const Expr&)>;
using Leaves = std::function<Expr(int)>;
using Binary = std::function<Expr(const Expr&, const Expr&)>;

inline int LanesOf(Type accumulator) {
  return internal::kVectorBytes / accumulator.bytes();
}

// The accumulator for the input at `k`. One of 16-bit floats holds their bits.
inline Unary Elements(const Source& in, const Dims& d) {
  return [&in, &d](const Expr& k) -> Expr {
    const Expr stored = in.input(k, d.s, d.x, d.y);
    return IsHalf(in.to) ? stored : cast(in.to, Decode(stored, in.from));
  };
}

inline Expr Same(const Expr& x) { return x; }
inline Expr Add(const Expr& a, const Expr& b) { return a + b; }
inline Expr Multiply(const Expr& a, const Expr& b) { return a * b; }
inline Expr Lesser(const Expr& a, const Expr& b) { return min(a, b); }

inline Expr Greater(const Expr& a, const Expr& b) { return max(a, b); }

inline Expr Tree(const Binary& combine, const Leaves& leaf) {
  static_assert(internal::kTreeVectors == 4);
  return combine(combine(leaf(0), leaf(1)), combine(leaf(2), leaf(3)));
}

inline Expr IsNan(const Expr& x) {
  return x.type().is_float() ? is_nan(x) : Internal::const_false();
}

inline Expr AnyIsNan(const Leaves& leaf) {
  return Tree([](const Expr& a, const Expr& b) { return a || b; },
              [&](int i) { return IsNan(leaf(i)); });
}

// A plain minimum gives its second operand for a NaN or for two zeros. Joining
// both orders therefore keeps a NaN, and puts -0.0 below 0.0.
inline Expr Least(const Expr& a, const Expr& b) {
  if (!a.type().is_float()) return min(a, b);
  return FloatOr(min(a, b), min(b, a));
}

// The result is finish(lift(x0) combine lift(x1) combine ...).
struct Reduction {
  Binary combine;
  // Undefined if combining an element twice does no harm.
  Expr identity;
  Unary lift = Same;
  Unary finish = Same;
  // If not null, a quicker way to lift and combine a Tree.
  std::function<Expr(const Leaves&)> tree = nullptr;
  // Makes room in a row's lanes for combining them with each other.
  Unary widen = Same;
};

inline Expr Greatest(Type type) {
  return type.is_float() ? Infinity(type) : type.max();
}

// What changes no result. The reductions without an identity are minima.
inline Expr NeutralFor(const Reduction& r, Type type) {
  return r.identity.defined() ? r.identity : Greatest(type);
}

inline Reduction Sum(Type type, const Unary& lift = Same) {
  return {Add, type.is_float() ? NegativeZero(type) : cast(type, 0), lift};
}

inline Reduction Product(Type type) { return {Multiply, cast(type, 1)}; }

inline Expr Flipped(const Expr& x, const Expr& flip) {
  const Expr mask = reinterpret(x.type(), cast(UInt(x.type().bits()), flip));
  return x.type().is_float() ? FloatXor(x, mask) : x ^ mask;
}

// The Least of flipped floats. A minimum is negative if any element is, and a
// maximum if all are, which settles the sign of a zero.
inline Expr LeastOfTree(const Leaves& leaf, const Expr& flip) {
  const Type type = leaf(0).type();
  const Expr sign = NegativeZero(type), magnitude = NotANumber(type);
  const Expr least =
      FloatOr(Tree(Lesser, leaf), FloatAnd(Tree(FloatOr, leaf), sign));
  const Expr greatest =
      FloatAnd(Tree(Greater, leaf), FloatOr(Tree(FloatAnd, leaf), magnitude));
  return select(AnyIsNan(leaf), NotANumber(type), flip == 0, least,
                FloatXor(greatest, sign));
}

// The minimum in the order that flipping some bits gives, which makes it serve
// for the maximum and for unsigned integers too.
inline Reduction Extremum(Type type, const Expr& flip) {
  const Unary flipped = [flip](const Expr& x) { return Flipped(x, flip); };
  Reduction r = {Least, Expr(), flipped, flipped};
  if (!type.is_float()) return r;
  r.tree = [=](const Leaves& leaf) {
    return EitherMinimum(LeastOfTree(leaf, flip),
                         Tree(Least, [&](int i) { return flipped(leaf(i)); }));
  };
  return r;
}

// Whether `x` displaces `best` as the first minimum, where a NaN is least.
inline Expr Precedes(const Expr& x, const Expr& best) {
  if (!x.type().is_float()) return x < best;
  return !(best < x || best == x) && !is_nan(best);
}

// `position`, or -1 - `position` if `backwards`.
inline Expr Mirror(const Expr& position, const Expr& backwards) {
  const Type type = position.type();
  return position ^ select(backwards, cast(type, -1), cast(type, 0));
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_COMBINING_H_
