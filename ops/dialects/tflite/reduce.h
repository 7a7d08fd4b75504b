// TFLite's and ONE's reductions.
#ifndef AXIAL_OPS_DIALECTS_TFLITE_REDUCE_H_
#define AXIAL_OPS_DIALECTS_TFLITE_REDUCE_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/reduce.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/dialects/tflite/dialect.h"
#include "axial/ops/shape/reduce.h"

namespace axial::internal::dialects::tflite {

inline ReduceOp ReadReduce(NodeReader& reader, ReduceKind kind) {
  const bool plain = kind == ReduceKind::kProd || IsLogical(kind);
  ReduceOp op(plain ? reader.Data(kInput) : ReadMaybeQuantized(reader), kind);
  op.axes.list =
      reader.Required("axis", reader.Tensor("axis axes reduction_indices",
                                            {DType::kInt32, 0, kMaxRank}));
  op.axes.merges_repeats = true;
  op.axes.of_scalar = ScalarAxes::kAny;
  op.keep_dims = reader.Flag("keep_dims keepDims");
  op.quantization = op.input->type.quantization;
  if (!op.rescales()) return op;
  // A model file has these on the output tensor.
  const double scale = reader.Float("output_scale", op.quantization->scale);
  op.quantization = CheckedQuantization(
      reader, op.dtype, "output_", scale,
      reader.Int("output_zero_point", op.quantization->zero_point));
  return op;
}

inline constexpr OpEntry kReduceOps[] = {
    {&kDialect, "SUM Sum", With<ReadReduce, ReduceKind::kSum>},
    {&kDialect, "MEAN Mean", With<ReadReduce, ReduceKind::kMean>},
    {&kDialect, "REDUCE_PROD ReduceProd", With<ReadReduce, ReduceKind::kProd>},
    {&kDialect, "REDUCE_MAX ReduceMax", With<ReadReduce, ReduceKind::kMax>},
    {&kDialect, "REDUCE_MIN ReduceMin", With<ReadReduce, ReduceKind::kMin>},
    {&kDialect, "REDUCE_ALL ReduceAll", With<ReadReduce, ReduceKind::kAll>},
    {&kDialect, "REDUCE_ANY ReduceAny", With<ReadReduce, ReduceKind::kAny>},
};

}  // namespace axial::internal::dialects::tflite

#endif  // AXIAL_OPS_DIALECTS_TFLITE_REDUCE_H_
