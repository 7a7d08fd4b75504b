// Paddle's norms.
#ifndef AXIAL_OPS_DIALECTS_PADDLE_NORM_H_
#define AXIAL_OPS_DIALECTS_PADDLE_NORM_H_

#include <cstdint>

#include "absl/strings/substitute.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/choice.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/norm.h"
#include "axial/ops/dialects/families/norm_export.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/norm_arguments.h"
#include "axial/ops/dialects/paddle/dialect.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects::paddle {

// What the norms with a scale share. Their statistics are at least float32.
inline NormOp BeginNorm(NodeReader& reader, NormOp::Kind kind) {
  NormOp op(reader.Data("x X input"), kind);
  op.epsilon = reader.Float("epsilon eps", 1e-5F);
  op.statistic_form = NormOp::kDropped;
  if (op.dtype == DType::kFloat64) op.statistic_dtype = op.dtype;
  return op;
}

inline NormOp BeginCentredNorm(NodeReader& reader) {
  NormOp op = BeginNorm(reader, NormOp::kLayer);
  op.scale = reader.Optional("scale Scale weight");
  op.bias = reader.Optional("bias Bias");
  op.extras = {NormOp::kMean, NormOp::kVariance};
  return op;
}

inline void ReadFirstAxis(NodeReader& reader, NormOp& op) {
  op.axes.list = reader.IntAsList("begin_norm_axis", 1);
  op.axes.to_end = true;
  op.fit = NormOp::kFlat;
}

inline CanonicalOp ReadLayerNorm(NodeReader& reader) {
  NormOp op = BeginCentredNorm(reader);
  ReadFirstAxis(reader, op);
  if (IsBefore(reader, 2, 6)) op.statistic_form = NormOp::kVector;
  return op;
}

inline CanonicalOp ReadInstanceNorm(NodeReader& reader) {
  NormOp op = BeginCentredNorm(reader);
  SetChannels(reader, op, NormOp::kFirst);
  // What it calls saved_variance is not a variance.
  op.extras[1] = NormOp::kInverseDivisor;
  op.statistic_form = NormOp::kVector;
  reader.Float("momentum", 0);  // Programs have it, and no kernel reads it.
  return op;
}

inline CanonicalOp ReadGroupNorm(NodeReader& reader) {
  NormOp op = BeginCentredNorm(reader);
  const IntList groups = reader.Required(
      "groups", reader.List("groups num_groups", NodeReader::kListOrInt));
  const int64_t layout =
      ReadChoice(reader, "data_format data_layout",
                 {{2, "NCHW NCL NCDHW"}, {1, "NHWC NLC NDHWC"}});
  SetChannels(reader, op, layout == 2 ? NormOp::kFirst : NormOp::kLast,
              &groups);
  return op;
}

inline CanonicalOp ReadFusedRmsNorm(NodeReader& reader) {
  NormOp op = BeginNorm(reader, NormOp::kRms);
  op.residual_bias = reader.Optional("bias");
  op.residual = reader.Optional("residual");
  op.scale = reader.Data("norm_weight");
  op.bias = reader.Optional("norm_bias");
  if (op.residual_bias != nullptr && op.residual == nullptr)
    reader.Fail("residual is missing, but is required with bias");
  ReadFirstAxis(reader, op);
  const double quant_scale = reader.Float("quant_scale", -1);
  if (!(quant_scale <= 0)) {
    reader.Fail(absl::Substitute(
        "quant_scale is $0, but must be at most 0, which gives floats",
        quant_scale));
  }
  reader.Int("quant_round_type", 0);
  reader.Float("quant_max_bound", 0);
  reader.Float("quant_min_bound", 0);
  op.extras = {NormOp::kSum};
  if (!IsBefore(reader, 3, 0)) op.extras.push_back(NormOp::kInverseDivisor);
  op.statistic_dtype = DType::kFloat32;
  return op;
}

// Release 3.3 renamed the fused op, and gave its name to a plain one.
inline CanonicalOp ReadRmsNorm(NodeReader& reader) {
  if (!reader.HasAttribute("normalized_shape") &&
      (IsBefore(reader, 3, 3) || reader.HasAttribute("begin_norm_axis"))) {
    return ReadFusedRmsNorm(reader);
  }
  NormOp op = BeginNorm(reader, NormOp::kRms);
  op.scale = reader.Optional("scale weight");
  SetNormalizedShape(reader, op,
                     reader.List("normalized_shape", NodeReader::kListOrInt));
  op.extras = {NormOp::kInverseDivisor};
  return op;
}

inline CanonicalOp ReadL2Norm(NodeReader& reader) {
  NormOp op(reader.Data(kInput), NormOp::kL2);
  op.axes.list = reader.Single(
      reader.Required("axis", reader.List("axis", NodeReader::kListOrInt)));
  op.epsilon = reader.Float("epsilon", 1e-10F);
  op.extras = {NormOp::kDivisor};
  op.statistic_dtype = op.dtype;
  // The Python function of this name is a reduction.
  if (reader.HasAttribute("p keepdim")) {
    reader.Disown(
        "with p or keepdim this op is paddle.linalg.norm, which axial does not "
        "have; the op norm divides by the L2 norm, and has axis and epsilon");
  }
  return op;
}

inline constexpr OpEntry kNormOps[] = {
    {&kDialect, "layer_norm pd_op.layer_norm", ReadLayerNorm},
    {&kDialect, "instance_norm pd_op.instance_norm", ReadInstanceNorm},
    {&kDialect, "group_norm pd_op.group_norm", ReadGroupNorm},
    {&kDialect, "rms_norm pd_op.rms_norm", ReadRmsNorm},
    {&kDialect, "fused_rms_norm_quant pd_op.fused_rms_norm_quant",
     ReadFusedRmsNorm},
    {&kDialect, "norm pd_op.norm", ReadL2Norm},
};

}  // namespace axial::internal::dialects::paddle

#endif  // AXIAL_OPS_DIALECTS_PADDLE_NORM_H_
