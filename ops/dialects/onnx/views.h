// ONNX's ops that change only the shape.
#ifndef AXIAL_OPS_DIALECTS_ONNX_VIEWS_H_
#define AXIAL_OPS_DIALECTS_ONNX_VIEWS_H_

#include <cstdint>

#include "absl/strings/substitute.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/flatten.h"
#include "axial/ops/dialects/families/reshape.h"
#include "axial/ops/dialects/families/squeeze.h"
#include "axial/ops/dialects/families/unsqueeze.h"
#include "axial/ops/dialects/onnx/dialect.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::onnx {

inline CanonicalOp ReadUnsqueeze(NodeReader& reader) {
  UnsqueezeOp op(Move{ReadInput(reader, OpsetToMove)});
  // ONNX Runtime takes a scalar here, and in no other op.
  op.axes.list = reader.Required(
      "axes", ReadAxes(reader, kSqueezeAxesInputOpset, {DType::kInt64, 0, 1}));
  return op;
}

inline CanonicalOp ReadSqueeze(NodeReader& reader) {
  SqueezeOp op(Move{ReadInput(reader, OpsetToMove)});
  op.axes.list = ReadAxes(reader, kSqueezeAxesInputOpset);
  op.axes.merges_repeats = true;
  op.axes.empty_is_all =
      op.axes.list.name.empty() || Opset(reader) < kSqueezeAxesInputOpset;
  return op;
}

inline CanonicalOp ReadReshape(NodeReader& reader) {
  ReshapeOp op(Move{ReadInput(reader, ReshapeOpset)});
  op.target = reader.Required(
      "shape", Opset(reader) >= 5 ? reader.Tensor("shape", kInt64Vector)
                                  : reader.List("shape", NodeReader::kList));
  const bool literal =
      Opset(reader) >= kAllowZeroOpset && reader.Flag("allowzero");
  op.zero = literal ? ZeroRule::kLiteral : ZeroRule::kCopy;
  return op;
}

inline CanonicalOp ReadFlatten(NodeReader& reader) {
  const Move move = {ReadInput(reader, FlattenOpset)};
  const int64_t axis = reader.Int("axis", 1);
  // Here alone ONNX Runtime holds to the specification.
  if (axis < 0 && Opset(reader) < kNegativeAxesOpset) {
    reader.Fail(absl::Substitute(
        "axis is $0, but must be at least 0 below version 11", axis));
  }
  return FlattenOp(move, axis);
}

inline constexpr OpEntry kViewOps[] = {
    {&kDialect, "Unsqueeze", ReadUnsqueeze},
    {&kDialect, "Squeeze", ReadSqueeze},
    {&kDialect, "Reshape", ReadReshape},
    {&kDialect, "Flatten", ReadFlatten},
};

}  // namespace axial::internal::dialects::onnx

#endif  // AXIAL_OPS_DIALECTS_ONNX_VIEWS_H_
