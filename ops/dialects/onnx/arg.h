// ONNX's arg ops.
#ifndef AXIAL_OPS_DIALECTS_ONNX_ARG_H_
#define AXIAL_OPS_DIALECTS_ONNX_ARG_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/arg.h"
#include "axial/ops/dialects/onnx/dialect.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/arg.h"

namespace axial::internal::dialects::onnx {

inline ArgOp ReadArg(NodeReader& reader, ArgKind kind) {
  ArgOp op(ReadInput(reader, ArgOpset), kind);
  op.axes.list = reader.IntAsList("axis", 0);
  op.keep_dims = reader.Flag("keepdims", true);
  if (Opset(reader) >= kSelectLastOpset && reader.Flag("select_last_index"))
    op.ties = Ties::kLast;
  return op;
}

inline constexpr OpEntry kArgOps[] = {
    {&kDialect, "ArgMax", With<ReadArg, ArgKind::kMax>},
    {&kDialect, "ArgMin", With<ReadArg, ArgKind::kMin>},
};

}  // namespace axial::internal::dialects::onnx

#endif  // AXIAL_OPS_DIALECTS_ONNX_ARG_H_
