// The passes of Sample. ops/plan/sample_kernels.h says what each gives.
#ifndef AXIAL_GENERATORS_SELECT_MASSES_H_
#define AXIAL_GENERATORS_SELECT_MASSES_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "axial/generators/elements.h"
#include "axial/generators/intrinsics.h"
#include "axial/generators/select/algorithms.h"
#include "axial/ops/plan/sample_kernels.h"

namespace axial::generators {

using LogitSource = SourceWith<internal::LogitPassArgumentsOf>;

// In units of a mass's upper half. The top logit's is exactly 2^22.
inline Expr MassOf(const Expr& logit, const LogitSource& in) {
  const Type type = in.from;
  const auto single = [](double value) { return Constant(Float(32), value); };
  // Halves, since the difference of two logits can overflow.
  const Expr half = Constant(type, 0.5);
  const Expr doublings =
      MultiplyAdd(logit, half, cast(type, in.top) * Constant(type, -0.5)) *
      cast(type, in.rate);
  const Expr vanishing = Constant(type, -2 * internal::kHalfMassBits - 2);
  const Expr exponent =
      cast<float>(select(doublings > vanishing, doublings, vanishing));
  // Adding this leaves the nearest integer in the low bits.
  const Expr shifter = single(0x1.8p23);
  const Expr shifted = exponent + shifter;
  const Expr rest = exponent - (shifted - shifter);
  // The minimax fit of 2^rest that is 1 at 0. It errs by 9.2e-8, relative.
  const auto linear = [&](double constant, double slope) {
    return MultiplyAdd(single(std::ldexp(slope, internal::kHalfMassBits)), rest,
                       single(std::ldexp(constant, internal::kHalfMassBits)));
  };
  const Expr square = rest * rest;
  const Expr power = MultiplyAdd(
      MultiplyAdd(linear(0.009671512991189957, 0.001326472731307149), square,
                  linear(0.24022242426872253, 0.05550733581185341)),
      square, linear(1, 0.6931470036506653));
  return reinterpret<float>(BitsOf(power) + (BitsOf(shifted) << 23));
}

inline Func Masses(const LogitSource& in, const Dims& d) {
  Func masses("masses");
  masses(d.all()) = MassOf(in.input(d.k, 0, 0, 0), in);
  return masses;
}

// KeyOf, for a logit that is known not to be a NaN.
inline Expr KeyOfLogit(const Expr& logit) {
  const Type type = KeyType(logit.type());
  const Expr bits = reinterpret(type, logit);
  return select(bits < 0, reinterpret(type, SignBit(type) - BitsOf(bits)),
                bits);
}

// The total for no pivot, a tally for one, and a survey for all of them.
inline TotalsFuncs Weigh(const LogitSource& in, int pivots) {
  TotalsFuncs f;
  const Var& k = f.dims.k;
  const Type type = KeyType(in.from);
  const Expr low = cast(type, in.low), high = cast(type, in.high);
  const bool surveys = pivots > 1;
  f.vector = RDom(0, in.extent(0) / internal::kMassLanes, "vector");
  f.lane = RDom(0, internal::kMassLanes, "lane");
  const int sums = 3 * std::max(pivots, 1);
  std::vector<Expr> state(sums, cast<uint32_t>(0));
  if (surveys) state.insert(state.end(), {high, low});
  f.lanes(k) = Tuple(state);

  const Expr x = in.input(f.vector * internal::kMassLanes + k, 0, 0, 0);
  const Expr key = KeyOfLogit(x), mass = MassOf(x, in);
  // Adding each of these rounds to a half's unit, and leaves the half in the
  // low bits. The count says how often to take them off again.
  const Expr shifters[] = {Constant(Float(32), 0x1p23), Constant(Float(32), 3)};
  static_assert(internal::kHalfMassBits == 22);
  const Expr upper = mass + shifters[0];
  const Expr lower = (mass - (upper - shifters[0])) + shifters[1];
  const Expr terms[] = {cast<uint32_t>(1), BitsOf(upper), BitsOf(lower)};
  const Tuple old(f.lanes(k));
  for (int i = 0; i < sums; ++i) {
    state[i] = old[i] + terms[i % 3];
    if (pivots > 0)
      state[i] =
          select(key > cast(type, in.pivots[i / 3] - 1), state[i], old[i]);
  }
  if (surveys) {
    const Expr least = old[sums], greatest = old[sums + 1];
    state[sums] = select(key > cast(type, in.low - 1), min(key, least), least);
    state[sums + 1] =
        select(key < cast(type, in.high + 1), max(key, greatest), greatest);
  }
  f.lanes(k) = Tuple(state);

  const Tuple lane(f.lanes(f.lane));
  std::vector<Expr> numbers;
  for (int i = 0; i < static_cast<int>(state.size()); ++i) {
    Func total = f.totals.emplace_back("total");
    if (i < sums) {
      Expr sum = lane[i];
      if (i % 3 > 0) sum -= lane[i - i % 3] * BitsOf(shifters[i % 3 - 1]);
      total() = cast<int64_t>(0);
      total() += i % 3 == 2 ? cast<int64_t>(reinterpret<int32_t>(sum))
                            : cast<int64_t>(sum);
    } else {
      total() = i == sums ? high : low;
      total() = i == sums ? min(total(), lane[i]) : max(total(), lane[i]);
    }
    numbers.push_back(cast<int64_t>(total()));
  }
  f.result(f.dims.all()) = mux(k, numbers);
  return f;
}

inline MarkFuncs MarkBetween(const LogitSource& in) {
  return MarkWhere(in, [&](const Expr& x) {
    const Expr key = KeyOfLogit(x);
    return key >= cast(key.type(), in.low) && key <= cast(key.type(), in.high);
  });
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_SELECT_MASSES_H_
