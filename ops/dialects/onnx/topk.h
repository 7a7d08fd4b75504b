// ONNX's TopK.
#ifndef AXIAL_OPS_DIALECTS_ONNX_TOPK_H_
#define AXIAL_OPS_DIALECTS_ONNX_TOPK_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/topk.h"
#include "axial/ops/dialects/onnx/dialect.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::onnx {

inline CanonicalOp ReadTopK(NodeReader& reader) {
  TopKOp op(ReadInput(reader, TopKOpset, "X"));
  op.k = Opset(reader) >= kTopKInputOpset
             ? reader.Required("K", reader.Tensor("K k", kInt64Vector))
             : reader.Required("k", reader.List("k", NodeReader::kListOrInt));
  op.k = reader.Single(op.k);
  op.axis.list = reader.IntAsList("axis", -1);
  if (Opset(reader) >= kTopKSmallestOpset) {
    op.largest = reader.Flag("largest", true);
    reader.Flag("sorted");
  }
  return op;
}

inline constexpr OpEntry kTopKOps[] = {{&kDialect, "TopK", ReadTopK}};

}  // namespace axial::internal::dialects::onnx

#endif  // AXIAL_OPS_DIALECTS_ONNX_TOPK_H_
