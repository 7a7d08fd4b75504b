// MindSpore's arg ops.
#ifndef AXIAL_OPS_DIALECTS_MINDSPORE_ARG_H_
#define AXIAL_OPS_DIALECTS_MINDSPORE_ARG_H_

#include <cstdint>

#include "absl/strings/substitute.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/families/arg.h"
#include "axial/ops/dialects/families/reduce.h"
#include "axial/ops/dialects/families/topk.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/mindspore/dialect.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/arg.h"
#include "axial/ops/shape/widening.h"

namespace axial::internal::dialects::mindspore {

inline TopKOp AsTopK(NodeReader& reader, const ArgOp& arg, const IntList& k,
                     bool gives_values) {
  TopKOp op(arg.input);
  op.k = k;
  op.axis = arg.axes;
  op.largest = arg.kind == ArgKind::kMax;
  op.nan_first = true;
  op.outputs = gives_values ? TopKOp::kValues : TopKOp::kIndices;
  if (gives_values) return op;
  op.index_dtype = arg.index_dtype;
  reader.Fail(
      NodeError(reader.node(), CheckIndexDType("", "index", op.index_dtype)));
  return op;
}

inline CanonicalOp ReadArg(NodeReader& reader, ArgKind kind) {
  ArgOp op(reader.Data(kInput), kind);
  op.copies_layout = true;
  // MindSpore's own ops have another default, and take inputs too.
  const bool is_lite = !IsAmong(reader.op(), "Argmax Argmin");
  op.axes.list =
      is_lite ? reader.IntAsList("axis", 0) : ReadInts(reader, "axis");
  op.axes.list = op.axes.list.name.empty() ? IntList::Of({-1})
                                           : reader.Single(op.axes.list);
  const IntList top_k = reader.IntAsList("top_k topK", 1);
  const int64_t k = top_k.values()->front();
  if (k < 1)
    reader.Fail(absl::Substitute("top_k is $0, but must be at least 1", k));
  op.keep_dims = reader.Flag("keep_dims keepDims");
  op.index_dtype = (is_lite ? reader.Type("output_type", kTypes)
                            : ReadType(reader, "output_type", "output_type"))
                       .value_or(DType::kInt32);
  const bool gives_values = reader.Flag("out_max_value outMaxValue");
  if (k > 1) return AsTopK(reader, op, top_k, gives_values);
  if (!gives_values) return op;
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
