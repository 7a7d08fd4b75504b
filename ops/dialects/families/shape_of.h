// Shape, which gives some extents of its input as a tensor.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_SHAPE_OF_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_SHAPE_OF_H_

#include <cstdint>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/indexing.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

struct ShapeOfOp {
  const Operand* input = nullptr;
  DType dtype = DType::kInt64;
  // Of the axes, clamped as a slice's bounds are.
  int64_t start = 0;
  int64_t end = INT64_MAX;
};

// The input's rank is known.
inline SliceRange AxesOf(const ShapeOfOp& op) {
  return ClampSlice(op.input->type.shape->rank(), op.start, op.end, 1);
}

inline Status InferOp(ShapeOfOp& op, OutputTypes& outputs) {
  if (op.dtype != DType::kInt32 && op.dtype != DType::kInt64) {
    return Invalid("", "out_type is ", op.dtype,
                   ", but must be int32 or int64");
  }
  const MaybeShape& input = op.input->type.shape;
  outputs.push_back({op.dtype, Repeated(1)});
  if (!input) return {};
  outputs[0].shape = Repeated(1, AxesOf(op).count);
  for (const SymbolicDim& dim : *input) {
    if (op.dtype == DType::kInt64 || dim.number().value_or(0) <= INT32_MAX)
      continue;
    return Invalid("", "input shape is ", *input,
                   ", but its extents must fit in the output's int32");
  }
  return {};
}

inline Draft::Values ExportOp(const ShapeOfOp& op, Draft& draft) {
  const Draft::Value x =
      AddCast(draft, draft.Input(*op.input), MoveCarrier(op.input->type.dtype));
  const bool is_whole = op.start == 0 && op.end == INT64_MAX;
  Draft::Attributes attributes;
  if (!is_whole && draft.opset() >= 15)
    attributes = {{"start", op.start}, {"end", op.end}};
  Draft::Value shape = draft.Add(DType::kInt64, "Shape", {x}, attributes);
  if (!is_whole && attributes.empty())
    shape = AddSlice(draft, shape, {op.start}, {op.end}, {0});
  return {AddCast(draft, shape, op.dtype)};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_SHAPE_OF_H_
