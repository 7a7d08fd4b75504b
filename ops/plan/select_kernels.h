// What the plans and the kernels of TopK agree on.
//
// The kernels compare keys. An element's key is a signed integer of its width,
// greater for an element that comes earlier in the result, and equal for a tie:
// an integer's own bits, a bool's 0 or 1, or a float's magnitude with its sign
// applied, where every NaN's is `nan`, one above infinity's. Then `flip` is
// xored in.
#ifndef AXIAL_OPS_PLAN_SELECT_KERNELS_H_
#define AXIAL_OPS_PLAN_SELECT_KERNELS_H_

#include <cstdint>
#include <tuple>

#include "axial/ops/plan/kernel_arguments.h"

namespace axial::internal {

// The passes over a row. Each takes whole logical vectors.
enum class RowPass : uint8_t {
  // The greatest key in each column of (groups, rows), and in the result.
  kGroupMaxima,
  // Of some keys, the three numbers of a Split.
  kSplit,
  // A bit for each element, set if its key is at least `bound`.
  kMark
};

// How keys lie about a bound. A side that has none gives the far end of the
// keys' range.
struct Split {
  int64_t reaching;
  int64_t least_reaching;
  int64_t greatest_below;
};

template <template <typename> class Held>
struct RowPassArgumentsOf {
  static constexpr int kLineDim = 0;
  auto all() { return std::tie(flip, nan, bound, fresh); }

  // These three are sign-extended.
  Held<int64_t> flip{};
  Held<int64_t> nan{};
  Held<int64_t> bound{};
  // Whether the maxima start afresh, and not from what the result holds.
  Held<bool> fresh{};
};
using RowPassArguments = RowPassArgumentsOf<Value>;

// A podium holds the first few places of a line in order, as keys and
// positions of at least 32 bits. The kernel gives each of at least kPodiumLines
// lines a lane, and inserts their elements from the last to the first.
enum class PodiumForm : uint8_t { kLow, kHigh };

constexpr int PlacesOf(PodiumForm form) {
  return form == PodiumForm::kLow ? 4 : 8;
}
inline constexpr int64_t kPodiumLines = 16;

// Its inputs are the elements, the podiums so far as (place, key or position,
// line), and the last place of the podiums that came before these.
template <template <typename> class Held>
struct PodiumArgumentsOf {
  static constexpr int kLineDim = 0;
  auto all() { return std::tie(flip, nan, read_ahead, origin, fresh, follows); }

  Held<int64_t> flip{};
  Held<int64_t> nan{};
  // How many bytes past each element to prefetch.
  Held<int64_t> read_ahead{};
  // The position of the first element.
  Held<int32_t> origin{};
  // Whether the podiums start empty.
  Held<bool> fresh{};
  // Whether others came before, so that only what follows those is inserted.
  Held<bool> follows{};
};
using PodiumArguments = PodiumArgumentsOf<Value>;

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_SELECT_KERNELS_H_
