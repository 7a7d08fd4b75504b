// Paddle's topk.
#ifndef AXIAL_OPS_DIALECTS_PADDLE_TOPK_H_
#define AXIAL_OPS_DIALECTS_PADDLE_TOPK_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/topk.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/paddle/dialect.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::paddle {

inline CanonicalOp ReadTopK(NodeReader& reader) {
  TopKOp op(reader.Data(kInput));
  const IntList attribute = reader.List("k", NodeReader::kListIntOrTensors);
  const IntList tensor = reader.Tensor("k K", {});
  op.k = tensor.name.empty() ? attribute : tensor;
  op.k = reader.Single(op.k.name.empty() ? IntList::Of({1}) : op.k);
  op.k.name = "k";
  op.axis.of_scalar = ScalarAxes::kZeroOrMinusOne;
  // The first op has only the largest, along the last axis.
  if (reader.op() == "top_k") return op;
  op.axis.list = reader.IntAsList("axis", -1);
  op.largest = reader.Flag("largest", true);
  reader.Flag("sorted");
  return op;
}

inline constexpr OpEntry kTopKOps[] = {
    {&kDialect, "topk top_k top_k_v2 pd_op.topk", ReadTopK}};

}  // namespace axial::internal::dialects::paddle

#endif  // AXIAL_OPS_DIALECTS_PADDLE_TOPK_H_
