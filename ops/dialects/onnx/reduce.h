// ONNX's reductions.
#ifndef AXIAL_OPS_DIALECTS_ONNX_REDUCE_H_
#define AXIAL_OPS_DIALECTS_ONNX_REDUCE_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/reduce.h"
#include "axial/ops/dialects/onnx/dialect.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/reduce.h"

namespace axial::internal::dialects::onnx {

inline ReduceOp ReadReduce(NodeReader& reader, ReduceKind kind) {
  const auto opset_for = [&](DType dtype) { return ReduceOpset(kind, dtype); };
  ReduceOp op(ReadInput(reader, opset_for), kind);
  const int input_opset = AxesInputOpset(kind);
  op.axes.list = ReadAxes(reader, input_opset);
  op.axes.merges_repeats = true;
  op.keep_dims = reader.Flag("keepdims", true);
  op.axes.empty_is_all =
      Opset(reader) < input_opset || !reader.Flag("noop_with_empty_axes");
  op.integer_logs = Opset(reader) < 28;
  return op;
}

inline constexpr OpEntry kReduceOps[] = {
    {&kDialect, "ReduceSum", With<ReadReduce, ReduceKind::kSum>},
    {&kDialect, "ReduceMean", With<ReadReduce, ReduceKind::kMean>},
    {&kDialect, "ReduceProd", With<ReadReduce, ReduceKind::kProd>},
    {&kDialect, "ReduceMax", With<ReadReduce, ReduceKind::kMax>},
    {&kDialect, "ReduceMin", With<ReadReduce, ReduceKind::kMin>},
    {&kDialect, "ReduceL1", With<ReadReduce, ReduceKind::kL1>},
    {&kDialect, "ReduceL2", With<ReadReduce, ReduceKind::kL2>},
    {&kDialect, "ReduceSumSquare", With<ReadReduce, ReduceKind::kSumSquare>},
    {&kDialect, "ReduceLogSum", With<ReadReduce, ReduceKind::kLogSum>},
    {&kDialect, "ReduceLogSumExp", With<ReadReduce, ReduceKind::kLogSumExp>},
};

}  // namespace axial::internal::dialects::onnx

#endif  // AXIAL_OPS_DIALECTS_ONNX_REDUCE_H_
