// MindSpore's arg ops.
#ifndef AXIAL_OPS_DIALECTS_MINDSPORE_ARG_H_
#define AXIAL_OPS_DIALECTS_MINDSPORE_ARG_H_

#include "absl/strings/substitute.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/arg.h"
#include "axial/ops/dialects/families/reduce.h"
#include "axial/ops/dialects/mindspore/dialect.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/arg.h"

namespace axial::internal::dialects::mindspore {

inline CanonicalOp ReadArg(NodeReader& reader, ArgKind kind) {
  ArgOp op(reader.Data(kInput), kind);
  op.copies_layout = true;
  // MindSpore's own ops have another default, and take inputs too.
  const bool is_lite = !IsAmong(reader.op(), "Argmax Argmin");
  op.axes.list =
      is_lite ? reader.IntAsList("axis", 0) : ReadInts(reader, "axis");
  op.axes.list = op.axes.list.name.empty() ? IntList::Of({-1})
                                           : reader.Single(op.axes.list);
  op.top_k = reader.Int("top_k topK", 1);
  if (op.top_k < 1) {
    reader.Fail(
        absl::Substitute("top_k is $0, but must be at least 1", op.top_k));
  }
  op.keep_dims = reader.Flag("keep_dims keepDims") || op.top_k > 1;
  op.index_dtype = (is_lite ? reader.Type("output_type", kTypes)
                            : ReadType(reader, "output_type", "output_type"))
                       .value_or(DType::kInt32);
  if (!reader.Flag("out_max_value outMaxValue")) return op;
  op.index_dtype.reset();
  if (op.top_k > 1) return op;
  ReduceOp extreme(op.input,
                   kind == ArgKind::kMax ? ReduceKind::kMax : ReduceKind::kMin);
  extreme.axes = op.axes;
  extreme.keep_dims = op.keep_dims;
  extreme.refuses_empty = extreme.copies_layout = true;
  return extreme;
}

inline constexpr OpEntry kArgOps[] = {
    {&kDialect, "ArgMaxFusion ArgMax Argmax", With<ReadArg, ArgKind::kMax>},
    {&kDialect, "ArgMinFusion ArgMin Argmin", With<ReadArg, ArgKind::kMin>},
};

}  // namespace axial::internal::dialects::mindspore

#endif  // AXIAL_OPS_DIALECTS_MINDSPORE_ARG_H_
