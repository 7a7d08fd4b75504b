#include "axial/runtime/copy/convert.h"

#include <cmath>

#include "axial/generators/kernels/cast_dense.h"
#include "axial/generators/kernels/nonzero_dense.h"
#include "axial/runtime/copy/conversion.h"
#include "axial/runtime/copy/copy.h"

namespace axial::internal {
namespace {

Conversion FindCast(DType from, DType to) {
  Conversion cast;
  if (KeepsBits(from, to)) return cast;
  if (to == DType::kBool) {
    cast.first = NonzeroDense(IntegerType(SizeOf(from), false), DType::kUInt8);
    cast.scalars.flip = IsFloat(from) ? SignBit(from) : 0;
    return cast;
  }
  if (from == DType::kBool) from = DType::kUInt8;
  if (!IsFloat(from) && !IsFloat(to)) {
    // Only widening depends on a sign, and only on the input's.
    if (SizeOf(to) < SizeOf(from)) from = AsUnsigned(from);
    to = AsUnsigned(to);
  }
  cast.first = CastDense(from, to);
  if (cast.first != nullptr) return cast;
  // The first step is exact, so that there is still one rounding.
  cast.between = SizeOf(from) <= 2 ? DType::kFloat32 : DType::kFloat64;
  cast.first = CastDense(from, cast.between);
  cast.second = CastDense(cast.between, to);
  return cast;
}

// An infinity gives the end of the range.
uint64_t IntegerBits(double value, DType dtype) {
  if (std::isfinite(value)) return static_cast<int64_t>(value);
  const uint64_t lowest = IsSigned(dtype) ? SignBit(dtype) : 0;
  return value < 0 ? lowest : ~lowest;
}

}  // namespace

void Convert(const Block& from, const Block& to) {
  if (from.dtype == to.dtype) return Copy(from, to);
  Apply(FindCast(from.dtype, to.dtype), from, to);
}

void Fill(double value, const Block& to) {
  uint64_t element = 0;
  constexpr Quad kOne = {1, 1, 1, 1};
  if (IsInteger(to.dtype)) {
    element = IntegerBits(value, to.dtype);
  } else {
    Convert({&value, DType::kFloat64, kOne}, {&element, to.dtype, kOne});
  }
  Copy({&element, to.dtype, to.extents, {}}, to);
}

}  // namespace axial::internal
