// The passes of Sample. ops/plan/sample_kernels.h says what each gives.
#ifndef AXIAL_GENERATORS_SELECT_MASSES_H_
#define AXIAL_GENERATORS_SELECT_MASSES_H_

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
  Expr power;
  for (const double term :
       {0.001326472731307149, 0.009671512991189957, 0.05550733581185341,
        0.24022242426872253, 0.6931470036506653, 1.0}) {
    const Expr scaled = single(std::ldexp(term, internal::kHalfMassBits));
    power = power.defined() ? MultiplyAdd(power, rest, scaled) : scaled;
  }
  return reinterpret<float>(BitsOf(power) + (BitsOf(shifted) << 23));
}

inline Func Masses(const LogitSource& in, const Dims& d) {
  Func masses("masses");
  masses(d.all()) = MassOf(in.input(d.k, 0, 0, 0), in);
  return masses;
}

// A tally for one pivot, and a survey for all of them.
inline TotalsFuncs Weigh(const LogitSource& in, int pivots) {
  TotalsFuncs f;
  const Var& k = f.dims.k;
  const Type type = in.from;
  const bool surveys = pivots > 1;
  f.vector = RDom(0, in.extent(0) / internal::kMassLanes, "vector");
  f.lane = RDom(0, internal::kMassLanes, "lane");
  const int sums = 3 * pivots;
  std::vector<Expr> state(sums, cast<uint32_t>(0));
  if (surveys)
    state.insert(state.end(), {cast(type, in.high), cast(type, in.low)});
  f.lanes(k) = Tuple(state);

  const Expr x = in.input(f.vector * internal::kMassLanes + k, 0, 0, 0);
  const Expr mass = MassOf(x, in);
  const Expr upper = cast<int32_t>(mass);
  const Expr lower =
      cast<int32_t>((mass - cast<float>(upper)) *
                    Constant(Float(32), 1 << internal::kHalfMassBits));
  const Expr terms[] = {1, upper, lower};
  const Tuple old(f.lanes(k));
  for (int i = 0; i < sums; ++i) {
    state[i] = select(x < cast(type, in.pivots[i / 3]), old[i],
                      old[i] + cast<uint32_t>(terms[i % 3]));
  }
  if (surveys) {
    const Expr least = old[sums], greatest = old[sums + 1];
    state[sums] = select(x < cast(type, in.low), least, min(x, least));
    state[sums + 1] =
        select(x > cast(type, in.high), greatest, max(x, greatest));
  }
  f.lanes(k) = Tuple(state);

  std::vector<Expr> numbers;
  for (int i = 0; i < static_cast<int>(state.size()); ++i) {
    Func total = f.totals.emplace_back("total");
    const Expr lane = f.lanes(f.lane)[i];
    if (i < sums) {
      total() = cast<uint64_t>(0);
      total() += cast<uint64_t>(lane);
    } else {
      const Expr key = KeyOf(lane, type, 0);
      total() = i == sums ? key.type().max() : key.type().min();
      total() = i == sums ? min(total(), key) : max(total(), key);
    }
    numbers.push_back(cast<int64_t>(total()));
  }
  f.result(f.dims.all()) = mux(k, numbers);
  return f;
}

inline MarkFuncs MarkBetween(const LogitSource& in) {
  return MarkWhere(in, [&](const Expr& x) {
    const auto key = [&](const Expr& value) {
      return KeyOf(cast(in.from, value), in.from, 0);
    };
    return key(x) >= key(in.low) && key(x) <= key(in.high);
  });
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_SELECT_MASSES_H_
