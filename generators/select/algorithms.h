// The passes of TopK. ops/plan/select_kernels.h says what each gives.
#ifndef AXIAL_GENERATORS_SELECT_ALGORITHMS_H_
#define AXIAL_GENERATORS_SELECT_ALGORITHMS_H_

#include <algorithm>
#include <cstdint>
#include <vector>

#include "axial/generators/elements.h"
#include "axial/generators/source.h"
#include "axial/ops/plan/order.h"
#include "axial/ops/plan/select_kernels.h"

namespace axial::generators {

using RowPassSource = SourceWith<internal::RowPassArgumentsOf>;
using PodiumSource = SourceWith<internal::PodiumArgumentsOf>;

inline Type KeyType(Type element) { return Int(StorageOf(element).bits()); }
inline Type WideKeyType(Type element) {
  return Int(std::max(element.bits(), 32));
}
inline int KeyLanes(Type element) {
  return internal::kVectorBytes / KeyType(element).bytes();
}

template <typename SourceT>
Expr KeyOf(const Expr& stored, const SourceT& in) {
  const Type type = KeyType(in.from);
  Expr key = reinterpret(type, in.from.is_bool() ? min(stored, 1) : stored);
  if (in.from.is_float()) {
    // As signed integers, the negative numbers are those below the NaNs. As
    // unsigned ones, the NaNs of both signs are above +infinity.
    const Expr bits = BitsOf(key), nan = cast(bits.type(), in.nan);
    key = reinterpret(type, select(key < reinterpret(type, nan | SignBit(type)),
                                   SignBit(type) - bits, min(bits, nan)));
  }
  return key ^ cast(type, in.flip);
}

struct MaximaFuncs {
  Dims dims;
  RDom row;
  Func result{"maxima"};
};

inline MaximaFuncs GroupMaxima(const RowPassSource& in) {
  MaximaFuncs f;
  const Dims& d = f.dims;
  const auto key = [&](const Expr& row) {
    return KeyOf(in.input(d.k, row, 0, 0), in);
  };
  const Expr first = cast<int32_t>(in.fresh);
  f.row = RDom(first, in.extent(1) - first, "row");
  f.result(d.all()) = select(in.fresh, key(0), undef(KeyType(in.from)));
  f.result(d.all()) = max(f.result(d.all()), key(f.row));
  return f;
}

// Some totals of a row: each lane's first, and then those of all lanes.
struct TotalsFuncs {
  Dims dims;
  RDom vector, lane;
  Func lanes{"lanes"};
  std::vector<Func> totals;
  Func result{"result"};
};

inline TotalsFuncs SplitKeys(const RowPassSource& in) {
  TotalsFuncs f;
  const Var& k = f.dims.k;
  const Type type = WideKeyType(in.from);
  const int lanes = KeyLanes(type);
  f.vector = RDom(0, in.extent(0) / lanes, "vector");
  f.lane = RDom(0, lanes, "lane");
  const Expr key = cast(type, in.input(f.vector * lanes + k, 0, 0, 0));
  const Expr below = key < cast(type, in.bound);
  const Tuple start = {cast(type, 0), cast(type, in.from.max()),
                       cast(type, in.from.min())};
  f.lanes(k) = start;
  const Tuple old(f.lanes(k));
  f.lanes(k) = {select(below, old[0], old[0] + 1),
                select(below, old[1], min(old[1], key)),
                select(below, max(old[2], key), old[2])};
  std::vector<Expr> numbers;
  for (int i = 0; i < 3; ++i) {
    Func total = f.totals.emplace_back("total");
    const Expr lane = f.lanes(f.lane)[i];
    total() = start[i];
    total() = i == 0   ? total() + lane
              : i == 1 ? min(total(), lane)
                       : max(total(), lane);
    numbers.push_back(cast<int64_t>(total()));
  }
  f.result(f.dims.all()) = mux(k, numbers);
  return f;
}

struct MarkFuncs {
  Dims dims;
  RDom lane;
  Func word{"word"}, result{"marks"};
};

// A word for each logical vector, with a bit for each lane that `is_marked`.
template <typename Predicate>
MarkFuncs MarkWhere(const Source& in, const Predicate& is_marked) {
  MarkFuncs f;
  const Var& k = f.dims.k;
  const int lanes = KeyLanes(in.from);
  const Type type = UInt(lanes);
  f.lane = RDom(0, lanes, "lane");
  f.word(k) = cast(type, 0);
  f.word(k) += select(is_marked(in.input(k * lanes + f.lane, 0, 0, 0)),
                      cast(type, 1) << cast(type, f.lane), cast(type, 0));
  f.result(f.dims.all()) = f.word(k);
  return f;
}

inline MarkFuncs MarkKeys(const RowPassSource& in) {
  return MarkWhere(in, [&](const Expr& stored) {
    return KeyOf(stored, in) >= cast(KeyType(in.from), in.bound);
  });
}

struct PodiumFuncs {
  Dims dims;
  RDom step;
  Func podium{"podium"}, result{"result"};
};

// An element goes above those that it ties with, which came later in the line,
// and so also above an empty place.
inline PodiumFuncs FillPodiums(const PodiumSource& in, const ImageParam& so_far,
                               const ImageParam& before, int places) {
  PodiumFuncs f;
  const Dims& d = f.dims;
  const Type type = WideKeyType(in.from);
  std::vector<Expr> state(2 * places);
  for (int i = 0; i < 2 * places; ++i) {
    state[i] = select(in.fresh, i < places ? type.min() : cast(type, 0),
                      so_far(i % places, i / places, d.x, 0));
  }
  f.podium(d.x) = Tuple(state);

  f.step = RDom(0, in.extent(0), "step");
  const Expr at = in.extent(0) - 1 - f.step;
  const Expr position = cast(type, in.origin + at);
  const Expr key = cast(type, KeyOf(in.input(at, 0, d.x, 0), in));
  const Expr last_key = before(0, 0, d.x, 0);
  const Expr enters = !in.follows || key < last_key ||
                      (key == last_key && position > before(0, 1, d.x, 0));
  const Expr entrant = select(enters, key, type.min());
  const Tuple old(f.podium(d.x));
  const auto takes = [&](int i) { return enters && key >= old[i]; };
  for (int i = 0; i < places; ++i) {
    Expr& place = state[places + i];
    state[i] = max(old[i], i == 0 ? entrant : min(old[i - 1], entrant));
    place = select(takes(i), position, old[places + i]);
    if (i > 0) place = select(takes(i - 1), old[places + i - 1], place);
  }
  f.podium(d.x) = Tuple(state);
  f.result(d.all()) = mux(d.s * places + d.k, old.as_vector());
  return f;
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_SELECT_ALGORITHMS_H_
