// How each kind of reduction is made from the kernels of generators/reduce.
#ifndef AXIAL_OPS_PLAN_REDUCE_RECIPES_H_
#define AXIAL_OPS_PLAN_REDUCE_RECIPES_H_

#include <cstdint>
#include <limits>

#include "axial/ops/plan/lines.h"
#include "axial/ops/plan/segments.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/reduce.h"

namespace axial::internal {

// What follows the first fold of a tile.
enum class Finishing : uint8_t {
  kNone,
  // A product that left the range is redone in a serial loop's order.
  kRepairProduct,
  kDivide,
  // For integer sums that a float64 cannot hold.
  kDivideExactly,
  kRoot,
  kLog,
  // A second fold, of exponentials less the maximum, and then its log.
  kLogSumExp,
};

struct ReduceRecipe {
  // The kind whose kernels make the first fold.
  ReduceKind fold;
  Finishing finishing;
  // The result for no elements.
  double of_nothing;
};

inline ReduceRecipe RecipeFor(ReduceKind kind, DType input, DType output) {
  using K = ReduceKind;
  using F = Finishing;
  const double lowest = ExtremeOfNothing(output, /*minimum=*/false);
  switch (kind) {
    case K::kMean:
      return {K::kSum, F::kDivide, std::numeric_limits<double>::quiet_NaN()};
    case K::kProd:
      return {kind, IsFloat(output) ? F::kRepairProduct : F::kNone, 1};
    case K::kMax:
    case K::kAny:
      return {K::kMin, F::kNone, lowest};
    case K::kMin:
    case K::kAll:
      return {K::kMin, F::kNone, ExtremeOfNothing(output, /*minimum=*/true)};
    case K::kL1:
      return {IsFloat(input) || IsSigned(input) ? kind : K::kSum, F::kNone, 0};
    case K::kL2:
      return {K::kSumSquare, F::kRoot, 0};
    case K::kLogSum:
      return {K::kSum, F::kLog, lowest};
    case K::kLogSumExp:
      return {K::kMin, F::kLogSumExp, lowest};
    default:
      return {kind, F::kNone, 0};
  }
}

// What generators/reduce/BUILD lists for `fold`. The sweep runs into any kernel
// that this claims in vain, and the coverage test any that it leaves out.
constexpr KernelChoice KernelsOf(ReduceKind fold, DType input, DType key) {
  switch (fold) {
    case ReduceKind::kSum:
      return {key == DType::kFloat32 && IsFloat(input) && SizeOf(input) == 2,
              true, true};
    case ReduceKind::kL1:
      return {false, true, false};
    case ReduceKind::kSumSquare:
      return {false, true, IsFloat(key)};
    case ReduceKind::kMin:
      return {false, true, SizeOf(key) >= 4};
    default:
      return {false, false, false};
  }
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_REDUCE_RECIPES_H_
