// ONNX's ops, in the form that each opset gives them.
#ifndef AXIAL_OPS_DIALECTS_ONNX_H_
#define AXIAL_OPS_DIALECTS_ONNX_H_

#include <algorithm>
#include <cstdint>
#include <string>
#include <variant>

#include "absl/strings/substitute.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::onnx {

inline constexpr IntTensorRule kInt64Vector = {DType::kInt64, 1, 1};

inline int64_t Opset(const NodeReader& reader) {
  return reader.node().version.value_or(Version{kNewestOpset}).major;
}

inline void CheckDType(NodeReader& reader, const CanonicalOp& op,
                       absl::string_view name, DType dtype) {
  const int first = FirstOpset(op, dtype);
  if (first == kNever) {
    std::string valid;
    for (int i = 0; i <= static_cast<int>(DType::kComplex128); ++i) {
      const auto other = static_cast<DType>(i);
      if (FirstOpset(op, other) > Opset(reader)) continue;
      absl::StrAppend(&valid, valid.empty() ? "" : ", ", Text(other));
    }
    reader.Fail(absl::Substitute("$0 is $1, but must be one of $2", name,
                                 Text(dtype), valid));
  } else if (first > Opset(reader)) {
    reader.Fail(absl::Substitute(
        "version is $0, but must be at least $1 for the dtype $2",
        Opset(reader), first, Text(dtype)));
  }
}

inline void ReadCommon(NodeReader& reader, CanonicalOp& op) {
  const int first = FirstOpset(op, DType::kFloat32);
  const Version version = reader.node().version.value_or(Version{kNewestOpset});
  if (version.major < first || version.major > kNewestOpset ||
      version.minor != 0) {
    reader.Fail(absl::Substitute(
        "version is $0$1, but must be an opset in [$2, $3]", version.major,
        version.minor == 0 ? "" : absl::StrCat(".", version.minor), first,
        kNewestOpset));
  }
  CheckDType(reader, op, "input dtype", op.dtype);
}

inline void SetAxes(NodeReader& reader, CanonicalOp& op, const IntList& axes) {
  op.list = axes;
  if (Opset(reader) < kNegativeAxesOpset) {
    reader.NonNegative(axes, " below version 11");
  }
}

// Axes are an attribute, and from `input_opset` an input.
inline void ReadAxes(NodeReader& reader, CanonicalOp& op, int input_opset) {
  SetAxes(reader, op,
          Opset(reader) >= input_opset
              ? reader.Tensor("axes", kInt64Vector)
              : reader.List("axes", NodeReader::kList));
}

inline void ReadScan(NodeReader& reader, CanonicalOp& op) {
  op.list = reader.Single(reader.Required("axis", reader.Tensor("axis", {})));
  op.exclusive = reader.Flag("exclusive");
  op.reverse = reader.Flag("reverse");
}

inline void ReadReduce(NodeReader& reader, CanonicalOp& op) {
  const int input_opset = AxesInputOpset(op.reduce);
  ReadAxes(reader, op, input_opset);
  op.merges_repeats = true;
  op.keep_dims = reader.Flag("keepdims", true);
  op.empty_is_all =
      Opset(reader) < input_opset || !reader.Flag("noop_with_empty_axes");
  op.integer_logs = Opset(reader) < 28;
}

inline void ReadArg(NodeReader& reader, CanonicalOp& op) {
  SetAxes(reader, op, reader.IntAsList("axis", 0));
  op.keep_dims = reader.Flag("keepdims", true);
  op.last =
      Opset(reader) >= kSelectLastOpset && reader.Flag("select_last_index");
  op.index_dtype = DType::kInt64;
}

inline void ReadTranspose(NodeReader& reader, CanonicalOp& op) {
  op.list = reader.List("perm", NodeReader::kList);
  reader.NonNegative(op.list);
  op.empty_is_all = op.list.name.empty();
}

inline void ReadUnsqueeze(NodeReader& reader, CanonicalOp& op) {
  ReadAxes(reader, op, kSqueezeAxesInputOpset);
  reader.Required("axes", op.list);
}

inline void ReadSqueeze(NodeReader& reader, CanonicalOp& op) {
  ReadAxes(reader, op, kSqueezeAxesInputOpset);
  op.merges_repeats = true;
  op.empty_is_all =
      op.list.name.empty() || Opset(reader) < kSqueezeAxesInputOpset;
}

inline void ReadReshape(NodeReader& reader, CanonicalOp& op) {
  op.list = reader.Required(
      "shape", Opset(reader) >= 5 ? reader.Tensor("shape", kInt64Vector)
                                  : reader.List("shape", NodeReader::kList));
  const bool literal =
      Opset(reader) >= kAllowZeroOpset && reader.Flag("allowzero");
  op.zero = literal ? ZeroRule::kLiteral : ZeroRule::kCopy;
}

inline void ReadFlatten(NodeReader& reader, CanonicalOp& op) {
  SetAxes(reader, op, reader.IntAsList("axis", 1));
}

inline void ReadCast(NodeReader& reader, CanonicalOp& op) {
  const auto& attributes = reader.node().attributes;
  const auto to = attributes.find("to");
  if (to != attributes.end() && Opset(reader) >= 6 &&
      std::holds_alternative<std::string>(to->second.value)) {
    reader.Mistyped("to", "a string", "an int from version 6");
  }
  const std::optional<DType> dtype = reader.Type("to", kOnnxTypes);
  if (!dtype) reader.Missing("to");
  op.dtype = dtype.value_or(op.dtype);
  CheckDType(reader, op, "to", op.dtype);
  // These matter only to the float8 types.
  if (Opset(reader) >= 19) reader.Flag("saturate");
  if (Opset(reader) >= 24) reader.Find("round_mode");
}

inline constexpr OpEntry kOps[] = {
    {"CumSum", ScanKind::kSum, ReadScan},
    {"CumProd", ScanKind::kProd, ReadScan},
    {"ReduceSum", ReduceKind::kSum, ReadReduce},
    {"ReduceMean", ReduceKind::kMean, ReadReduce},
    {"ReduceProd", ReduceKind::kProd, ReadReduce},
    {"ReduceMax", ReduceKind::kMax, ReadReduce},
    {"ReduceMin", ReduceKind::kMin, ReadReduce},
    {"ReduceL1", ReduceKind::kL1, ReadReduce},
    {"ReduceL2", ReduceKind::kL2, ReadReduce},
    {"ReduceSumSquare", ReduceKind::kSumSquare, ReadReduce},
    {"ReduceLogSum", ReduceKind::kLogSum, ReadReduce},
    {"ReduceLogSumExp", ReduceKind::kLogSumExp, ReadReduce},
    {"ArgMax", ArgKind::kMax, ReadArg},
    {"ArgMin", ArgKind::kMin, ReadArg},
    {"Transpose", Family::kTranspose, ReadTranspose},
    {"Unsqueeze", Family::kUnsqueeze, ReadUnsqueeze},
    {"Squeeze", Family::kSqueeze, ReadSqueeze},
    {"Reshape", Family::kReshape, ReadReshape},
    {"Flatten", Family::kFlatten, ReadFlatten},
    {"Cast", Family::kCast, ReadCast},
};

inline constexpr Dialect kDialect = {"onnx", kOps, "data x input",
                                     "consumed_inputs", ReadCommon};

}  // namespace axial::internal::dialects::onnx

#endif  // AXIAL_OPS_DIALECTS_ONNX_H_
