// Reads an element of a constant, without a kernel.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_NUMBERS_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_NUMBERS_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>

#include "axial/ops/dialects/node.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects {

// Model files do not align their constants.
template <typename T>
double LoadAsDouble(const char* address) {
  T value;
  std::memcpy(&value, address, sizeof(value));
  return static_cast<double>(value);
}

inline double HalfAsDouble(int bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  double size = std::ldexp(fraction + (exponent > 0 ? 1024 : 0),
                           std::max(exponent, 1) - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return bits >> 15 != 0 ? -size : size;
}

// The element `offset` elements after the first. Nothing without data, or for a
// dtype that opset 7 cannot carry in a float64.
inline std::optional<double> NumberIn(const Operand& tensor,
                                      int64_t offset = 0) {
  if (tensor.data == nullptr) return std::nullopt;
  const char* const address = static_cast<const char*>(tensor.data) +
                              offset * SizeOf(tensor.type.dtype);
  switch (tensor.type.dtype) {
    case DType::kBool:
      return *address != 0 ? 1 : 0;
    case DType::kInt8:
      return LoadAsDouble<int8_t>(address);
    case DType::kUInt8:
      return LoadAsDouble<uint8_t>(address);
    case DType::kInt16:
      return LoadAsDouble<int16_t>(address);
    case DType::kUInt16:
      return LoadAsDouble<uint16_t>(address);
    case DType::kInt32:
      return LoadAsDouble<int32_t>(address);
    case DType::kUInt32:
      return LoadAsDouble<uint32_t>(address);
    case DType::kFloat16:
      return HalfAsDouble(static_cast<int>(LoadAsDouble<uint16_t>(address)));
    case DType::kFloat32:
      return LoadAsDouble<float>(address);
    case DType::kFloat64:
      return LoadAsDouble<double>(address);
    default:
      return std::nullopt;
  }
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_NUMBERS_H_
