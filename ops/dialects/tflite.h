// TFLite's builtin operators, and ONE's names for them.
#ifndef AXIAL_OPS_DIALECTS_TFLITE_H_
#define AXIAL_OPS_DIALECTS_TFLITE_H_

#include <algorithm>
#include <cfloat>
#include <cstdint>
#include <optional>

#include "absl/strings/substitute.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::tflite {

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

inline void ReadCommon(NodeReader& reader, CanonicalOp& op) {
  const std::optional<Quantization>& given = op.input->type.quantization;
  const bool refuses = op.family == Family::kScan ||
                       op.family == Family::kCast ||
                       op.reduce == ReduceKind::kProd || IsLogical(op.reduce);
  if (!given || refuses) return;
  op.quantization = CheckedQuantization(reader, op.dtype, "input ",
                                        given->scale, given->zero_point);
}

inline IntList ReadAxis(NodeReader& reader, std::optional<DType> dtype) {
  return reader.Single(
      reader.Required("axis", reader.Tensor("axis", {dtype, 0, kMaxRank})));
}

inline void ReadCumSum(NodeReader& reader, CanonicalOp& op) {
  op.list = ReadAxis(reader, DType::kInt32);
  op.exclusive = reader.Flag("exclusive");
  op.reverse = reader.Flag("reverse");
}

inline void ReadReduce(NodeReader& reader, CanonicalOp& op) {
  op.list =
      reader.Required("axis", reader.Tensor("axis axes reduction_indices",
                                            {DType::kInt32, 0, kMaxRank}));
  op.merges_repeats = true;
  op.scalar_axes = ScalarAxes::kAny;
  op.keep_dims = reader.Flag("keep_dims keepDims");
  if (!op.rescales()) return;
  // A model file has these on the output tensor.
  const double scale = reader.Float("output_scale", op.quantization->scale);
  op.quantization = CheckedQuantization(
      reader, op.dtype, "output_", scale,
      reader.Int("output_zero_point", op.quantization->zero_point));
}

inline void ReadArg(NodeReader& reader, CanonicalOp& op) {
  op.list = ReadAxis(reader, std::nullopt);
  op.index_dtype =
      reader.Type("output_type outputType", kTypes).value_or(DType::kInt64);
}

inline void ReadTranspose(NodeReader& reader, CanonicalOp& op) {
  op.list =
      reader.Required("perm", reader.Tensor("perm", {DType::kInt32, 1, 1}));
}

inline void ReadExpandDims(NodeReader& reader, CanonicalOp& op) {
  op.list = ReadAxis(reader, std::nullopt);
}

inline void ReadSqueeze(NodeReader& reader, CanonicalOp& op) {
  op.list = reader.List("squeeze_dims squeezeDims", NodeReader::kList);
  op.merges_repeats = op.empty_is_all = true;
}

inline void ReadReshape(NodeReader& reader, CanonicalOp& op) {
  const bool is_one = reader.op() == "Reshape";
  op.zero = is_one ? ZeroRule::kCopyIfItFits : ZeroRule::kLiteral;
  const Operand* const tensor = reader.Optional("shape");
  op.list = reader.List("new_shape newShape", NodeReader::kList);
  // Any other tensor yields to the option, whose default is a scalar's shape.
  if (tensor != nullptr &&
      (!tensor->type.shape || tensor->type.shape->rank() == 1) &&
      (tensor->type.dtype == DType::kInt32 ||
       (is_one && tensor->type.dtype == DType::kInt64))) {
    op.list = reader.IntsIn("shape", tensor, {});
    return;
  }
  const std::optional<Shape> input = op.input->type.concrete_shape();
  if (op.list.name.empty() && input &&
      std::any_of(input->begin(), input->end(),
                  [](int64_t n) { return n != 1; })) {
    reader.Fail(
        "new_shape is missing, but is required unless shape is an int32 vector "
        "or the input has one element");
  }
  // Old converters wrote a scalar's shape as [0].
  if (op.list.values() == Ints{0}) op.list.items->clear();
}

inline void ReadCast(NodeReader& reader, CanonicalOp& op) {
  const std::optional<DType> dtype =
      reader.Type("out_data_type outDataType", kTypes);
  if (!dtype) reader.Missing("out_data_type");
  op.cast.complex = ComplexCast::kRealPartIsTrue;
  op.ignores_scale = true;
  op.dtype = dtype.value_or(op.dtype);
}

inline constexpr OpEntry kOps[] = {
    {"CUMSUM CumSum", ScanKind::kSum, ReadCumSum},
    {"SUM Sum", ReduceKind::kSum, ReadReduce},
    {"MEAN Mean", ReduceKind::kMean, ReadReduce},
    {"REDUCE_PROD ReduceProd", ReduceKind::kProd, ReadReduce},
    {"REDUCE_MAX ReduceMax", ReduceKind::kMax, ReadReduce},
    {"REDUCE_MIN ReduceMin", ReduceKind::kMin, ReadReduce},
    {"REDUCE_ALL ReduceAll", ReduceKind::kAll, ReadReduce},
    {"REDUCE_ANY ReduceAny", ReduceKind::kAny, ReadReduce},
    {"ARG_MAX ArgMax", ArgKind::kMax, ReadArg},
    {"ARG_MIN ArgMin", ArgKind::kMin, ReadArg},
    {"TRANSPOSE Transpose", Family::kTranspose, ReadTranspose},
    {"EXPAND_DIMS ExpandDims", Family::kUnsqueeze, ReadExpandDims},
    {"SQUEEZE Squeeze", Family::kSqueeze, ReadSqueeze},
    {"RESHAPE Reshape", Family::kReshape, ReadReshape},
    {"CAST Cast", Family::kCast, ReadCast},
};

inline constexpr Dialect kDialect = {"tflite", kOps, "input x",
                                     "in_data_type inDataType", ReadCommon};

}  // namespace axial::internal::dialects::tflite

#endif  // AXIAL_OPS_DIALECTS_TFLITE_H_
