// TFLite's L2_NORMALIZATION, and the norms that only ONE has.
#ifndef AXIAL_OPS_DIALECTS_TFLITE_NORM_H_
#define AXIAL_OPS_DIALECTS_TFLITE_NORM_H_

#include <cmath>
#include <cstdint>
#include <utility>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/choice.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/norm.h"
#include "axial/ops/dialects/families/norm_export.h"
#include "axial/ops/dialects/families/quantization.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/names.h"
#include "axial/ops/dialects/norm_arguments.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/dialects/tflite/dialect.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects::tflite {

inline constexpr Names kActivation =
    "fused_activation_function fusedActivationFunction activation";

inline CanonicalOp ReadL2Norm(NodeReader& reader) {
  NormOp op(ReadMaybeQuantized(reader), NormOp::kL2);
  op.axes.list = IntList::Of({-1});
  // The options have the field, but the kernels refuse any other value.
  ReadChoice(reader, kActivation, {{0, "NONE"}});
  if (!op.input->type.quantization) {
    op.epsilon = 1e-12;
    op.epsilon_is_floor = true;
    return op;
  }
  // A model file has these on the output tensor.
  const double scale = reader.Float(
      "output_scale", op.dtype == DType::kInt16 ? 0x1p-15 : 0x1p-7);
  op.quantization = CheckedQuantization(
      reader, op.dtype, "output_", scale,
      reader.Int("output_zero_point", op.dtype == DType::kUInt8 ? 128 : 0));
  return op;
}

inline CanonicalOp ReadInstanceNorm(NodeReader& reader) {
  NormOp op(reader.Data(kInput), NormOp::kLayer);
  op.scale = reader.Data("gamma");
  op.bias = reader.Data("beta");
  // An image is NHWC, but a sequence has its channels first.
  const auto& shape = op.input->type.shape;
  SetChannels(reader, op,
              shape && shape->rank() == 3 ? NormOp::kFirst : NormOp::kLast);
  op.min_rank = 3;
  op.max_rank = 4;
  op.fit = NormOp::kPerChannelOrOne;
  op.epsilon = reader.Float("epsilon", 1e-5F);
  constexpr std::pair<float, float> kRanges[] = {
      {0, INFINITY}, {-1, 1}, {0, 6}};
  const int64_t activation =
      ReadChoice(reader, kActivation,
                 {{0, "NONE"}, {1, "RELU"}, {2, "RELU_N1_TO_1"}, {3, "RELU6"}});
  if (activation > 0) op.activation = kRanges[activation - 1];
  return op;
}

inline CanonicalOp ReadRmsNorm(NodeReader& reader) {
  NormOp op(reader.Data(kInput), NormOp::kRms);
  op.scale = reader.Data("gamma");
  op.bias = reader.Optional("beta");  // Only the op's first form had it.
  op.axes.list = IntList::Of({-1});
  op.epsilon = reader.Float("epsilon", 1e-6F);
  return op;
}

inline constexpr OpEntry kNormOps[] = {
    {&kDialect, "L2_NORMALIZATION L2Normalize", ReadL2Norm},
    {&kDialect, "INSTANCE_NORM InstanceNorm", ReadInstanceNorm},
    {&kDialect, "RMS_NORM RmsNorm", ReadRmsNorm},
};

}  // namespace axial::internal::dialects::tflite

#endif  // AXIAL_OPS_DIALECTS_TFLITE_NORM_H_
