// Paddle's arg ops.
#ifndef AXIAL_OPS_DIALECTS_PADDLE_ARG_H_
#define AXIAL_OPS_DIALECTS_PADDLE_ARG_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/arg.h"
#include "axial/ops/dialects/paddle/dialect.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/arg.h"

namespace axial::internal::dialects::paddle {

inline ArgOp ReadArg(NodeReader& reader, ArgKind kind) {
  ArgOp op(reader.Data(kInput), kind);
  op.axes = ReadAxis(reader, "axis", {});
  op.keep_dims = reader.Flag("keepdims keepdim");
  // Even a scalar keeps its axis.
  op.scalar_as_vector =
      LacksScalars(reader) ||
      (op.keep_dims && !op.axes.takes_all() && IsScalar(*op.input));
  op.index_dtype = ReadType(reader, "dtype").value_or(DType::kInt64);
  return op;
}

inline constexpr OpEntry kArgOps[] = {
    {&kDialect, "argmax arg_max pd_op.argmax", With<ReadArg, ArgKind::kMax>},
    {&kDialect, "argmin arg_min pd_op.argmin", With<ReadArg, ArgKind::kMin>},
};

}  // namespace axial::internal::dialects::paddle

#endif  // AXIAL_OPS_DIALECTS_PADDLE_ARG_H_
