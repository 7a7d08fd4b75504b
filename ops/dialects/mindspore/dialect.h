// What the ops of MindSpore Lite, whose kernels are nnacl, share. Each also has
// MindSpore's name for it.
#ifndef AXIAL_OPS_DIALECTS_MINDSPORE_DIALECT_H_
#define AXIAL_OPS_DIALECTS_MINDSPORE_DIALECT_H_

#include <optional>

#include "absl/strings/str_cat.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/dtype_codes.h"
#include "axial/ops/dialects/families/move.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/names.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects::mindspore {

inline void ReadInferFlag(NodeReader& reader) {
  if (!reader.Flag("infer_flag", true)) reader.DeferShapes();
}

inline constexpr Dialect kDialect = {
    "mindspore",
    "input_names output_names primitive_target format axisType srcT "
    "IsFeatureMapOutput IsFeatureMapInputList name",
    ReadInferFlag};

// TypeId. The complex types' numbers change between releases.
inline constexpr DTypeCodes kTypes = CodesOf({
    {DType::kBool, 30},
    {DType::kInt8, 32},
    {DType::kInt16, 33},
    {DType::kInt32, 34},
    {DType::kInt64, 35},
    {DType::kUInt8, 37},
    {DType::kUInt16, 38},
    {DType::kUInt32, 39},
    {DType::kUInt64, 40},
    {DType::kFloat16, 42},
    {DType::kFloat32, 43},
    {DType::kFloat64, 44},
    {DType::kBFloat16, 45},
});

inline constexpr Names kInput = "x input input_x";

// Every op copies its input's layout.
inline Move ReadMove(NodeReader& reader) {
  return {reader.Data(kInput), /*copies_layout=*/true};
}

// The second input, or the attribute that older releases have in its place.
inline IntList ReadInts(NodeReader& reader, Names names, int min_rank = 0) {
  const IntList tensor = reader.Tensor(names, {std::nullopt, min_rank, 1});
  const IntList attribute = reader.List(names, NodeReader::kListOrInt);
  return tensor.name.empty() ? attribute : tensor;
}

// A constant input that holds the number, or the attribute.
inline std::optional<DType> ReadType(NodeReader& reader, Names slot,
                                     Names attribute) {
  const IntList input = reader.Tensor(slot, {});
  const std::optional<DType> dtype = reader.Type(attribute, kTypes);
  if (input.name.empty()) return dtype;
  const std::optional<Ints> code = reader.Single(input).values();
  if (code) return reader.TypeNumbered(input.name, code->front(), kTypes);
  reader.Fail(
      absl::StrCat(input.name, " has no value, but must be a constant"));
  return std::nullopt;
}

}  // namespace axial::internal::dialects::mindspore

#endif  // AXIAL_OPS_DIALECTS_MINDSPORE_DIALECT_H_
