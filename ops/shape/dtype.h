// Element types.
#ifndef AXIAL_OPS_SHAPE_DTYPE_H_
#define AXIAL_OPS_SHAPE_DTYPE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <type_traits>

#include "axial/ops/status.h"

namespace axial {

enum class DType : uint8_t {
  kBool,  // One byte. Any but 0 is true, and an op computes only 0 or 1.
  kInt8,
  kInt16,
  kInt32,
  kInt64,
  kUInt8,
  kUInt16,
  kUInt32,
  kUInt64,
  kFloat16,
  kBFloat16,
  kFloat32,
  kFloat64,
  kComplex64,
  kComplex128,
  // Cast converts the float8 types. The other ops can only move them.
  kFloat8E4M3FN,
  kFloat8E4M3FNUZ,
  kFloat8E5M2,
  kFloat8E5M2FNUZ,
  kFloat8E8M0,
  // Several of these share a byte, so they serve in inference alone, and their
  // SizeOf is 0.
  kInt4,
  kUInt4,
  kInt2,
  kUInt2,
  kFloat4E2M1,
  kFloat6E2M3,
  kFloat6E3M2,
  // Values 32 to 47 are OpaqueDType(1) to OpaqueDType(16).
};

namespace internal {

enum class TypeClass : uint8_t {
  kInvalid,
  kBool,
  kSigned,
  kUnsigned,
  kFloat,
  kComplex,
  kFloat8,
  kSubByte,
  kOpaque
};

struct DTypeFacts {
  std::string_view name;
  TypeClass type_class;
  int size;
};

inline constexpr DTypeFacts kNumericTypes[] = {
    {"bool", TypeClass::kBool, 1},
    {"int8", TypeClass::kSigned, 1},
    {"int16", TypeClass::kSigned, 2},
    {"int32", TypeClass::kSigned, 4},
    {"int64", TypeClass::kSigned, 8},
    {"uint8", TypeClass::kUnsigned, 1},
    {"uint16", TypeClass::kUnsigned, 2},
    {"uint32", TypeClass::kUnsigned, 4},
    {"uint64", TypeClass::kUnsigned, 8},
    {"float16", TypeClass::kFloat, 2},
    {"bfloat16", TypeClass::kFloat, 2},
    {"float32", TypeClass::kFloat, 4},
    {"float64", TypeClass::kFloat, 8},
    {"complex64", TypeClass::kComplex, 8},
    {"complex128", TypeClass::kComplex, 16},
    {"float8_e4m3fn", TypeClass::kFloat8, 1},
    {"float8_e4m3fnuz", TypeClass::kFloat8, 1},
    {"float8_e5m2", TypeClass::kFloat8, 1},
    {"float8_e5m2fnuz", TypeClass::kFloat8, 1},
    {"float8_e8m0fnu", TypeClass::kFloat8, 1},
    {"int4", TypeClass::kSubByte, 0},
    {"uint4", TypeClass::kSubByte, 0},
    {"int2", TypeClass::kSubByte, 0},
    {"uint2", TypeClass::kSubByte, 0},
    {"float4_e2m1fn", TypeClass::kSubByte, 0},
    {"float6_e2m3fn", TypeClass::kSubByte, 0},
    {"float6_e3m2fn", TypeClass::kSubByte, 0},
};
inline constexpr int kOpaqueBase = 31;
inline constexpr int kMaxElementSize = 16;

constexpr DTypeFacts FactsOf(DType dtype) {
  const int value = static_cast<int>(dtype);
  if (value < static_cast<int>(std::size(kNumericTypes))) {
    return kNumericTypes[value];
  }
  if (value > kOpaqueBase && value <= kOpaqueBase + kMaxElementSize) {
    return {"opaque", TypeClass::kOpaque, value - kOpaqueBase};
  }
  return {"invalid", TypeClass::kInvalid, 0};
}

inline constexpr auto kSizes = [] {
  std::array<uint8_t, 256> sizes = {};
  for (int i = 0; i < 256; ++i)
    sizes[i] = static_cast<uint8_t>(FactsOf(static_cast<DType>(i)).size);
  return sizes;
}();

constexpr TypeClass ClassOf(DType dtype) { return FactsOf(dtype).type_class; }
// These compare ranges of DType, since every call of an op asks them often.
constexpr bool IsFloat(DType t) {
  return t >= DType::kFloat16 && t <= DType::kFloat64;
}
constexpr bool IsComplex(DType t) {
  return t == DType::kComplex64 || t == DType::kComplex128;
}
constexpr bool IsFloat8(DType t) {
  return t >= DType::kFloat8E4M3FN && t <= DType::kFloat8E8M0;
}
constexpr bool IsSubByte(DType t) { return ClassOf(t) == TypeClass::kSubByte; }
constexpr bool IsSigned(DType t) {
  return t >= DType::kInt8 && t <= DType::kInt64;
}
constexpr bool IsInteger(DType t) {
  return t >= DType::kInt8 && t <= DType::kUInt64;
}
// bool, an integer or a float of at least 16 bits.
constexpr bool IsReal(DType t) { return t <= DType::kFloat64; }

// `size` is 1, 2, 4 or 8.
constexpr DType IntegerType(int size, bool is_signed) {
  const DType first = is_signed ? DType::kInt8 : DType::kUInt8;
  return static_cast<DType>(static_cast<int>(first) +
                            (size == 8 ? 3 : size / 2));
}

// The type of a complex number's parts; any other type is its own.
constexpr DType PartType(DType t) {
  if (!IsComplex(t)) return t;
  return t == DType::kComplex64 ? DType::kFloat32 : DType::kFloat64;
}

}  // namespace internal

// A type of 1 to 16 bytes, such as a packed pair, that Transpose and the shape
// ops move without reading. Ops refuse the result for any other size.
constexpr DType OpaqueDType(int size) {
  const bool valid = size >= 1 && size <= internal::kMaxElementSize;
  return static_cast<DType>(internal::kOpaqueBase + (valid ? size : 0));
}

// In bytes; 0 if `dtype` is narrower than a byte, or is not a valid value.
constexpr int SizeOf(DType dtype) {
  return internal::kSizes[static_cast<size_t>(dtype)];
}

// NumPy's or ml_dtypes' name, such as "float32"; "opaque" for every opaque
// type.
constexpr std::string_view DTypeName(DType dtype) {
  return internal::FactsOf(dtype).name;
}

// The dtype of a built-in arithmetic type.
template <typename T>
constexpr DType DTypeOf() {
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8,
                "Pass a DType for float16, bfloat16, complex and opaque types");
  if constexpr (std::is_same_v<std::remove_cv_t<T>, bool>) {
    return DType::kBool;
  } else if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? DType::kFloat32 : DType::kFloat64;
  } else {
    return internal::IntegerType(sizeof(T), std::is_signed_v<T>);
  }
}

constexpr void AppendTo(internal::Message& message, DType dtype) {
  message.Append(DTypeName(dtype));
  if (internal::ClassOf(dtype) == internal::TypeClass::kOpaque) {
    message.Append(SizeOf(dtype) * 8);
  }
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_DTYPE_H_
