// Paddle's ops that change only the shape.
#ifndef AXIAL_OPS_DIALECTS_PADDLE_VIEWS_H_
#define AXIAL_OPS_DIALECTS_PADDLE_VIEWS_H_

#include <cstdint>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/flatten.h"
#include "axial/ops/dialects/families/reshape.h"
#include "axial/ops/dialects/families/squeeze.h"
#include "axial/ops/dialects/families/unsqueeze.h"
#include "axial/ops/dialects/paddle/dialect.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::paddle {

inline CanonicalOp ReadUnsqueeze(NodeReader& reader) {
  UnsqueezeOp op(Move{reader.Data(kInput)});
  op.axes.list = ReadAxes(reader, "axis axes");
  op.sequential = true;
  return op;
}

inline CanonicalOp ReadSqueeze(NodeReader& reader) {
  SqueezeOp op(Move{reader.Data(kInput)});
  op.axes.list = ReadAxes(reader, "axis axes");
  op.axes.merges_repeats = op.axes.empty_is_all = op.only_if_one = true;
  op.axes.of_scalar = ScalarAxes::kZeroOrMinusOne;
  return op;
}

inline CanonicalOp ReadReshape(NodeReader& reader) {
  ReshapeOp op(Move{reader.Data(kInput), /*copies_layout=*/true});
  op.target = ReadInts(reader, "shape", "shape Shape", "ShapeTensor");
  // There the attribute defaults to a scalar's shape.
  if (!IsOlderProgram(reader)) reader.Required("shape", op.target);
  op.zero = ZeroRule::kCopy;
  return op;
}

inline CanonicalOp ReadFlatten2D(NodeReader& reader) {
  const Move move = {reader.Data(kInput), /*copies_layout=*/true};
  return FlattenOp(move, reader.Int("axis", 1));
}

inline CanonicalOp ReadFlatten(NodeReader& reader) {
  const bool is_bare = reader.op() == "flatten";
  // The oldest op of this name is flatten2's predecessor.
  if (is_bare && (reader.HasAttribute("axis") ||
                  (IsOlderProgram(reader) &&
                   !reader.HasAttribute("start_axis stop_axis")))) {
    return ReadFlatten2D(reader);
  }
  const Move move = {reader.Data(kInput), /*copies_layout=*/true};
  // The bare name has the defaults of paddle.flatten, which no op has.
  const int64_t start = reader.Int("start_axis", is_bare ? 0 : 1);
  return MergeAxesOp(move, start, reader.Int("stop_axis", is_bare ? -1 : 1));
}

inline constexpr OpEntry kViewOps[] = {
    {&kDialect, "unsqueeze unsqueeze2 pd_op.unsqueeze pd_op.unsqueeze_",
     ReadUnsqueeze},
    {&kDialect, "squeeze squeeze2 pd_op.squeeze pd_op.squeeze_", ReadSqueeze},
    {&kDialect, "reshape reshape2 pd_op.reshape pd_op.reshape_", ReadReshape},
    {&kDialect, "flatten flatten_contiguous_range pd_op.flatten pd_op.flatten_",
     ReadFlatten},
    {&kDialect, "flatten2", ReadFlatten2D},
};

}  // namespace axial::internal::dialects::paddle

#endif  // AXIAL_OPS_DIALECTS_PADDLE_VIEWS_H_
