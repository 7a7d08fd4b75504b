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
inline constexpr DTypeCodes kTypes = {6,  9, 7,  2, 4,  3, 16, 15,
                                      12, 1, 18, 0, 10, 8, 11};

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
  op.keep_dims = reader.Flag("keep_dims");
  if (!op.rescales()) return;
  // A model file has these on the output tensor.
  const double scale = reader.Float("output_scale", op.quantization->scale);
  op.quantization = CheckedQuantization(
      reader, op.dtype, "output_", scale,
      reader.Int("output_zero_point", op.quantization->zero_point));
}

inline void ReadArg(NodeReader& reader, CanonicalOp& op) {
  op.list = ReadAxis(reader, std::nullopt);
  op.index_dtype = reader.Type("output_type", kTypes).value_or(DType::kInt64);
}

inline void ReadTranspose(NodeReader& reader, CanonicalOp& op) {
  op.list =
      reader.Required("perm", reader.Tensor("perm", {DType::kInt32, 1, 1}));
}

inline void ReadExpandDims(NodeReader& reader, CanonicalOp& op) {
  op.list = ReadAxis(reader, std::nullopt);
}

inline void ReadSqueeze(NodeReader& reader, CanonicalOp& op) {
  op.list = reader.List("squeeze_dims", NodeReader::kList);
  op.merges_repeats = op.empty_is_all = true;
}

inline void ReadReshape(NodeReader& reader, CanonicalOp& op) {
  op.list = reader.Tensor("shape", {DType::kInt32, 0, kMaxRank});
  const IntList option = reader.List("new_shape", NodeReader::kList);
  // A tensor that is not 1-D yields to the option.
  const bool usable =
      !op.list.sources.empty() && (!op.list.sources[0]->type.shape ||
                                   op.list.sources[0]->type.shape->rank() == 1);
  if (usable) return;
  op.list = reader.Required("new_shape", option);
  // Old converters wrote a scalar's shape as [0].
  if (op.list.values() == Ints{0}) op.list.items->clear();
}

inline void ReadCast(NodeReader& reader, CanonicalOp& op) {
  const std::optional<DType> dtype = reader.Type("out_data_type", kTypes);
  if (!dtype) reader.Missing("out_data_type");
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

inline constexpr Dialect kDialect = {"tflite", kOps, "input x", "in_data_type",
                                     ReadCommon};

}  // namespace axial::internal::dialects::tflite

#endif  // AXIAL_OPS_DIALECTS_TFLITE_H_
