// MindSpore's ops that change only the shape.
#ifndef AXIAL_OPS_DIALECTS_MINDSPORE_VIEWS_H_
#define AXIAL_OPS_DIALECTS_MINDSPORE_VIEWS_H_

#include <cstdint>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/flatten.h"
#include "axial/ops/dialects/families/reshape.h"
#include "axial/ops/dialects/families/squeeze.h"
#include "axial/ops/dialects/families/unsqueeze.h"
#include "axial/ops/dialects/mindspore/dialect.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::mindspore {

inline CanonicalOp ReadUnsqueeze(NodeReader& reader) {
  const Move move = ReadMove(reader);
  const IntList axes = reader.List("axis axes", NodeReader::kListOrInt);
  if (axes.empty()) {
    SqueezeOp op(move);
    op.axes.empty_is_all = true;
    return op;
  }
  UnsqueezeOp op(move);
  op.axes.list = axes;
  return op;
}

inline CanonicalOp ReadExpandDims(NodeReader& reader) {
  UnsqueezeOp op(ReadMove(reader));
  op.axes.list =
      reader.Single(reader.Required("axis", ReadInts(reader, "axis dim")));
  return op;
}

inline CanonicalOp ReadSqueeze(NodeReader& reader) {
  SqueezeOp op(ReadMove(reader));
  op.axes.list = ReadInts(reader, "axis axes");
  op.axes.empty_is_all = true;
  return op;
}

inline CanonicalOp ReadReshape(NodeReader& reader) {
  ReshapeOp op(ReadMove(reader));
  op.target = reader.Required("shape", ReadInts(reader, "shape"));
  op.zero = ZeroRule::kCopyUnlessEmpty;
  return op;
}

inline CanonicalOp ReadFlatten(NodeReader& reader) {
  const Move move = ReadMove(reader);
  const int64_t axis = reader.Int("axis", 1);
  if (IsScalar(*move.input))
    reader.Fail("input rank is 0, but must be at least 1");
  return FlattenOp(move, axis);
}

inline constexpr OpEntry kViewOps[] = {
    {&kDialect, "Unsqueeze", ReadUnsqueeze},
    {&kDialect, "ExpandDims", ReadExpandDims},
    {&kDialect, "Squeeze", ReadSqueeze},
    {&kDialect, "Reshape", ReadReshape},
    {&kDialect, "Flatten", ReadFlatten},
};

}  // namespace axial::internal::dialects::mindspore

#endif  // AXIAL_OPS_DIALECTS_MINDSPORE_VIEWS_H_
