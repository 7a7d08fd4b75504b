// ONNX's norms.
#ifndef AXIAL_OPS_DIALECTS_ONNX_NORM_H_
#define AXIAL_OPS_DIALECTS_ONNX_NORM_H_

#include <algorithm>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "absl/strings/substitute.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/choice.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/families/norm.h"
#include "axial/ops/dialects/families/norm_export.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/norm_arguments.h"
#include "axial/ops/dialects/onnx/dialect.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects::onnx {

// For an op that came in `kFirst`, and took bfloat16 from `kBFloat16`.
template <int kFirst, int kBFloat16>
constexpr int NormOpset(DType dtype) {
  if (!IsFloat(dtype)) return kNever;
  return dtype == DType::kBFloat16 ? kBFloat16 : kFirst;
}

inline void ReadEpsilon(NodeReader& reader, NormOp& op) {
  op.epsilon = reader.Float("epsilon", 1e-5F);
}

// The scale and the bias have the input's dtype.
inline void CheckParameterDTypes(NodeReader& reader, const NormOp& op) {
  for (const Operand* parameter : {op.scale, op.bias}) {
    if (parameter == nullptr || parameter->type.dtype == op.dtype) continue;
    reader.Fail(
        absl::Substitute("$0 dtype is $1, but must be the input's dtype, $2",
                         parameter == op.scale ? "scale" : "bias",
                         Text(parameter->type.dtype), Text(op.dtype)));
  }
}

// Execution is at least as exact as any of these.
inline void SkipStashType(NodeReader& reader) {
  ReadChoice(reader, "stash_type",
             {{1, "FLOAT"}, {10, "FLOAT16"}, {11, "DOUBLE"}, {16, "BFLOAT16"}});
}

// ONNX Runtime's optimiser writes this op below opset 17 too, and runs it
// there.
inline CanonicalOp ReadLayerNorm(NodeReader& reader) {
  NormOp op(ReadInput(reader, NormOpset<1, 13>, "X"), NormOp::kLayer);
  op.scale = reader.Data("Scale scale");
  op.bias = reader.Optional("B bias");
  CheckParameterDTypes(reader, op);
  op.axes.list = reader.IntAsList("axis", -1);
  op.axes.to_end = true;
  ReadEpsilon(reader, op);
  op.extras = {NormOp::kMean, NormOp::kInverseDivisor};
  if (ReadChoice(reader, "stash_type", {{1, "FLOAT"}, {16, "BFLOAT16"}}) == 16)
    op.statistic_dtype = DType::kBFloat16;
  return op;
}

inline CanonicalOp ReadRmsNorm(NodeReader& reader) {
  NormOp op(ReadInput(reader, NormOpset<kRmsNormOpset, kRmsNormOpset>, "X"),
            NormOp::kRms);
  op.scale = reader.Data("scale");
  op.dtype = op.scale->type.dtype;
  op.axes.list = reader.IntAsList("axis", -1);
  op.axes.to_end = true;
  ReadEpsilon(reader, op);
  SkipStashType(reader);
  return op;
}

inline CanonicalOp ReadInstanceNorm(NodeReader& reader) {
  NormOp op(ReadInput(reader, NormOpset<1, 22>, "input"), NormOp::kLayer);
  op.scale = reader.Data("scale");
  op.bias = reader.Data("B bias");
  CheckParameterDTypes(reader, op);
  SetChannels(reader, op, NormOp::kFirst);
  ReadEpsilon(reader, op);
  return op;
}

inline CanonicalOp ReadGroupNorm(NodeReader& reader) {
  NormOp op(ReadInput(reader, NormOpset<18, 18>, "X"), NormOp::kLayer);
  op.scale = reader.Data("scale");
  op.bias = reader.Data("bias");
  CheckParameterDTypes(reader, op);
  const IntList groups = reader.Required(
      "num_groups", reader.List("num_groups", NodeReader::kListOrInt));
  SetChannels(reader, op, NormOp::kFirst, &groups);
  ReadEpsilon(reader, op);
  if (Opset(reader) < kGroupNormOpset) {
    op.fit = NormOp::kPerGroup;
  } else {
    SkipStashType(reader);
  }
  return op;
}

inline CanonicalOp ReadLpNorm(NodeReader& reader) {
  NormOp op(ReadInput(reader, NormOpset<1, 22>, "input"), NormOp::kL2);
  op.axes.list = reader.IntAsList("axis", -1);
  const int64_t p = reader.Int("p", 2);
  if (p != 1 && p != 2)
    reader.Fail(absl::Substitute("p is $0, but must be 1 or 2", p));
  if (p == 1) op.kind = NormOp::kL1;
  return op;
}

inline constexpr OpEntry kNormOps[] = {
    {&kDialect, "LayerNormalization", ReadLayerNorm},
    {&kDialect, "RMSNormalization", ReadRmsNorm},
    {&kDialect, "InstanceNormalization", ReadInstanceNorm},
    {&kDialect, "GroupNormalization", ReadGroupNorm},
    {&kDialect, "LpNormalization", ReadLpNorm},
};

}  // namespace axial::internal::dialects::onnx

#endif  // AXIAL_OPS_DIALECTS_ONNX_NORM_H_
