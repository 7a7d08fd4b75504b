// MindSpore's TopK.
#ifndef AXIAL_OPS_DIALECTS_MINDSPORE_TOPK_H_
#define AXIAL_OPS_DIALECTS_MINDSPORE_TOPK_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/topk.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/mindspore/dialect.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects::mindspore {

inline CanonicalOp ReadTopK(NodeReader& reader) {
  TopKOp op(reader.Data(kInput));
  op.k = reader.Single(reader.Required("k", ReadInts(reader, "k")));
  reader.Flag("sorted");
  if (reader.op() != "TopkExt") op.index_dtype = DType::kInt32;
  // The first op has only the largest, along the last axis.
  if (reader.op() == "TopK") return op;
  const IntList axis = ReadInts(reader, "axis dim");
  if (!axis.name.empty()) op.axis.list = reader.Single(axis);
  op.largest = reader.Flag("largest", true);
  return op;
}

inline constexpr OpEntry kTopKOps[] = {
    {&kDialect, "TopK TopKFusion TopkExt", ReadTopK}};

}  // namespace axial::internal::dialects::mindspore

#endif  // AXIAL_OPS_DIALECTS_MINDSPORE_TOPK_H_
