#include "axial/runtime/copy/cast.h"

#include "axial/generators/copy/cast.h"
#include "axial/generators/copy/lossy_cast.h"
#include "axial/runtime/copy/convert.h"

namespace axial::internal {

Conversion FindCast(DType from, DType to) {
  if (const auto lossy = LossyCastKernel(from, to)) return {lossy};
  if (!IsFloat(from) || !IsInteger(to)) return FindConversion(from, to);
  constexpr DType kWide = DType::kFloat32;
  return {CastKernel(from, kWide), kWide, LossyCastKernel(kWide, to)};
}

}  // namespace axial::internal
