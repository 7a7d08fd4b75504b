// The keys of ops/plan/select_kernels.h, for one element at a time.
#ifndef AXIAL_RUNTIME_SELECT_KEYS_H_
#define AXIAL_RUNTIME_SELECT_KEYS_H_

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>

#include "axial/ops/builtins.h"
#include "axial/ops/plan/selection.h"
#include "axial/ops/shape/dtype.h"
#include "axial/runtime/load.h"

namespace axial::internal {

// Each has the type `Bits` of an element, and gives its key before the flip.
template <typename Int>
struct IntegerKeys {
  using Bits = Int;
  static int64_t Of(Bits bits) { return bits; }
};

struct BoolKeys {
  using Bits = int8_t;
  static int64_t Of(Bits bits) { return bits != 0; }
};

template <typename Int, DType kDType>
struct FloatKeys {
  using Bits = Int;
  static constexpr int64_t kMagnitude = std::numeric_limits<Int>::max();
  static constexpr int64_t kInfinity = kMagnitude >>
                                       FractionBits(kDType)
                                           << FractionBits(kDType);

  static int64_t Of(Bits bits) {
    const int64_t magnitude = bits & kMagnitude;
    if (AXIAL_UNLIKELY(magnitude > kInfinity)) return kInfinity + 1;
    const int64_t sign = int64_t{bits} >> 63;
    return (magnitude ^ sign) - sign;
  }
};

// Returns `visit(keys)` for a Keying's dtype.
template <typename Visit>
auto WithKeys(DType dtype, const Visit& visit) {
  switch (dtype) {
    case DType::kBool:
      return visit(BoolKeys());
    case DType::kInt8:
      return visit(IntegerKeys<int8_t>());
    case DType::kInt16:
      return visit(IntegerKeys<int16_t>());
    case DType::kInt32:
      return visit(IntegerKeys<int32_t>());
    case DType::kFloat16:
      return visit(FloatKeys<int16_t, DType::kFloat16>());
    case DType::kBFloat16:
      return visit(FloatKeys<int16_t, DType::kBFloat16>());
    case DType::kFloat32:
      return visit(FloatKeys<int32_t, DType::kFloat32>());
    case DType::kFloat64:
      return visit(FloatKeys<int64_t, DType::kFloat64>());
    default:
      return visit(IntegerKeys<int64_t>());
  }
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SELECT_KEYS_H_
