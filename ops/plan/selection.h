// What it takes to find the first k elements of one row, for TopK and Sample.
#ifndef AXIAL_OPS_PLAN_SELECTION_H_
#define AXIAL_OPS_PLAN_SELECTION_H_

#include <algorithm>
#include <cstdint>

#include "axial/ops/builtins.h"
#include "axial/ops/plan/kernel_dtypes.h"
#include "axial/ops/plan/order.h"
#include "axial/ops/plan/tiling.h"
#include "axial/ops/plan/workspace.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal {

constexpr int FractionBits(DType dtype) {
  if (SizeOf(dtype) == 2) return dtype == DType::kBFloat16 ? 7 : 10;
  return SizeOf(dtype) == 4 ? 23 : 52;
}

// How a dtype's elements become the keys of select_kernels.h.
struct Keying {
  Keying() = default;
  Keying(DType dtype, bool largest)
      : dtype(dtype == DType::kBool ? dtype : AsSigned(dtype)),
        flip(largest ? 0 : -1) {
    if (this->dtype != dtype) flip ^= lowest();
  }

  int size() const { return SizeOf(dtype); }
  // The elements in a logical vector.
  int lanes() const { return kVectorBytes >> TrailingZeros(size()); }
  int64_t highest() const { return static_cast<int64_t>(SignBit(dtype) - 1); }
  int64_t lowest() const { return ~highest(); }

  DType kernel_dtype() const {
    return dtype == DType::kBFloat16 ? DType::kFloat16 : dtype;
  }
  // For a float, before the flip.
  int64_t nan() const {
    return (highest() >> FractionBits(dtype) << FractionBits(dtype)) +
           IsFloat(dtype);
  }

  // An unsigned integer has its signed twin's.
  DType dtype;
  int64_t flip;
};

// An element that may be among the first k.
struct Candidate {
  int64_t key;
  int64_t index;
};

// The marks of so many elements make a word, and at most so many are made at
// once.
inline constexpr int64_t kWordMarks = 64;
inline constexpr int64_t kMostMarks = 16 << 10;
// No kernel takes more of a row than this.
inline constexpr int64_t kLongestStretch = 1 << 30;

// The bits of each of the three digits by which `count` candidates are sorted.
inline int DigitBits(int64_t count) {
  return std::min(BitWidth(count) / 2 + 2, 10);
}

// With this many candidates, all but the first k are dropped.
constexpr int64_t CrowdFor(int64_t k) { return 2 * k + kWordMarks; }
// A word of marks is taken whole.
constexpr int64_t CapacityFor(int64_t k, int64_t length) {
  return std::min(CrowdFor(k) + 2 * kWordMarks, length);
}

// The groups whose maxima bound the first k of `length` elements. About 1.2 k
// elements reach the k-th of 3 k maxima. A long row has at least 8 vectors of
// them, so that none is read back just after it is stored.
constexpr int64_t GroupsFor(int64_t k, int64_t length, int lanes) {
  const int64_t wanted =
      std::max(3 * k, std::min<int64_t>(8 * lanes, length / 16));
  return std::min(RoundUp(wanted, lanes),
                  RoundDown(std::min(length, kLongestStretch), lanes));
}

// The scratch that one worker's searches share, for any k up to `most`. Each
// search has CapacityFor candidates of its own besides.
struct SelectionSlots {
  void Reserve(int64_t most, int64_t length, int size,
               WorkspaceLayout& layout) {
    spare = layout.ReserveAllowance<Candidate>(CapacityFor(most, length));
    maxima = layout.ReserveAllowance<char>(
        GroupsFor(most, length, kVectorBytes / size) * size);
    buckets = layout.Reserve<int64_t>(3 << DigitBits(spare.count));
    marks = layout.Reserve<uint64_t>(
        CeilDiv(std::min(length, kMostMarks), kWordMarks));
  }

  Slot<Candidate> spare;
  Slot<char> maxima;
  Slot<int64_t> buckets;
  Slot<uint64_t> marks;
};

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_SELECTION_H_
