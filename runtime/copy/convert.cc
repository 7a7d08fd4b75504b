#include "axial/runtime/copy/convert.h"

#include <cmath>

#include "axial/generators/copy/cast.h"
#include "axial/generators/copy/nonzero.h"
#include "axial/ops/plan/kernel_dtypes.h"
#include "axial/runtime/copy/copy.h"

namespace axial::internal {
namespace {

Conversion Truth(DType from) {
  Conversion cast = {
      NonzeroKernel(IntegerType(SizeOf(from), false), DType::kUInt8)};
  cast.arguments.ignored = IsFloat(from) ? SignBit(from) : 0;
  return cast;
}

// An infinity gives the end of the range.
uint64_t IntegerBits(double value, DType dtype) {
  if (std::isfinite(value)) return static_cast<int64_t>(value);
  const uint64_t lowest = IsSigned(dtype) ? SignBit(dtype) : 0;
  return value < 0 ? lowest : ~lowest;
}

}  // namespace

Conversion FindConversion(DType from, DType to) {
  if (KeepsBits(from, to)) return {};
  if (to == DType::kBool || (from == DType::kBool && SizeOf(to) == 1))
    return Truth(from);
  if (!IsFloat(from) && !IsFloat(to)) {
    // Only widening depends on a sign, and only on the input's.
    if (SizeOf(to) < SizeOf(from)) from = AsUnsigned(from);
    to = AsUnsigned(to);
  }
  if (const auto direct = CastKernel(from, to)) return {direct};
  // The first step is exact, so that there is still one rounding.
  const DType between = !IsFloat(to)        ? DType::kUInt32
                        : SizeOf(from) <= 2 ? DType::kFloat32
                                            : DType::kFloat64;
  return {CastKernel(from, between), between, CastKernel(between, to)};
}

void Convert(const Block& from, const Block& to) {
  if (KeepsBits(from.dtype, to.dtype)) return Copy(from, to);
  Apply(FindConversion(from.dtype, to.dtype), from, to);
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
