// The algorithms of the indexing ops.
#ifndef AXIAL_GENERATORS_INDEX_ALGORITHMS_H_
#define AXIAL_GENERATORS_INDEX_ALGORITHMS_H_

#include <vector>

#include "axial/generators/source.h"
#include "axial/ops/plan/copy_kernels.h"
#include "axial/ops/plan/index_kernels.h"

namespace axial::generators {

using MoveSource = SourceWith<internal::MoveArgumentsOf>;
using RowSource = SourceWith<internal::CopyArgumentsOf>;
using GatherSource = SourceWith<internal::GatherArgumentsOf>;
using IndexSource = SourceWith<internal::IndexArgumentsOf>;

inline Func MoveElements(const ImageParam& input, const Dims& d) {
  Func result("result");
  result(d.all()) = input(d.all());
  return result;
}

// Channel k of pixel s comes from plane k.
inline Func Interleave(const std::vector<ImageParam>& planes, const Dims& d) {
  std::vector<Expr> channels;
  channels.reserve(planes.size());
  for (const ImageParam& plane : planes)
    channels.push_back(plane(0, d.s, d.x, d.y));
  Func result("result");
  result(d.all()) = mux(d.k, channels);
  return result;
}

struct MirrorFuncs {
  Func pixels{"pixels"}, result{"result"};
};

// Reverses the pixels along s, or else the channels k of each.
inline MirrorFuncs Mirror(const Source& in, bool pixels, const Dims& d) {
  MirrorFuncs f;
  f.pixels(d.all()) = in.input(d.all());
  f.result(d.all()) =
      pixels ? f.pixels(d.k, in.extent(1) - 1 - d.s, d.x, d.y)
             : f.pixels(internal::kMirroredChannels - 1 - d.k, d.s, d.x, d.y);
  return f;
}

// Where each index points: a number in [0, length), whatever the index is.
inline Func Positions(const ImageParam& indices, const Expr& axis_length,
                      const Dims& d) {
  const Expr length = cast<uint32_t>(axis_length);
  const Expr index = cast<uint32_t>(indices(d.all()));
  // As unsigned numbers, a negative index is larger than its sum with `length`.
  Func positions("positions");
  positions(d.all()) =
      cast<int32_t>(min(min(index, index + length), length - 1));
  return positions;
}

// Item (s, x), whose parts run along k, is taken from its position along the
// input's last dimension. `positions` is Positions, or a buffer that it wrote.
template <typename Places>
Func GatherItems(const Source& in, const Places& positions, const Dims& d) {
  const Expr position =
      unsafe_promise_clamped(positions(0, d.s, d.x, 0), 0, in.extent(3) - 1);
  Func result("result");
  result(d.all()) = in.input(d.k, d.s, d.x, position);
  return result;
}

struct StackFuncs {
  Func stack{"stack"}, result{"result"};
};

// The same for a few rows along k, whose items share their positions.
inline StackFuncs GatherFromStacks(const Source& in,
                                   const ImageParam& positions, const Dims& d) {
  StackFuncs f;
  f.stack(d.k, d.s, d.x) = in.input(d.k, 0, d.x, d.s);
  f.result(d.all()) = f.stack(
      d.k, unsafe_promise_clamped(positions(0, d.s, 0, 0), 0, in.extent(3) - 1),
      d.x);
  return f;
}

struct CheckFuncs {
  Func signs{"signs"}, result{"result"};
};

// Some result has its top bit set if an index along dimension 0 is outside
// [-length, length). It goes backwards, and so leaves the first of them in the
// caches for the gather. The last vector overlaps the one before.
inline CheckFuncs CheckRange(const IndexSource& in, const Dims& d) {
  constexpr int kLanes = internal::kCheckedLanes;
  const RDom step(0, (in.extent(0) + kLanes - 1) / kLanes, "step");
  const Expr first = max(in.extent(0) - (step + 1) * kLanes, 0);
  const Expr index =
      cast<uint64_t>(cast<int64_t>(in.input(first + d.k, 0, 0, 0)));
  const Expr length = cast<uint64_t>(in.length);
  CheckFuncs f;
  f.signs(d.k) = cast<uint64_t>(0);
  f.signs(d.k) = f.signs(d.k) | (index + length) | (length - 1 - index);
  f.result(d.all()) = f.signs(d.k);
  return f;
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_INDEX_ALGORITHMS_H_
