// Finds where a segment's extreme is. Each takes input(k, s, x, y), and gives
// the position and the value as result(0, s, x, y).
#ifndef AXIAL_GENERATORS_REDUCE_ARG_ALGORITHMS_H_
#define AXIAL_GENERATORS_REDUCE_ARG_ALGORITHMS_H_

#include <algorithm>

#include "axial/generators/combining.h"
#include "axial/generators/reduce/algorithms.h"
#include "axial/ops/plan/order.h"
#include "axial/ops/plan/reduce_kernels.h"

namespace axial::generators {

using SearchSource = SourceWith<internal::SearchArgumentsOf>;

// Ranks positions, so that the least key is that of the wanted one: the first
// or last of the NaNs or, if there are none, of the extreme.
class Keys {
 public:
  // `extreme` is flipped, and need not be NaN if a value is.
  Keys(const SearchSource& in, const Expr& extreme)
      : type_(Int(std::max(in.to.bits(), 16))),
        flip_(FlipsLast(in) ? Expr(uint64_t{0}) : Expr(in.flip)),
        extreme_(Flipped(extreme, in.flip)),
        mirror_(select(in.last, cast(type_, kPositions - 1), cast(type_, 0))) {}

  Expr Of(const Expr& position, const Expr& value) const {
    const Expr rank = cast(type_, position) ^ mirror_;
    if (!value.type().is_float())
      return select(value == extreme_, rank, type_.max());
    const Expr x = Flipped(value, flip_);
    return select(is_nan(x), rank, x == Flipped(extreme_, flip_),
                  rank | kPositions, type_.max());
  }
  // Below `count` even if another thread has changed the elements since the
  // extreme was found, so that no key matches.
  Expr PositionOf(const Expr& key, const Expr& count) const {
    return min(cast<int32_t>((key ^ mirror_) & (kPositions - 1)), count - 1);
  }
  // The wanted value, given the least key.
  Expr ValueOf(const Expr& key) const {
    if (!extreme_.type().is_float()) return extreme_;
    return select(key < kPositions, NotANumber(extreme_.type()), extreme_);
  }

 private:
  static constexpr int kPositions = 1 << 13;

  Type type_;
  Expr flip_, extreme_, mirror_;
};

// The lesser of the two, with one NaN for all. It has the bits of `best` unless
// `least` precedes that, so the next step need not wait for a comparison.
inline Expr Improve(const Expr& best, const Expr& least, const Expr& has_nan) {
  if (!best.type().is_float()) return min(least, best);
  return select(has_nan, NotANumber(best.type()), least < best, least, best);
}

// Updates a pair of where the best is, and its value.
inline Tuple Track(const Tuple& old, const Expr& where, const Expr& improved) {
  const Expr same = BitsOf(improved) == BitsOf(old[1]);
  return Simultaneously(
      {select(same, old[0], cast(old[0].type(), where)), improved},
      old.as_vector());
}

// Improves on `best` with a tree of vectors.
inline Expr ImproveByTree(const Expr& best, const SearchSource& in,
                          const Leaves& element) {
  const bool flips_last = FlipsLast(in);
  const auto leaf = [&](int i) {
    return flips_last ? element(i) : Flipped(element(i), in.flip);
  };
  Expr least = Tree(Lesser, leaf);
  if (flips_last)
    least = select(in.flip == 0, least, Negate(Tree(Greater, leaf)));
  if (!least.type().is_float()) return Improve(best, least, Expr());
  return Improve(best, least, EitherMinimum(AnyIsNan(leaf), IsNan(least)));
}

// Two passes: for the extreme, and for its position. Fewer than 8192 elements.
inline RowFuncs ArgRows(const SearchSource& in) {
  RowFuncs f;
  const int lanes = LanesOf(in.to);
  const Unary element = Elements(in, f.dims);
  const Unary flipped = [&](const Expr& k) {
    return Flipped(element(k), in.flip);
  };
  // Ignores NaNs, which the keys then put first.
  const Keys keys(in,
                  FoldRow({Lesser, Expr()}, flipped, in.extent(0), lanes, f));
  const Unary key = [&](const Expr& k) { return keys.Of(k, element(k)); };
  const Expr least = FoldRow({Lesser, Expr()}, key, in.extent(0), lanes, f);
  f.result(f.dims.all()) = {cast<int64_t>(keys.PositionOf(least, in.extent(0))),
                            keys.ValueOf(least)};
  return f;
}

// One pass, in which each lane notes the tree of its extreme, and then a search
// of the winning tree. The row must fill a tree; the last overlaps.
inline RowFuncs ArgLongRows(const SearchSource& in) {
  RowFuncs f;
  const Dims& d = f.dims;
  const int lanes = LanesOf(in.to);
  const int size = internal::kTreeVectors * lanes;
  const Unary element = Elements(in, d);
  const Expr length = in.extent(0);
  const auto start = [&](const Expr& tree) {
    return min(cast<int32_t>(tree) * size, length - size);
  };
  const auto improve = [&](const Expr& best, const Expr& tree) {
    return ImproveByTree(best, in, [&](int i) {
      return element(start(tree) + i * lanes + d.k);
    });
  };

  Func running = f.vectors.emplace_back("running");
  static_assert(internal::kExactSegmentVectors / internal::kTreeVectors <
                INT8_MAX);
  const Type type = Int(in.to.bits());
  const Expr others = (length - 1) / size;
  // The last tie is the first from the other end.
  const auto nth = [&](const Expr& i) {
    return select(in.last, others - i, i);
  };
  running(d.all()) = {cast(type, nth(0)), improve(Greatest(in.to), nth(0))};
  const RDom i(1, others, kTreeLoop);
  const Expr tree = nth(i);
  running(d.all()) =
      Track(Tuple(running(d.all())), tree, improve(running(d.all())[1], tree));

  const auto lane = [&](const Expr& k, int i) -> Expr {
    return running(k, d.s, d.x, d.y)[i];
  };
  const Keys keys(
      in, FoldLanes(
              Lesser, [&](const Expr& k) { return lane(k, 1); }, lanes, f));
  const auto least_of = [&](const Expr& key, const Expr& count) {
    Func all = f.vectors.emplace_back("keys");
    all(d.all()) = key;
    return keys.PositionOf(
        FoldLanes(
            Lesser,
            [&](const Expr& k) -> Expr { return all(k, d.s, d.x, d.y); }, lanes,
            f),
        count);
  };
  const Expr first = start(least_of(
      keys.Of(lane(d.k, 0), Flipped(lane(d.k, 1), in.flip)), others + 1));
  const Unary key = [&](const Expr& k) {
    return keys.Of(k, element(first + k));
  };
  const Expr position =
      first + least_of(Tree({Lesser, Expr()}, key, 0, lanes, d), size);
  f.result(d.all()) = {cast<int64_t>(position), element(position)};
  return f;
}

// At most 128 elements. Unless `serial`, whole passes follow the first few.
inline ColumnFuncs ArgColumns(const SearchSource& in, bool serial) {
  static_assert(internal::kColumnSegment - 1 <= INT8_MAX);
  ColumnFuncs f;
  const Dims& d = f.dims;
  const Unary element = Elements(in, d);
  // As wide as a value, so that one mask selects both.
  const Type type = Int(in.to.bits());
  const auto chain = [&](Func& best, const Expr& first, const Expr& count) {
    const auto improve = [&](const Expr& value, const Expr& k) {
      const Expr candidate = Flipped(element(first + k), in.flip);
      return Improve(value, candidate, IsNan(candidate));
    };
    const RDom k(1, count - 1, "along");
    best(d.all()) = {cast(type, 0), improve(Greatest(in.to), 0)};
    best(d.all()) =
        Track(Tuple(best(d.all())), k, improve(best(d.all())[1], k));
  };
  constexpr int kPass = internal::kColumnPass;
  const Expr length = in.extent(0);
  const Expr lead = serial ? length : (length - 1) % kPass + 1;
  chain(f.running, 0, lead);
  if (!serial) {
    chain(f.pass, lead + d.k * kPass, kPass);
    const RDom pass(0, (length - 1) / kPass, "passes");
    const Tuple found(f.pass(pass, d.s, d.x, d.y));
    f.total(d.all()) = f.running(d.all());
    const Tuple old(f.total(d.all()));
    f.total(d.all()) = Track(old, found[0] + cast(type, lead + pass * kPass),
                             Improve(old[1], found[1], IsNan(found[1])));
  }
  const Tuple best((serial ? f.running : f.total)(d.all()));
  f.result(d.all()) = {
      cast<int64_t>(Mirror(best[0], in.reversed) + cast(type, in.origin)),
      Flipped(best[1], in.flip)};
  return f;
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_REDUCE_ARG_ALGORITHMS_H_
