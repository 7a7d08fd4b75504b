#include "axial/runtime/copy/execute_cast.h"

#include <cstdint>

#include "axial/generators/copy/float8_cast.h"
#include "axial/ops/plan/kernel_dtypes.h"
#include "axial/runtime/copy/boxes.h"
#include "axial/runtime/copy/cast.h"
#include "axial/runtime/copy/execute_copy.h"

namespace axial::internal {
namespace {

// Goes by way of float32, which holds every float8 exactly. A wider input is
// rounded to odd on the way, so that the result is as if rounded once.
Conversion FindFloat8Cast(DType from, DType to) {
  constexpr DType kWide = DType::kFloat32;
  if (from == kWide || to == kWide) return {Float8CastKernel(from, to)};
  const auto step = [](DType source, DType target) {
    const auto special = Float8CastKernel(source, target);
    return special ? Conversion{special} : FindCast(source, target);
  };
  const Conversion second = step(kWide, to);
  return {step(from, kWide).first, kWide, second.first, second.arguments};
}

Conversion FindAnyCast(const CopyPlan& plan) {
  if (!IsFloat8(plan.input) && !IsFloat8(plan.output))
    return FindCast(plan.input, plan.output);
  Conversion cast = FindFloat8Cast(plan.input, plan.output);
  // In the order of ExponentRounding.
  constexpr int32_t kCarries[] = {(1 << 23) - 1, 0, 1 << 22};
  cast.arguments.saturate = plan.cast.saturate;
  cast.arguments.carry = kCarries[static_cast<int>(plan.cast.rounding)];
  return cast;
}

}  // namespace

void ExecuteCast(const CopyPlan& plan, const Addresses& at,
                 const Workers& workers) {
  const Conversion cast =
      KeepsBits(plan.input, plan.output) ? Conversion() : FindAnyCast(plan);
  if (plan.how != CopyStrategy::kCast) {
    return CastBoxes(
        plan.tiles, cast, plan.how == CopyStrategy::kFetchedCastBoxes,
        {at.input(), plan.input}, {at.output(), plan.output}, workers);
  }
  ForEachCopyTile(plan, at, workers, [&](const Block& from, const Block& to) {
    Apply(cast, from, to);
  });
}

}  // namespace axial::internal
