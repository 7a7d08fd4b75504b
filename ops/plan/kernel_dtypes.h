// How few kernels serve many dtypes.
#ifndef AXIAL_OPS_PLAN_KERNEL_DTYPES_H_
#define AXIAL_OPS_PLAN_KERNEL_DTYPES_H_

#include <cstdint>

#include "axial/ops/shape/dtype.h"

namespace axial::internal {

// Half-precision floats accumulate in float32, and small integers in int32.
constexpr DType Widened(DType dtype) {
  if (SizeOf(dtype) >= 4) return dtype;
  return IsFloat(dtype) ? DType::kFloat32 : DType::kInt32;
}

// Integer kernels come in one signedness.
constexpr DType AsUnsigned(DType dtype) {
  return IsFloat(dtype) ? dtype : IntegerType(SizeOf(dtype), false);
}
constexpr DType AsSigned(DType dtype) {
  return IsFloat(dtype) ? dtype : IntegerType(SizeOf(dtype), true);
}

// Whether casting leaves the bits as they are. A bool's become 0 or 1.
constexpr bool KeepsBits(DType from, DType to) {
  if (from == to) return from != DType::kBool;
  return IsInteger(from) && IsInteger(to) && SizeOf(from) == SizeOf(to);
}

constexpr uint64_t SignBit(DType dtype) {
  return uint64_t{1} << (8 * SizeOf(dtype) - 1);
}

// The extremum kernels find the least float or signed integer. Flipping these
// bits makes that the wanted extreme of `dtype`.
constexpr uint64_t FlipFor(DType dtype, bool minimum) {
  if (IsFloat(dtype)) return minimum ? 0 : SignBit(dtype);
  return (IsSigned(dtype) ? 0 : SignBit(dtype)) ^ (minimum ? 0 : ~uint64_t{0});
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_KERNEL_DTYPES_H_
