// MindSpore's norms.
#ifndef AXIAL_OPS_DIALECTS_MINDSPORE_NORM_H_
#define AXIAL_OPS_DIALECTS_MINDSPORE_NORM_H_

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/choice.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/norm.h"
#include "axial/ops/dialects/families/norm_export.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/mindspore/dialect.h"
#include "axial/ops/dialects/names.h"
#include "axial/ops/dialects/norm_arguments.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/tensor_type.h"

namespace axial::internal::dialects::mindspore {

inline constexpr Names kGamma = "gamma weight scale";
inline constexpr Names kBeta = "beta bias offset";

inline CanonicalOp ReadLayerNorm(NodeReader& reader) {
  const bool is_lite = reader.op() == "LayerNormFusion";
  NormOp op(reader.Data(kInput), NormOp::kLayer);
  op.scale = is_lite ? reader.Optional(kGamma) : reader.Data(kGamma);
  op.bias = is_lite ? reader.Optional(kBeta) : reader.Data(kBeta);
  op.axes.list = reader.IntAsList("begin_norm_axis", is_lite ? 0 : 1);
  op.axes.to_end = true;
  op.parameter_axis = reader.Int("begin_params_axis", is_lite ? 0 : 1);
  op.epsilon = reader.Float("epsilon", is_lite ? 1e-5F : 1e-7F);
  op.fit = is_lite ? NormOp::kFlat : NormOp::kTrailing;
  op.extras = {NormOp::kMean, NormOp::kVariance};
  if (!is_lite) return op;
  reader.Flag("elementwise_affine");  // The kernel goes by the inputs.
  op.statistic_form = NormOp::kDropped;
  op.statistic_dtype = op.dtype;
  return op;
}

inline CanonicalOp ReadLayerNormExt(NodeReader& reader) {
  NormOp op(reader.Data(kInput), NormOp::kLayer);
  SetNormalizedShape(reader, op, ReadInts(reader, "normalized_shape"));
  op.scale = reader.Optional(kGamma);
  op.bias = reader.Optional(kBeta);
  op.epsilon = reader.Float("eps", 1e-5F);
  op.extras = {NormOp::kMean, NormOp::kInverseDivisor};
  return op;
}

// A line has as many axes as gamma.
inline NormOp ReadRmsNorm(NodeReader& reader, bool adds) {
  NormOp op(reader.Data(adds ? "x1" : kInput), NormOp::kRms);
  if (adds) op.residual = reader.Data("x2");
  op.scale = reader.Data(kGamma);
  const auto& shape = op.scale->type.shape;
  SetLastAxes(reader, op, "gamma", "axes",
              shape ? std::optional(shape->size()) : std::nullopt);
  op.fit = NormOp::kTrailing;
  op.epsilon = reader.Float("epsilon", 1e-6F);
  op.extras = {NormOp::kInverseDivisor};
  if (adds) op.extras.push_back(NormOp::kSum);
  return op;
}

inline CanonicalOp ReadInstanceNorm(NodeReader& reader) {
  NormOp op(reader.Data(kInput), NormOp::kLayer);
  op.scale = reader.Data(kGamma);
  op.bias = reader.Data(kBeta);
  // Lite's kernel asks the tensor's format where the channels are.
  SetChannels(
      reader, op,
      op.input->type.layout == Layout::kNHWC ? NormOp::kLast : NormOp::kFirst);
  op.epsilon = reader.Float("epsilon", 1e-5F);
  return op;
}

inline CanonicalOp ReadGroupNorm(NodeReader& reader) {
  const bool is_lite = reader.op() == "GroupNormFusion";
  NormOp op(reader.Data(kInput), NormOp::kLayer);
  const IntList groups = reader.Required(
      "num_groups", is_lite ? reader.List("num_groups", NodeReader::kListOrInt)
                            : ReadInts(reader, "num_groups"));
  SetChannels(reader, op, NormOp::kFirst, &groups);
  op.scale = reader.Optional(kGamma);
  op.bias = reader.Optional(kBeta);
  op.epsilon = reader.Float("epsilon eps", 1e-5F);
  if (is_lite) {
    reader.Flag("affine");  // The kernel goes by the inputs.
    return op;
  }
  op.extras = {NormOp::kMean, NormOp::kInverseDivisor};
  op.statistic_dtype = op.dtype;
  op.statistic_form = NormOp::kDropped;
  return op;
}

inline CanonicalOp ReadL2Norm(NodeReader& reader) {
  NormOp op(reader.Data(kInput), NormOp::kL2);
  op.axes.list = reader.List("axis", NodeReader::kListOrInt);
  op.epsilon_is_floor = true;
  if (reader.op() == "L2Normalize") {
    op.axes.list = op.axes.list.name.empty() ? IntList::Of({0})
                                             : reader.Single(op.axes.list);
    op.epsilon = reader.Float("epsilon", 1e-4F);
    return op;
  }
  op.axes.merges_repeats = op.axes.empty_is_all = true;
  op.epsilon = reader.Float("epsilon", 0);
  // Lite raises a smaller one to this when it loads the node.
  if (op.epsilon >= 0 && op.epsilon < 1e-6) op.epsilon = 1e-6F;
  const int64_t activation =
      ReadChoice(reader, "activation_type activationType",
                 {{0, "NO_ACTIVATION"}, {1, "RELU"}, {3, "RELU6"}});
  if (activation > 0) op.activation.emplace(0, activation == 1 ? INFINITY : 6);
  return op;
}

inline constexpr OpEntry kNormOps[] = {
    {&kDialect, "LayerNorm LayerNormFusion", ReadLayerNorm},
    {&kDialect, "LayerNormExt", ReadLayerNormExt},
    {&kDialect, "RmsNorm", With<ReadRmsNorm, false>},
    {&kDialect, "AddRmsNorm", With<ReadRmsNorm, true>},
    {&kDialect, "InstanceNorm", ReadInstanceNorm},
    {&kDialect, "GroupNorm GroupNormFusion", ReadGroupNorm},
    {&kDialect, "L2Normalize L2NormalizeFusion L2Norm", ReadL2Norm},
};

}  // namespace axial::internal::dialects::mindspore

#endif  // AXIAL_OPS_DIALECTS_MINDSPORE_NORM_H_
