// Whether strides put two elements of a tensor at one address.
#ifndef AXIAL_OPS_PLAN_SELF_OVERLAP_H_
#define AXIAL_OPS_PLAN_SELF_OVERLAP_H_

#include <algorithm>
#include <cstdint>

#include "axial/ops/plan/nest.h"
#include "axial/ops/tensor.h"

namespace axial::internal {

// Looks for steps along the axes, not all 0, whose strides cancel. That is a
// knapsack problem, so the search has a budget. Strides that nest, as those of
// every slice and permutation do, use none of it.
class SelfOverlapSearch {
 public:
  // `spec` is checked and not empty.
  explicit SelfOverlapSearch(const TensorSpec& spec) {
    for (int axis = spec.rank() - 1; axis >= 0; --axis) {
      const int64_t extent = spec.shape()[axis];
      if (extent > 1) nest_.Add({extent, {spec.strides()[axis]}});
    }
    Offsets<1> unused = {};
    nest_.FollowMemory(0, unused);
    reach_[0] = 0;
    for (int i = 0; i < nest_.rank(); ++i) {
      reach_[i + 1] = reach_[i] + (nest_[i].extent - 1) * Stride(i);
    }
  }

  // True also if the budget runs out.
  bool MayOverlap() {
    for (int i = nest_.rank() - 1; i >= 0; --i) {
      if (Stride(i) == 0) return true;
      for (int64_t steps = 1;
           steps < nest_[i].extent && steps * Stride(i) <= reach_[i]; ++steps) {
        if (CanCover(steps * Stride(i), i)) return true;
      }
    }
    return false;
  }

 private:
  int64_t Stride(int i) const { return nest_[i].stride[0]; }

  // Whether the `count` innermost loops, run either way, can move `distance`.
  bool CanCover(int64_t distance, int count) {
    if (distance == 0 || --budget_ < 0) return true;
    if (count == 0) return false;
    const int i = count - 1;
    const int64_t most = nest_[i].extent - 1;
    const int64_t high = std::min(most, (distance + reach_[i]) / Stride(i));
    for (int64_t steps = std::max(-most, (distance - reach_[i]) / Stride(i));
         steps <= high; ++steps) {
      if (CanCover(distance - steps * Stride(i), i)) return true;
    }
    return false;
  }

  Nest<1> nest_;
  // How far the `i` innermost loops can move.
  int64_t reach_[kMaxLoops];
  int64_t budget_ = int64_t{1} << 22;
};

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_SELF_OVERLAP_H_
