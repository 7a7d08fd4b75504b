// Loop nests: the canonical form of an op's axes.
#ifndef AXIAL_OPS_PLAN_NEST_H_
#define AXIAL_OPS_PLAN_NEST_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "axial/ops/builtins.h"
#include "axial/ops/shape/shape.h"

namespace axial::internal {

// The places of an op's first input and first output in its Offsets. A family
// numbers any others.
inline constexpr int kInput = 0;
inline constexpr int kOutput = 1;

// A distance in bytes within each of N tensors.
template <int N>
struct Offsets {
  constexpr int64_t& operator[](int operand) { return bytes[operand]; }
  constexpr int64_t operator[](int operand) const { return bytes[operand]; }

  constexpr Offsets operator*(int64_t n) const {
    Offsets product = *this;
    AXIAL_UNROLL(8)
    for (int i = 0; i < N; ++i) product[i] *= n;
    return product;
  }
  constexpr Offsets& operator+=(const Offsets& other) {
    AXIAL_UNROLL(8)
    for (int i = 0; i < N; ++i) bytes[i] += other[i];
    return *this;
  }
  constexpr bool operator==(const Offsets& other) const {
    for (int i = 0; i < N; ++i) {
      if (bytes[i] != other[i]) return false;
    }
    return true;
  }

  int64_t bytes[N];
};

template <int N>
struct Loop {
  int64_t extent;
  Offsets<N> stride;

  // Visits the same elements backwards, and moves `origin` to the new first.
  constexpr void Reverse(Offsets<N>& origin) {
    origin += stride * (extent - 1);
    stride = stride * -1;
  }
};

// One more than a tensor's axes, for the two parts of a complex number.
inline constexpr int kMaxLoops = kMaxRank + 1;

// The loops that walk N tensors together, from the innermost outwards. None has
// extent 1, and none continues the one before in every tensor, so equal walks
// have equal nests whatever the tensors' ranks.
template <int N>
class Nest {
 public:
  int rank() const { return rank_; }
  // Past the last loop, a loop of extent 1.
  Loop<N> operator[](int i) const {
    return i < rank_ ? loops_[i] : Loop<N>{1, {}};
  }
  const Loop<N>* begin() const { return loops_; }
  const Loop<N>* end() const { return loops_ + rank_; }

  int64_t Count() const {
    int64_t count = 1;
    for (const Loop<N>& loop : *this) count *= loop.extent;
    return count;
  }

  // Where the innermost loop is after `position` steps.
  Offsets<N> OffsetOf(int64_t position) const {
    Offsets<N> offset = {};
    for (int i = 0; i + 1 < rank_; ++i) {
      offset += loops_[i].stride * (position % loops_[i].extent);
      position /= loops_[i].extent;
    }
    if (rank_ > 0) offset += loops_[rank_ - 1].stride * position;
    return offset;
  }

  // Adds an outer loop, or lengthens the last one if `loop` continues it.
  void Add(Loop<N> loop) {
    if (loop.extent == 1) return;
    if (rank_ > 0) {
      Loop<N>& inner = loops_[rank_ - 1];
      if (inner.stride * inner.extent == loop.stride) {
        inner.extent *= loop.extent;
        return;
      }
    }
    loops_[rank_++] = loop;
  }

  // Reorders the loops to walk `operand` in address order.
  void FollowMemory(int operand, Offsets<N>& origin) {
    const auto distance = [operand](const Loop<N>& loop) {
      // A broadcast goes outermost, where it breaks no run.
      return static_cast<uint64_t>(loop.stride[operand]) - 1;
    };
    for (int i = 0; i < rank_; ++i) {
      if (loops_[i].stride[operand] < 0) loops_[i].Reverse(origin);
      int place = i;
      while (place > 0 && distance(loops_[i]) < distance(loops_[place - 1])) {
        --place;
      }
      MoveInwards(i, place);
    }
    const int count = rank_;
    rank_ = 0;
    for (int i = 0; i < count; ++i) Add(loops_[i]);
  }

  // Cuts the innermost loop into one of `extent`, which divides it, and the
  // rest.
  void SplitInnermost(int64_t extent) {
    if (loops_[0].extent == extent) return;
    loops_[rank_++] = {loops_[0].extent / extent, loops_[0].stride * extent};
    loops_[0].extent = extent;
    MoveInwards(rank_ - 1, 1);
  }

  void MoveInwards(int from, int to) {
    for (; from > to; --from) std::swap(loops_[from], loops_[from - 1]);
  }

 private:
  int rank_ = 0;
  // Left uninitialised, since clearing it would double a small op's time.
  Loop<N> loops_[kMaxLoops];
};

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_NEST_H_
