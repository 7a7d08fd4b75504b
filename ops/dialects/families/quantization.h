// The integers of a quantised tensor.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_QUANTIZATION_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_QUANTIZATION_H_

#include <cstdint>

#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects {

// The range of an integer type of at most 4 bytes.
constexpr int64_t Lowest(DType dtype) {
  return IsSigned(dtype) ? -(int64_t{1} << (8 * SizeOf(dtype) - 1)) : 0;
}
constexpr int64_t Highest(DType dtype) {
  return Lowest(dtype) + (int64_t{1} << (8 * SizeOf(dtype))) - 1;
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_QUANTIZATION_H_
