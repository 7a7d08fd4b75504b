// Paddle's softmax and log_softmax.
#ifndef AXIAL_OPS_DIALECTS_PADDLE_SOFTMAX_H_
#define AXIAL_OPS_DIALECTS_PADDLE_SOFTMAX_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/softmax.h"
#include "axial/ops/dialects/paddle/dialect.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::paddle {

inline SoftmaxOp ReadSoftmax(NodeReader& reader, bool log) {
  SoftmaxOp op(reader.Data(kInput), log);
  op.axes.list = reader.IntAsList("axis", -1);
  op.axes.of_scalar = ScalarAxes::kZeroOrMinusOne;
  op.dtype = ReadType(reader, "dtype").value_or(op.dtype);
  return op;
}

inline constexpr OpEntry kSoftmaxOps[] = {
    {&kDialect, "softmax pd_op.softmax pd_op.softmax_",
     With<ReadSoftmax, false>},
    {&kDialect, "log_softmax pd_op.log_softmax", With<ReadSoftmax, true>},
};

}  // namespace axial::internal::dialects::paddle

#endif  // AXIAL_OPS_DIALECTS_PADDLE_SOFTMAX_H_
