// MindSpore Lite's ops, whose kernels are nnacl, and MindSpore's names for
// them.
#ifndef AXIAL_OPS_DIALECTS_MINDSPORE_H_
#define AXIAL_OPS_DIALECTS_MINDSPORE_H_

#include <cfloat>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "absl/strings/match.h"
#include "absl/strings/substitute.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::mindspore {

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

struct Mode {
  const char* name;
  ReduceKind kind;
};
// In the order of the schema's ReduceMode.
inline constexpr Mode kModes[] = {
    {"ReduceMean", ReduceKind::kMean},
    {"ReduceMax", ReduceKind::kMax},
    {"ReduceMin", ReduceKind::kMin},
    {"ReduceProd", ReduceKind::kProd},
    {"ReduceSum", ReduceKind::kSum},
    {"ReduceSumSquare", ReduceKind::kSumSquare},
    {"ReduceASum", ReduceKind::kL1},
    {"ReduceAll", ReduceKind::kAll},
    {"ReduceL2", ReduceKind::kL2},
};

inline void ReadCommon(NodeReader& reader, CanonicalOp& op) {
  op.copies_layout = true;
  op.defers_shape = !reader.Flag("infer_flag", true);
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

inline void ReadCumSum(NodeReader& reader, CanonicalOp& op) {
  op.list = reader.Required("axis", ReadInts(reader, "axis"));
  // Only the first element counts.
  if (op.list.items && op.list.items->size() > 1) op.list.items->resize(1);
  op.list = reader.Single(op.list);
  op.exclusive = reader.Flag("exclusive");
  op.reverse = reader.Flag("reverse");
}

inline void ReadReduce(NodeReader& reader, CanonicalOp& op) {
  op.list = ReadInts(reader, "axes axis");
  op.merges_repeats = op.refuses_empty = true;
  op.empty_is_all = !reader.Flag("skip_mode");
  op.keep_dims = reader.Flag("keep_dims keepDims");
  op.to_end = reader.Flag("reduce_to_end reduceToEnd");
  const double coeff = reader.Float("coeff", 0);
  if (!op.to_end) return;
  op.list = reader.Single(op.list);
  op.keep_dims = false;
  if (!(std::abs(coeff) > 1e-5) || coeff == 1) return;
  if (std::abs(coeff) > FLT_MAX || op.dtype != DType::kFloat32 ||
      IsLogical(op.reduce)) {
    return reader.Fail(absl::Substitute(
        "coeff is $0, but must be 0 or 1 unless it and the result are float32",
        coeff));
  }
  op.coefficient = static_cast<float>(coeff);
}

// The mode is a number, or a name with or without its "Reduce".
inline ReduceKind ReadMode(NodeReader& reader) {
  const Attribute* const mode = reader.Find("mode");
  if (mode == nullptr) return kModes[0].kind;
  const auto* const number = std::get_if<int64_t>(&mode->value);
  const auto* const text = std::get_if<std::string>(&mode->value);
  std::string valid;
  for (const Mode& known : kModes) {
    const bool matches =
        text == nullptr
            ? number != nullptr && *number == &known - kModes
            : *text == known.name ||
                  absl::EqualsIgnoreCase("Reduce" + *text, known.name);
    if (matches) return known.kind;
    absl::StrAppend(&valid, valid.empty() ? "" : ", ", &known - kModes, " (",
                    known.name, ")");
  }
  if (number == nullptr && text == nullptr) {
    reader.Mistyped("mode", "of another type", "an int or a string");
  } else {
    reader.Fail(absl::Substitute("mode is $0, but must be one of $1",
                                 text ? *text : absl::StrCat(*number), valid));
  }
  return kModes[0].kind;
}

inline void ReadReduceFusion(NodeReader& reader, CanonicalOp& op) {
  op.reduce = ReadMode(reader);
  ReadReduce(reader, op);
}

inline void ReadArg(NodeReader& reader, CanonicalOp& op) {
  // MindSpore's own ops have another default, and take inputs too.
  const bool is_lite = !IsAmong(reader.op(), "Argmax Argmin");
  op.list = is_lite ? reader.IntAsList("axis", 0) : ReadInts(reader, "axis");
  op.list = op.list.name.empty() ? IntList::Of({-1}) : reader.Single(op.list);
  op.top_k = reader.Int("top_k topK", 1);
  if (op.top_k < 1) {
    reader.Fail(
        absl::Substitute("top_k is $0, but must be at least 1", op.top_k));
  }
  op.keep_dims = reader.Flag("keep_dims keepDims") || op.top_k > 1;
  const DType index = (is_lite ? reader.Type("output_type", kTypes)
                               : ReadType(reader, "output_type", "output_type"))
                          .value_or(DType::kInt32);
  if (!reader.Flag("out_max_value outMaxValue")) {
    op.index_dtype = index;
  } else if (op.top_k == 1) {
    op.family = Family::kReduce;
    op.reduce = op.arg == ArgKind::kMax ? ReduceKind::kMax : ReduceKind::kMin;
    op.refuses_empty = true;
  }
}

inline void ReadTranspose(NodeReader& reader, CanonicalOp& op) {
  op.list = ReadInts(reader, "perm", 1);
  reader.NonNegative(op.list);
  op.empty_is_all = true;
  op.lite_perm = true;
  const bool conjugate = reader.Flag("conjugate");
  op.conjugate = conjugate && IsComplex(op.dtype);
  if (conjugate && op.dtype == OpaqueDType(4)) {
    reader.Fail(
        "input dtype is an opaque type of 4 bytes, as complex32 is, but must "
        "be complex64 or complex128 to conjugate");
  }
}

inline void ReadUnsqueeze(NodeReader& reader, CanonicalOp& op) {
  op.list = reader.List("axis axes", NodeReader::kListOrInt);
  if (!op.list.empty()) return;
  op.family = Family::kSqueeze;
  op.empty_is_all = true;
}

inline void ReadExpandDims(NodeReader& reader, CanonicalOp& op) {
  op.list =
      reader.Single(reader.Required("axis", ReadInts(reader, "axis dim")));
}

inline void ReadSqueeze(NodeReader& reader, CanonicalOp& op) {
  op.list = ReadInts(reader, "axis axes");
  op.empty_is_all = true;
}

inline void ReadReshape(NodeReader& reader, CanonicalOp& op) {
  op.list = reader.Required("shape", ReadInts(reader, "shape"));
  op.zero = ZeroRule::kCopyUnlessEmpty;
}

inline void ReadFlatten(NodeReader& reader, CanonicalOp& op) {
  op.list = reader.IntAsList("axis", 1);
  if (op.input->type.shape && op.input->type.shape->rank() == 0) {
    reader.Fail("input rank is 0, but must be at least 1");
  }
}

inline void ReadCast(NodeReader& reader, CanonicalOp& op) {
  const std::optional<DType> dtype =
      ReadType(reader, "dtype dst_type", "dtype dst_type dstT");
  if (!dtype) reader.Missing("dtype");
  op.dtype = dtype.value_or(op.dtype);
}

inline constexpr OpEntry kOps[] = {
    {"CumSum", ScanKind::kSum, ReadCumSum},
    {"ReduceFusion Reduce", Family::kReduce, ReadReduceFusion},
    {"ReduceSum", ReduceKind::kSum, ReadReduce},
    {"ReduceMean", ReduceKind::kMean, ReadReduce},
    {"ReduceProd", ReduceKind::kProd, ReadReduce},
    {"ReduceMax", ReduceKind::kMax, ReadReduce},
    {"ReduceMin", ReduceKind::kMin, ReadReduce},
    {"ReduceAll", ReduceKind::kAll, ReadReduce},
    {"ReduceAny", ReduceKind::kAny, ReadReduce},
    {"ArgMaxFusion ArgMax Argmax", ArgKind::kMax, ReadArg},
    {"ArgMinFusion ArgMin Argmin", ArgKind::kMin, ReadArg},
    {"Transpose", Family::kTranspose, ReadTranspose},
    {"Unsqueeze", Family::kUnsqueeze, ReadUnsqueeze},
    {"ExpandDims", Family::kUnsqueeze, ReadExpandDims},
    {"Squeeze", Family::kSqueeze, ReadSqueeze},
    {"Reshape", Family::kReshape, ReadReshape},
    {"Flatten", Family::kFlatten, ReadFlatten},
    {"Cast", Family::kCast, ReadCast},
};

inline constexpr Dialect kDialect = {
    "mindspore", kOps, "x input input_x",
    "input_names output_names primitive_target format axisType srcT "
    "IsFeatureMapOutput IsFeatureMapInputList name",
    ReadCommon};

}  // namespace axial::internal::dialects::mindspore

#endif  // AXIAL_OPS_DIALECTS_MINDSPORE_H_
