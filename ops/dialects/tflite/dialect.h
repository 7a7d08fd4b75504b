// What TFLite's builtin operators share. Each also has ONE's name for it.
#ifndef AXIAL_OPS_DIALECTS_TFLITE_DIALECT_H_
#define AXIAL_OPS_DIALECTS_TFLITE_DIALECT_H_

#include <cfloat>
#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "absl/strings/substitute.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/dtype_codes.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/families/quantization.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/names.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/tensor_type.h"

namespace axial::internal::dialects::tflite {

inline constexpr Dialect kDialect = {"tflite", "in_data_type inDataType"};

// The schema's TensorType.
inline constexpr DTypeCodes kTypes = CodesOf({
    {DType::kFloat32, 0},       {DType::kFloat16, 1},     {DType::kInt32, 2},
    {DType::kUInt8, 3},         {DType::kInt64, 4},       {DType::kBool, 6},
    {DType::kInt16, 7},         {DType::kComplex64, 8},   {DType::kInt8, 9},
    {DType::kFloat64, 10},      {DType::kComplex128, 11}, {DType::kUInt64, 12},
    {DType::kUInt32, 15},       {DType::kUInt16, 16},     {DType::kInt4, 17},
    {DType::kBFloat16, 18},     {DType::kInt2, 19},       {DType::kUInt4, 20},
    {DType::kFloat8E4M3FN, 21}, {DType::kFloat8E5M2, 22},
});

// `prefix` starts the names of the two arguments in errors.
inline Quantization CheckedQuantization(NodeReader& reader, DType dtype,
                                        absl::string_view prefix, double scale,
                                        int64_t zero_point) {
  if (dtype != DType::kInt8 && dtype != DType::kUInt8 &&
      dtype != DType::kInt16) {
    reader.Fail(absl::Substitute(
        "input dtype is $0, but must be int8, uint8 or int16 if quantised",
        Text(dtype)));
  } else if (!(scale >= FLT_TRUE_MIN && scale <= FLT_MAX)) {
    reader.Fail(absl::Substitute(
        "$0scale is $1, but must be a positive, finite float32", prefix,
        scale));
  } else if (zero_point < Lowest(dtype) || zero_point > Highest(dtype)) {
    reader.Fail(absl::Substitute(
        "$0zero_point is $1, but must be in [$2, $3] for $4", prefix,
        zero_point, Lowest(dtype), Highest(dtype), Text(dtype)));
  } else {
    return {static_cast<float>(scale), static_cast<int32_t>(zero_point)};
  }
  return {};
}

inline constexpr Names kInput = "input x";

inline void AllowQuantized(NodeReader& reader, const Operand* input) {
  if (const std::optional<Quantization>& given = input->type.quantization) {
    CheckedQuantization(reader, input->type.dtype, "input ", given->scale,
                        given->zero_point);
    reader.AcceptQuantized(input);
  }
}

// The data slot of an op that takes a quantised tensor too.
inline const Operand* ReadMaybeQuantized(NodeReader& reader,
                                         Names slot = kInput) {
  const Operand* const input = reader.Data(slot);
  AllowQuantized(reader, input);
  return input;
}

inline IntList ReadAxis(NodeReader& reader, std::optional<DType> dtype) {
  return reader.Single(
      reader.Required("axis", reader.Tensor("axis", {dtype, 0, kMaxRank})));
}

}  // namespace axial::internal::dialects::tflite

#endif  // AXIAL_OPS_DIALECTS_TFLITE_DIALECT_H_
