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

// VarType, as programs store it.
inline constexpr DTypeCodes kTypes = {0,  21, 1,  2, 3, 20, 36, 37,
                                      38, 4,  22, 5, 6, 23, 24};

inline void ReadCommon(NodeReader& reader, CanonicalOp& op) {
  op.scalar_axes = ScalarAxes::kZeroOrMinusOne;
  op.copies_layout =
      op.family == Family::kReduce || op.family == Family::kReshape ||
      op.family == Family::kFlatten || op.family == Family::kMergeAxes;
  const bool takes_logs =
      op.scan == ScanKind::kLogSumExp || op.reduce == ReduceKind::kLogSumExp;
  if (takes_logs && IsInteger(op.dtype)) op.dtype = DType::kFloat32;
  // Release 2.5 introduced rank 0.
  const std::optional<Version>& version = reader.node().version;
  op.scalar_as_vector =
      (op.family == Family::kReduce || op.family == Family::kArg) && version &&
      std::pair(version->major, version->minor) <
          std::pair<int64_t, int64_t>(2, 5);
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
  op.dtype = reader.Type("dtype", kTypes).value_or(op.dtype);
  op.starts_at_lowest = op.scan == ScanKind::kLogSumExp;
}

inline void ReadScanWithIndices(NodeReader& reader, CanonicalOp& op) {
  ReadAxis(reader, op, "axis", IntList::Of({-1}));
  op.index_dtype = reader.Type("dtype", kTypes).value_or(DType::kInt64);
  op.last = true;
}

inline void ReadReduce(NodeReader& reader, CanonicalOp& op) {
  op.list = ReadAxes(reader, "axis dim dims");
  // The older ops default to the first axis.
  if (op.list.name.empty() && absl::StartsWith(reader.node().op, "reduce_")) {
    op.list = IntList::Of({0});
  }
  if (reader.Flag("reduce_all")) op.list = {};
  op.merges_repeats = op.empty_is_all = true;
  op.keep_dims = reader.Flag("keepdim keep_dim");
  const bool widens = op.reduce == ReduceKind::kSum &&
                      (op.dtype == DType::kBool || op.dtype == DType::kInt32);
  op.dtype = reader.Type("dtype out_dtype", kTypes)
                 .value_or(widens ? DType::kInt64 : op.dtype);
}

inline void ReadArg(NodeReader& reader, CanonicalOp& op) {
  ReadAxis(reader, op, "axis", {});
  op.keep_dims = reader.Flag("keepdims keepdim");
  // Even a scalar keeps its axis.
  const std::optional<SymbolicShape>& shape = op.input->type.shape;
  op.scalar_as_vector |=
      op.keep_dims && !op.takes_all() && shape && shape->rank() == 0;
  op.index_dtype = reader.Type("dtype", kTypes).value_or(DType::kInt64);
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
  op.list = reader.Required(
      "shape", ReadInts(reader, "shape", "shape Shape", "ShapeTensor"));
  op.zero = ZeroRule::kCopy;
}

inline void ReadFlatten2D(NodeReader& reader, CanonicalOp& op) {
  op.family = Family::kFlatten;
  op.list = reader.IntAsList("axis", 1);
}

inline void ReadFlatten(NodeReader& reader, CanonicalOp& op) {
  // The oldest op of this name is flatten2's predecessor.
  if (reader.node().op == "flatten" && reader.node().attributes.count("axis")) {
    return ReadFlatten2D(reader, op);
  }
  op.list =
      IntList::Of({reader.Int("start_axis", 0), reader.Int("stop_axis", -1)});
}

inline void ReadCast(NodeReader& reader, CanonicalOp& op) {
  const std::optional<DType> dtype = reader.Type("dtype out_dtype", kTypes);
  if (!dtype) reader.Missing("dtype");
  op.dtype = dtype.value_or(op.dtype);
}

inline constexpr OpEntry kOps[] = {
    {"cumsum", ScanKind::kSum, ReadScan},
    {"cumprod", ScanKind::kProd, ReadScan},
    {"logcumsumexp", ScanKind::kLogSumExp, ReadScan},
    {"cummax", ScanKind::kMax, ReadScanWithIndices},
    {"cummin", ScanKind::kMin, ReadScanWithIndices},
    {"sum reduce_sum", ReduceKind::kSum, ReadReduce},
    {"mean reduce_mean", ReduceKind::kMean, ReadReduce},
    {"prod reduce_prod", ReduceKind::kProd, ReadReduce},
    {"max reduce_max amax reduce_amax", ReduceKind::kMax, ReadReduce},
    {"min reduce_min amin reduce_amin", ReduceKind::kMin, ReadReduce},
    {"all reduce_all", ReduceKind::kAll, ReadReduce},
    {"any reduce_any", ReduceKind::kAny, ReadReduce},
    {"logsumexp", ReduceKind::kLogSumExp, ReadReduce},
    {"argmax arg_max", ArgKind::kMax, ReadArg},
    {"argmin arg_min", ArgKind::kMin, ReadArg},
    {"transpose transpose2", Family::kTranspose, ReadTranspose},
    {"unsqueeze unsqueeze2", Family::kUnsqueeze, ReadUnsqueeze},
    {"squeeze squeeze2", Family::kSqueeze, ReadSqueeze},
    {"reshape reshape2", Family::kReshape, ReadReshape},
    {"flatten flatten_contiguous_range", Family::kMergeAxes, ReadFlatten},
    {"flatten2", Family::kFlatten, ReadFlatten2D},
    {"cast", Family::kCast, ReadCast},
};

inline constexpr Dialect kDialect = {
    "paddle", kOps, "x X",
    "op_role op_role_var op_namescope op_callstack op_device with_quant_attr "
    "use_mkldnn use_onednn mkldnn_data_type onednn_data_type use_quantizer "
    "use_cudnn data_format in_dtype is_test out_threshold stop_gradient "
    "struct_name name",
    ReadCommon};

}  // namespace axial::internal::dialects::paddle

#endif  // AXIAL_OPS_DIALECTS_PADDLE_H_
