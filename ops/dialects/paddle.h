// PaddlePaddle's ops, under the names of its older programs and of its newer
// IR.
#ifndef AXIAL_OPS_DIALECTS_PADDLE_H_
#define AXIAL_OPS_DIALECTS_PADDLE_H_

#include <cstdint>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::paddle {

// VarType, as older programs store it.
inline constexpr DTypeCodes kVarTypes = CodesOf({
    {DType::kBool, 0},
    {DType::kInt16, 1},
    {DType::kInt32, 2},
    {DType::kInt64, 3},
    {DType::kFloat16, 4},
    {DType::kFloat32, 5},
    {DType::kFloat64, 6},
    {DType::kUInt8, 20},
    {DType::kInt8, 21},
    {DType::kBFloat16, 22},
    {DType::kComplex64, 23},
    {DType::kComplex128, 24},
    {DType::kFloat8E4M3FN, 32},
    {DType::kFloat8E5M2, 33},
    {DType::kUInt16, 36},
    {DType::kUInt32, 37},
    {DType::kUInt64, 38},
});

// phi::DataType, as PIR stores it. 0 is undefined.
inline constexpr DTypeCodes kPirTypes = CodesOf({
    {DType::kBool, 1},
    {DType::kUInt8, 2},
    {DType::kInt8, 3},
    {DType::kUInt16, 4},
    {DType::kInt16, 5},
    {DType::kUInt32, 6},
    {DType::kInt32, 7},
    {DType::kUInt64, 8},
    {DType::kInt64, 9},
    {DType::kFloat32, 10},
    {DType::kFloat64, 11},
    {DType::kComplex64, 12},
    {DType::kComplex128, 13},
    {DType::kFloat16, 15},
    {DType::kBFloat16, 16},
    {DType::kFloat8E4M3FN, 17},
    {DType::kFloat8E5M2, 18},
});

inline bool IsPir(const NodeReader& reader) {
  return absl::StartsWith(reader.op(), "pd_op.");
}

// Only the older programs write their slots with a capital.
inline bool IsOlderProgram(const NodeReader& reader) {
  return !IsPir(reader) && reader.HasSlot("X");
}

inline bool IsBefore(const NodeReader& reader, int64_t major, int64_t minor) {
  const std::optional<Version>& version = reader.node().version;
  return version &&
         std::pair(version->major, version->minor) < std::pair(major, minor);
}

inline std::optional<DType> ReadType(NodeReader& reader, Names names) {
  return IsPir(reader) ? reader.Type(names, kPirTypes, 0)
                       : reader.Type(names, kVarTypes);
}

inline void ReadCommon(NodeReader& reader, CanonicalOp& op) {
  op.scalar_axes = ScalarAxes::kZeroOrMinusOne;
  op.cast.complex = ComplexCast::kEitherPartIsTrue;
  op.copies_layout =
      op.family == Family::kReduce || op.family == Family::kReshape ||
      op.family == Family::kFlatten || op.family == Family::kMergeAxes;
  const bool takes_logs =
      op.scan == ScanKind::kLogSumExp || op.reduce == ReduceKind::kLogSumExp;
  if (takes_logs && IsInteger(op.dtype)) op.dtype = DType::kFloat32;
  // Release 2.5 introduced rank 0.
  op.scalar_as_vector =
      (op.family == Family::kReduce || op.family == Family::kArg) &&
      IsBefore(reader, 2, 5);
}

// A list of tensors overrides a tensor, which overrides the attribute.
inline IntList ReadInts(NodeReader& reader, Names attribute, Names tensor,
                        Names tensors) {
  IntList lists[] = {reader.List(attribute, NodeReader::kListIntOrTensors),
                     reader.TensorList(tensor), reader.TensorList(tensors)};
  return lists[!lists[2].name.empty() ? 2 : !lists[1].name.empty() ? 1 : 0];
}

inline IntList ReadAxes(NodeReader& reader, Names attribute) {
  return ReadInts(reader, attribute, "axis AxisTensor AxesTensor",
                  "AxisTensorList AxesTensorList");
}

// Reads one axis, or `flatten`, which overrides it.
inline void ReadAxis(NodeReader& reader, CanonicalOp& op, Names attribute,
                     const IntList& otherwise) {
  op.list = ReadAxes(reader, attribute);
  if (op.list.name.empty()) op.list = otherwise;
  if (reader.Flag("flatten"))
    op.list = {};
  else if (!op.list.name.empty())
    op.list = reader.Single(op.list);
  op.empty_is_all = op.list.empty();
}

inline void ReadScan(NodeReader& reader, CanonicalOp& op) {
  ReadAxis(reader, op, "axis dim", IntList::Of({-1}));
  op.exclusive = reader.Flag("exclusive");
  op.reverse = reader.Flag("reverse");
  op.dtype = ReadType(reader, "dtype").value_or(op.dtype);
  op.starts_at_lowest = op.scan == ScanKind::kLogSumExp;
}

inline void ReadScanWithIndices(NodeReader& reader, CanonicalOp& op) {
  ReadAxis(reader, op, "axis", IntList::Of({-1}));
  op.index_dtype = ReadType(reader, "dtype").value_or(DType::kInt64);
  op.last = true;
}

// Whether a reduction without axes takes the first one, and not all.
inline bool DefaultsToFirstAxis(const NodeReader& reader, ReduceKind kind) {
  if (kind != ReduceKind::kLogSumExp)
    return absl::StartsWith(reader.op(), "reduce_");
  // Release 3.2 changed it.
  return reader.node().version ? IsBefore(reader, 3, 2)
                               : IsOlderProgram(reader);
}

inline void ReadReduce(NodeReader& reader, CanonicalOp& op) {
  op.list = ReadAxes(reader, "axis dim dims");
  // add_n has none of a reduction's arguments.
  if (reader.op() == "sum" && IsOlderProgram(reader) && op.list.name.empty() &&
      !reader.HasAttribute("keepdim keep_dim reduce_all dtype out_dtype")) {
    reader.Disown(
        "with the slot X this op is add_n, which axial does not have; the "
        "reduction is reduce_sum, or sum with the slot x");
  }
  if (op.list.name.empty() && DefaultsToFirstAxis(reader, op.reduce)) {
    op.list = IntList::Of({0});
  }
  if (reader.Flag("reduce_all")) op.list = {};
  op.merges_repeats = op.empty_is_all = true;
  op.keep_dims = reader.Flag("keepdim keep_dim");
  const bool widens = op.reduce == ReduceKind::kSum &&
                      (op.dtype == DType::kBool || op.dtype == DType::kInt32);
  const std::optional<DType> dtype = ReadType(reader, "dtype out_dtype");
  // Every older reduction has out_dtype, and only the sum's kernel reads it.
  const bool casts =
      op.reduce == ReduceKind::kSum || !reader.HasAttribute("out_dtype");
  if (dtype && casts) {
    op.dtype = *dtype;
    // Paddle adds bools as C++ does.
    if (op.dtype == DType::kBool && op.reduce == ReduceKind::kSum)
      op.reduce = ReduceKind::kAny;
  } else if (widens) {
    op.dtype = DType::kInt64;
  }
}

inline void ReadArg(NodeReader& reader, CanonicalOp& op) {
  ReadAxis(reader, op, "axis", {});
  op.keep_dims = reader.Flag("keepdims keepdim");
  // Even a scalar keeps its axis.
  const std::optional<SymbolicShape>& shape = op.input->type.shape;
  op.scalar_as_vector |=
      op.keep_dims && !op.takes_all() && shape && shape->rank() == 0;
  op.index_dtype = ReadType(reader, "dtype").value_or(DType::kInt64);
}

inline void ReadTranspose(NodeReader& reader, CanonicalOp& op) {
  op.list =
      reader.Required("perm", reader.List("perm axis", NodeReader::kList));
}

inline void ReadUnsqueeze(NodeReader& reader, CanonicalOp& op) {
  op.list = ReadAxes(reader, "axis axes");
  op.sequential = true;
}

inline void ReadSqueeze(NodeReader& reader, CanonicalOp& op) {
  op.list = ReadAxes(reader, "axis axes");
  op.merges_repeats = op.empty_is_all = op.squeezes_if_one = true;
}

inline void ReadReshape(NodeReader& reader, CanonicalOp& op) {
  op.list = ReadInts(reader, "shape", "shape Shape", "ShapeTensor");
  // There the attribute defaults to a scalar's shape.
  if (!IsOlderProgram(reader)) reader.Required("shape", op.list);
  op.zero = ZeroRule::kCopy;
}

inline void ReadFlatten2D(NodeReader& reader, CanonicalOp& op) {
  op.family = Family::kFlatten;
  op.list = reader.IntAsList("axis", 1);
}

inline void ReadFlatten(NodeReader& reader, CanonicalOp& op) {
  // The oldest op of this name is flatten2's predecessor.
  if (reader.op() == "flatten" &&
      (reader.HasAttribute("axis") ||
       (IsOlderProgram(reader) &&
        !reader.HasAttribute("start_axis stop_axis")))) {
    return ReadFlatten2D(reader, op);
  }
  // The bare name has the defaults of paddle.flatten, which no op has.
  const bool is_function = reader.op() == "flatten";
  op.list = IntList::Of({reader.Int("start_axis", is_function ? 0 : 1),
                         reader.Int("stop_axis", is_function ? -1 : 1)});
}

inline void ReadCast(NodeReader& reader, CanonicalOp& op) {
  const std::optional<DType> dtype = ReadType(reader, "dtype out_dtype");
  if (!dtype) reader.Missing("dtype");
  op.dtype = dtype.value_or(op.dtype);
}

inline constexpr OpEntry kOps[] = {
    {"cumsum pd_op.cumsum pd_op.cumsum_", ScanKind::kSum, ReadScan},
    {"cumprod pd_op.cumprod pd_op.cumprod_", ScanKind::kProd, ReadScan},
    {"logcumsumexp pd_op.logcumsumexp", ScanKind::kLogSumExp, ReadScan},
    {"cummax pd_op.cummax", ScanKind::kMax, ReadScanWithIndices},
    {"cummin pd_op.cummin", ScanKind::kMin, ReadScanWithIndices},
    {"sum reduce_sum pd_op.sum", ReduceKind::kSum, ReadReduce},
    {"mean reduce_mean pd_op.mean", ReduceKind::kMean, ReadReduce},
    {"prod reduce_prod pd_op.prod", ReduceKind::kProd, ReadReduce},
    {"max reduce_max amax reduce_amax pd_op.max pd_op.amax", ReduceKind::kMax,
     ReadReduce},
    {"min reduce_min amin reduce_amin pd_op.min pd_op.amin", ReduceKind::kMin,
     ReadReduce},
    {"all reduce_all pd_op.all", ReduceKind::kAll, ReadReduce},
    {"any reduce_any pd_op.any", ReduceKind::kAny, ReadReduce},
    {"logsumexp pd_op.logsumexp", ReduceKind::kLogSumExp, ReadReduce},
    {"argmax arg_max pd_op.argmax", ArgKind::kMax, ReadArg},
    {"argmin arg_min pd_op.argmin", ArgKind::kMin, ReadArg},
    {"transpose transpose2 pd_op.transpose pd_op.transpose_",
     Family::kTranspose, ReadTranspose},
    {"unsqueeze unsqueeze2 pd_op.unsqueeze pd_op.unsqueeze_",
     Family::kUnsqueeze, ReadUnsqueeze},
    {"squeeze squeeze2 pd_op.squeeze pd_op.squeeze_", Family::kSqueeze,
     ReadSqueeze},
    {"reshape reshape2 pd_op.reshape pd_op.reshape_", Family::kReshape,
     ReadReshape},
    {"flatten flatten_contiguous_range pd_op.flatten pd_op.flatten_",
     Family::kMergeAxes, ReadFlatten},
    {"flatten2", Family::kFlatten, ReadFlatten2D},
    {"cast pd_op.cast pd_op.cast_", Family::kCast, ReadCast},
};

inline constexpr Dialect kDialect = {
    "paddle", kOps, "x X",
    "op_role op_role_var op_namescope op_callstack op_device with_quant_attr "
    "use_mkldnn use_onednn mkldnn_data_type onednn_data_type use_quantizer "
    "use_cudnn data_format in_dtype is_test stop_gradient "
    "struct_name name origin_id chunk_id persistable trainable "
    // What the quantisation passes leave.
    "*_threshold *_quant_scale *.min *.max skip_quant quantization_type "
    "bit_length activation_bits quantize_weight_bits enable_int8 "
    "support_int8 Input_scale X_scale out_scale weight_scale",
    ReadCommon};

}  // namespace axial::internal::dialects::paddle

#endif  // AXIAL_OPS_DIALECTS_PADDLE_H_
