// ONNX's Softmax and LogSoftmax.
#ifndef AXIAL_OPS_DIALECTS_ONNX_SOFTMAX_H_
#define AXIAL_OPS_DIALECTS_ONNX_SOFTMAX_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/softmax.h"
#include "axial/ops/dialects/onnx/dialect.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects::onnx {

constexpr int SoftmaxOpset(DType dtype) {
  return IsFloat(dtype) ? OpsetOfType(dtype) : kNever;
}

inline SoftmaxOp ReadSoftmax(NodeReader& reader, bool log) {
  SoftmaxOp op(ReadInput(reader, SoftmaxOpset, "input"), log);
  op.axes.to_end = Opset(reader) < kSoftmaxOneAxisOpset;
  op.axes.list = reader.IntAsList("axis", op.axes.to_end ? 1 : -1);
  op.exact_near_zero = log;  // ONNX's node tests ask for it.
  return op;
}

inline constexpr OpEntry kSoftmaxOps[] = {
    {&kDialect, "Softmax", With<ReadSoftmax, false>},
    {&kDialect, "LogSoftmax", With<ReadSoftmax, true>},
};

}  // namespace axial::internal::dialects::onnx

#endif  // AXIAL_OPS_DIALECTS_ONNX_SOFTMAX_H_
