// Loop nests: the canonical form of an op's axes.
#ifndef AXIAL_OPS_PLAN_NEST_H_
#define AXIAL_OPS_PLAN_NEST_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "axial/ops/shape/shape.h"

namespace axial::internal {

// A distance in bytes within each of an op's tensors.
struct Offsets {
  int64_t input;
  int64_t output;
  int64_t indices;

  constexpr Offsets operator*(int64_t n) const {
    return {input * n, output * n, indices * n};
  }
  constexpr Offsets& operator+=(const Offsets& other) {
    input += other.input;
    output += other.output;
    indices += other.indices;
    return *this;
  }
  constexpr bool operator==(const Offsets& other) const {
    return input == other.input && output == other.output &&
           indices == other.indices;
  }
};

// Picks one tensor's member of Offsets.
using Operand = int64_t Offsets::*;

struct Loop {
  int64_t extent;
  Offsets stride;

  // Visits the same elements backwards, and moves `origin` to the new first.
  constexpr void Reverse(Offsets& origin) {
    origin += stride * (extent - 1);
    stride = stride * -1;
  }
};

// Loops from the innermost outwards, none of extent 1.
class Nest {
 public:
  // One more than a tensor's axes, for the two parts of a complex number.
  static constexpr int kCapacity = kMaxRank + 1;

  int rank() const { return rank_; }
  // Past the last loop, a loop of extent 1.
  Loop operator[](int i) const { return i < rank_ ? loops_[i] : Loop{1, {}}; }
  const Loop* begin() const { return loops_; }
  const Loop* end() const { return loops_ + rank_; }

  int64_t Count() const {
    int64_t count = 1;
    for (const Loop& loop : *this) count *= loop.extent;
    return count;
  }

  // Where the innermost loop is after `position` steps.
  Offsets OffsetOf(int64_t position) const {
    Offsets offset = {};
    for (int i = 0; i + 1 < rank_; ++i) {
      offset += loops_[i].stride * (position % loops_[i].extent);
      position /= loops_[i].extent;
    }
    if (rank_ > 0) offset += loops_[rank_ - 1].stride * position;
    return offset;
  }

  // Adds an outer loop, or lengthens the last one if `loop` continues it.
  void Add(Loop loop) {
    if (loop.extent == 1) return;
    if (rank_ > 0) {
      Loop& inner = loops_[rank_ - 1];
      if (inner.stride * inner.extent == loop.stride) {
        inner.extent *= loop.extent;
        return;
      }
    }
    loops_[rank_++] = loop;
  }

  // Reorders the loops to walk `operand` in address order.
  void FollowMemory(Operand operand, Offsets& origin) {
    const auto distance = [operand](const Loop& loop) {
      // A broadcast goes outermost, where it breaks no run.
      return static_cast<uint64_t>(loop.stride.*operand) - 1;
    };
    for (int i = 0; i < rank_; ++i) {
      if (loops_[i].stride.*operand < 0) loops_[i].Reverse(origin);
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
  Loop loops_[kCapacity];
};

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_NEST_H_
