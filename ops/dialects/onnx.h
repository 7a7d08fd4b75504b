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
    for (size_t i = 0; i < kOnnxTypes.size(); ++i) {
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

// Axes are an attribute, and from `input_opset` an input. Exporters wrote
// negative ones before the specification allowed them, and runtimes take them.
inline void ReadAxes(NodeReader& reader, CanonicalOp& op, int input_opset,
                     const IntTensorRule& rule = kInt64Vector) {
  op.list = Opset(reader) >= input_opset
                ? reader.Tensor("axes", rule)
                : reader.List("axes", NodeReader::kList);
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
  op.list = reader.IntAsList("axis", 0);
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
  // ONNX Runtime takes a scalar here, and in no other op.
  ReadAxes(reader, op, kSqueezeAxesInputOpset, {DType::kInt64, 0, 1});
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
  op.list = reader.IntAsList("axis", 1);
  // Here alone ONNX Runtime holds to the specification.
  const int64_t axis = op.list.values()->front();
  if (axis < 0 && Opset(reader) < kNegativeAxesOpset) {
    reader.Fail(absl::Substitute(
        "axis is $0, but must be at least 0 below version 11", axis));
  }
}

inline ExponentRounding ReadRoundMode(NodeReader& reader) {
  const Attribute* const mode = reader.Find("round_mode");
  if (mode == nullptr) return ExponentRounding::kUp;
  const auto* const text = std::get_if<std::string>(&mode->value);
  if (text == nullptr) {
    reader.Mistyped("round_mode", "of another type", "a string");
  } else if (*text == "down") {
    return ExponentRounding::kDown;
  } else if (*text == "nearest") {
    return ExponentRounding::kNearest;
  } else if (*text != "up") {
    reader.Fail(absl::Substitute(
        "round_mode is '$0', but must be 'up', 'down' or 'nearest'", *text));
  }
  return ExponentRounding::kUp;
}

inline void ReadCast(NodeReader& reader, CanonicalOp& op) {
  const auto& attributes = reader.node().attributes;
  const auto to = attributes.find("to");
  if (to != attributes.end() && Opset(reader) >= 6 &&
      std::holds_alternative<std::string>(to->second.value)) {
    reader.Mistyped("to", "a string", "an int from version 6");
  }
  // An error offers only what this opset's Cast takes.
  DTypeCodes codes = kOnnxTypes;
  const auto* const number = to != attributes.end()
                                 ? std::get_if<int64_t>(&to->second.value)
                                 : nullptr;
  for (size_t i = 0; i < codes.size(); ++i) {
    const bool is_given = number != nullptr && *number == codes[i];
    if (!is_given && FirstOpset(op, static_cast<DType>(i)) > Opset(reader))
      codes[i] = -1;
  }
  const std::optional<DType> dtype = reader.Type("to", codes);
  if (!dtype) reader.Missing("to");
  op.dtype = dtype.value_or(op.dtype);
  CheckDType(reader, op, "to", op.dtype);
  if (Opset(reader) >= 19)
    op.cast.float8.saturate = reader.Flag("saturate", true);
  if (Opset(reader) < 24) return;
  // No other type has a use for it, so any value passes there.
  if (op.dtype == DType::kFloat8E8M0) {
    op.cast.float8.rounding = ReadRoundMode(reader);
  } else {
    reader.Find("round_mode");
  }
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
