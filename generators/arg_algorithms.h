// Finds where a segment's extreme is. Each takes input(k, s, x, y), and gives
// the position and the value as result(0, s, x, y).
#ifndef AXIAL_GENERATORS_ARG_ALGORITHMS_H_
#define AXIAL_GENERATORS_ARG_ALGORITHMS_H_

#include <algorithm>

#include "axial/generators/reduce_algorithms.h"

namespace axial::generators {

// Ranks positions, so that the least key is that of the wanted one: the first
// or last of the NaNs or, if there are none, of the extreme.
class Keys {
 public:
  Keys(const Operands& in, const Expr& extreme)
      : type_(Int(std::max(in.to.bits(), 16))),
        extreme_(extreme),
        mirror_(Unless(!in.last, kPositions - 1)) {}

  Expr Of(const Expr& position, const Expr& value) const {
    const Expr key = (cast(type_, position) ^ mirror_) |
                     Unless(value == extreme_, kPositions);
    return value.type().is_float() ? key | Unless(is_nan(value), 2 * kPositions)
                                   : key;
  }
  Expr PositionOf(const Expr& key) const {
    return cast<int32_t>((key ^ mirror_) & (kPositions - 1));
  }

 private:
  static constexpr int kPositions = 1 << 13;

  Expr Unless(const Expr& condition, int bits) const {
    return select(condition, cast(type_, 0), cast(type_, bits));
  }

  Type type_;
  Expr extreme_, mirror_;
};

inline void SetPosition(const Unary& element, const Expr& position,
                        RowFuncs& f) {
  f.result(f.dims.all()) = {cast<int64_t>(position), element(position)};
}

// Two passes: for the extreme, and for its position. Fewer than 8192 elements.
inline RowFuncs ArgRows(const Operands& in) {
  RowFuncs f;
  const int lanes = LanesOf(in.to);
  const Unary element = Elements(in, f.dims);
  const Unary flipped = [&](const Expr& k) {
    return Flipped(element(k), in.flip);
  };
  // Ignores NaNs, which the keys then put first.
  const Keys keys(in,
                  FoldRow({Lesser, Expr()}, flipped, in.extents[0], lanes, f));
  const Unary key = [&](const Expr& k) { return keys.Of(k, flipped(k)); };
  SetPosition(
      element,
      keys.PositionOf(FoldRow({Lesser, Expr()}, key, in.extents[0], lanes, f)),
      f);
  return f;
}

// One pass, in which each lane notes the tree of its extreme, and then a search
// of the winning tree. The row must fill a tree; the last overlaps.
inline RowFuncs ArgLongRows(const Operands& in) {
  RowFuncs f;
  const Dims& d = f.dims;
  const int lanes = LanesOf(in.to);
  const int size = internal::kTreeVectors * lanes;
  const Unary element = Elements(in, d);
  const Expr length = in.extents[0];
  const auto start = [&](const Expr& tree) {
    return min(cast<int32_t>(tree) * size, length - size);
  };
  const auto extreme_of = [&](const Expr& tree) {
    return Tree(Extremum(in.flip), element, start(tree), lanes, d);
  };

  Func running = f.vectors.emplace_back("running");
  static_assert(internal::kArgSegmentVectors / internal::kTreeVectors <
                INT8_MAX);
  const Type type = Int(in.to.bits());
  const Expr others = (length - 1) / size;
  // The last tie is the first from the other end.
  const auto nth = [&](const Expr& i) {
    return select(in.last, others - i, i);
  };
  running(d.all()) = {cast(type, nth(0)), extreme_of(nth(0))};
  const RDom i(1, others, "tree");
  const Expr tree = nth(i);
  const Expr where = running(d.all())[0], best = running(d.all())[1];
  const Expr candidate = extreme_of(tree);
  const Expr takes = Precedes(candidate, best);
  running(d.all()) = Simultaneously(
      {select(takes, cast(type, tree), where), Least(candidate, best)},
      {where, best});

  const auto lane = [&](const Expr& k, int i) -> Expr {
    return running(k, d.s, d.x, d.y)[i];
  };
  const Keys keys(
      in, FoldLanes(
              Lesser, [&](const Expr& k) { return lane(k, 1); }, lanes, f));
  const auto least_of = [&](const Expr& key) {
    Func all = f.vectors.emplace_back("keys");
    all(d.all()) = key;
    return keys.PositionOf(FoldLanes(
        Lesser, [&](const Expr& k) -> Expr { return all(k, d.s, d.x, d.y); },
        lanes, f));
  };
  const Expr first = start(least_of(keys.Of(lane(d.k, 0), lane(d.k, 1))));
  const Unary key = [&](const Expr& k) {
    return keys.Of(k, Flipped(element(first + k), in.flip));
  };
  SetPosition(element,
              first + least_of(Tree({Lesser, Expr()}, key, 0, lanes, d)), f);
  return f;
}

// At most 127 elements.
inline ColumnFuncs ArgColumns(const Operands& in) {
  ColumnFuncs f;
  const Unary element = Elements(in, f.dims);
  const auto running = [&] { return f.running(f.dims.all()); };
  // As wide as a value, so that one mask selects both.
  const Type type = Int(in.to.bits());
  const RDom k(1, in.extents[0] - 1, "along");
  running() = {cast(type, 0), Flipped(element(0), in.flip)};
  const Expr position = running()[0], best = running()[1];
  const Expr candidate = Flipped(element(k), in.flip);
  const Expr takes = Precedes(candidate, best);
  running() = Simultaneously(
      {select(takes, cast(type, k), position), select(takes, candidate, best)},
      {position, best});
  f.result(f.dims.all()) = {
      cast<int64_t>(Mirror(position, in.reversed) + cast(type, in.origin)),
      Flipped(best, in.flip)};
  return f;
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_ARG_ALGORITHMS_H_
