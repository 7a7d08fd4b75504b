// TFLite's and ONE's SOFTMAX and LOG_SOFTMAX.
#ifndef AXIAL_OPS_DIALECTS_TFLITE_SOFTMAX_H_
#define AXIAL_OPS_DIALECTS_TFLITE_SOFTMAX_H_

#include <cstdint>

#include "absl/strings/substitute.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/families/quantization.h"
#include "axial/ops/dialects/families/softmax.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/dialects/tflite/dialect.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects::tflite {

// A model file has these on the output tensor. The defaults are the only ones
// that the converter writes.
inline void ReadQuantizedResult(NodeReader& reader, SoftmaxOp& op) {
  const DType input = op.dtype;
  if (!IsInteger(input) || SizeOf(input) > 2) return;  // It has been refused.
  if (!op.log) op.dtype = reader.Type("output_type", kTypes).value_or(input);
  if (op.dtype != input && op.dtype != DType::kInt16) {
    reader.Fail(absl::Substitute(
        "output_type is $0, but must be int16 or the input's dtype, $1",
        Text(op.dtype), Text(input)));
    op.dtype = input;
  }
  const int64_t zero_point = op.log                   ? Highest(op.dtype)
                             : input == DType::kInt16 ? 0
                                                      : Lowest(op.dtype);
  // The steps span [0, 1), or (-16, 0] for the logarithm.
  const int64_t steps =
      Highest(op.dtype) + 1 - (op.log ? Lowest(op.dtype) : zero_point);
  const double scale = reader.Float(
      "output_scale", (op.log ? 16 : 1) / static_cast<double>(steps));
  op.quantization =
      CheckedQuantization(reader, op.dtype, "output_", scale,
                          reader.Int("output_zero_point", zero_point));
}

inline SoftmaxOp ReadSoftmax(NodeReader& reader, bool log) {
  SoftmaxOp op(ReadMaybeQuantized(reader), log);
  op.axes.list = IntList::Of({-1});
  if (!log) op.beta = reader.Float("beta", 1);
  if (op.input->type.quantization) ReadQuantizedResult(reader, op);
  return op;
}

inline constexpr OpEntry kSoftmaxOps[] = {
    {&kDialect, "SOFTMAX Softmax", With<ReadSoftmax, false>},
    {&kDialect, "LOG_SOFTMAX LogSoftmax", With<ReadSoftmax, true>},
};

}  // namespace axial::internal::dialects::tflite

#endif  // AXIAL_OPS_DIALECTS_TFLITE_SOFTMAX_H_
