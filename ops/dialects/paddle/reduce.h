// Paddle's reductions.
#ifndef AXIAL_OPS_DIALECTS_PADDLE_REDUCE_H_
#define AXIAL_OPS_DIALECTS_PADDLE_REDUCE_H_

#include <optional>

#include "absl/strings/match.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/reduce.h"
#include "axial/ops/dialects/paddle/dialect.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/reduce.h"

namespace axial::internal::dialects::paddle {

// Whether a reduction without axes takes the first one, and not all.
inline bool DefaultsToFirstAxis(const NodeReader& reader, ReduceKind kind) {
  if (kind != ReduceKind::kLogSumExp)
    return absl::StartsWith(reader.op(), "reduce_");
  // Release 3.2 changed it.
  return reader.node().version ? IsBefore(reader, 3, 2)
                               : IsOlderProgram(reader);
}

inline void ReadResultType(NodeReader& reader, ReduceOp& op) {
  const bool is_sum = op.kind == ReduceKind::kSum;
  const std::optional<DType> dtype = ReadType(reader, "dtype out_dtype");
  // Every older reduction has out_dtype, and only the sum's kernel reads it.
  if (dtype && (is_sum || !reader.HasAttribute("out_dtype"))) {
    op.dtype = *dtype;
    // Paddle adds bools as C++ does.
    if (is_sum && op.dtype == DType::kBool) op.kind = ReduceKind::kAny;
  } else if (is_sum &&
             (op.dtype == DType::kBool || op.dtype == DType::kInt32)) {
    op.dtype = DType::kInt64;
  } else if (op.kind == ReduceKind::kLogSumExp) {
    op.dtype = ForLogs(op.dtype);
  }
  op.cast = kCastRules;
}

inline ReduceOp ReadReduce(NodeReader& reader, ReduceKind kind) {
  ReduceOp op(reader.Data(kInput), kind);
  op.axes.list = ReadAxes(reader, "axis dim dims");
  // add_n has none of a reduction's arguments.
  if (reader.op() == "sum" && IsOlderProgram(reader) &&
      op.axes.list.name.empty() &&
      !reader.HasAttribute("keepdim keep_dim reduce_all dtype out_dtype")) {
    reader.Disown(
        "with the slot X this op is add_n, which axial does not have; the "
        "reduction is reduce_sum, or sum with the slot x");
  }
  if (op.axes.list.name.empty() && DefaultsToFirstAxis(reader, kind)) {
    op.axes.list = IntList::Of({0});
  }
  if (reader.Flag("reduce_all")) op.axes.list = {};
  op.axes.merges_repeats = op.axes.empty_is_all = true;
  op.axes.of_scalar = ScalarAxes::kZeroOrMinusOne;
  op.keep_dims = reader.Flag("keepdim keep_dim");
  op.scalar_as_vector = LacksScalars(reader);
  op.copies_layout = true;
  ReadResultType(reader, op);
  return op;
}

inline constexpr OpEntry kReduceOps[] = {
    {&kDialect, "sum reduce_sum pd_op.sum", With<ReadReduce, ReduceKind::kSum>},
    {&kDialect, "mean reduce_mean pd_op.mean",
     With<ReadReduce, ReduceKind::kMean>},
    {&kDialect, "prod reduce_prod pd_op.prod",
     With<ReadReduce, ReduceKind::kProd>},
    {&kDialect, "max reduce_max amax reduce_amax pd_op.max pd_op.amax",
     With<ReadReduce, ReduceKind::kMax>},
    {&kDialect, "min reduce_min amin reduce_amin pd_op.min pd_op.amin",
     With<ReadReduce, ReduceKind::kMin>},
    {&kDialect, "all reduce_all pd_op.all", With<ReadReduce, ReduceKind::kAll>},
    {&kDialect, "any reduce_any pd_op.any", With<ReadReduce, ReduceKind::kAny>},
    {&kDialect, "logsumexp pd_op.logsumexp",
     With<ReadReduce, ReduceKind::kLogSumExp>},
};

}  // namespace axial::internal::dialects::paddle

#endif  // AXIAL_OPS_DIALECTS_PADDLE_REDUCE_H_
