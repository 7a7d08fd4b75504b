// DepthToSpace and SpaceToDepth.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_BLOCKS_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_BLOCKS_H_

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/move.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/indexing.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/depth_to_space.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

struct BlocksOp : Move {
  bool to_space = true;
  int64_t block = 1;
  BlockOptions options = {};
};

inline Status InferOp(BlocksOp& op, OutputTypes& outputs) {
  const SymbolicShape input = op.input->type.shape.value_or(Repeated(4));
  const Result<SymbolicShape> shape =
      op.to_space
          ? InferDepthToSpaceShape(input, op.block, op.options.channels)
          : InferSpaceToDepthShape(input, op.block, op.options.channels);
  op.copies_layout = true;
  if (shape.ok()) outputs.push_back(MovedType(op, *shape));
  return shape.status();
}

// An extent in terms of the input: that of `axis`, times `times` over `over`.
// Without an axis it is `times`.
struct BlockExtent {
  std::optional<int> axis;
  int64_t times = 1;
  int64_t over = 1;
};

// `shape` is that of the op's input, whose extents may be unknown.
inline Draft::Value AddBlockReshape(const BlocksOp& op, Draft& draft,
                                    Draft::Value x, Draft::Value shape,
                                    const std::vector<BlockExtent>& extents) {
  const std::optional<Shape> known = op.input->type.concrete_shape();
  Ints axes;
  Ints times;
  Ints over;
  Ints plus;
  for (const BlockExtent& extent : extents) {
    axes.push_back(extent.axis.value_or(0));
    times.push_back(extent.axis ? extent.times : 0);
    over.push_back(extent.over);
    plus.push_back(extent.axis ? 0 : extent.times);
    if (known)
      plus.back() +=
          (*known)[extent.axis.value_or(0)] / extent.over * times.back();
  }
  Draft::Value target = draft.Vector(plus);
  if (!known) {
    const Draft::Value picked =
        draft.Add("Gather", {shape, draft.Vector(axes)});
    target = draft.Add(
        "Add",
        {draft.Add("Mul", {draft.Add("Div", {picked, draft.Vector(over)}),
                           draft.Vector(times)}),
         target});
  }
  return AddLiteralReshape(draft, x, MayBeEmpty(*op.input), target,
                           extents.size());
}

// For any dtype, order and layout: six axes are transposed.
inline Draft::Value ExportAsTranspose(const BlocksOp& op, Draft& draft,
                                      Draft::Value x) {
  // The six, in the order that an NHWC image with many pixels has them.
  enum : uint8_t { kBatch, kHeight, kRow, kWidth, kColumn, kDepth };
  const bool first = op.options.channels == Channels::kFirst;
  const int64_t block = op.block;
  const int depth = first ? 1 : 3;
  const int height = first ? 2 : 1;
  Ints wide = Range(0, 6);
  if (first) std::rotate(wide.begin() + 1, wide.end() - 1, wide.end());
  Ints deep = {kBatch, kHeight, kWidth};
  const Ints channels = op.options.order == DepthOrder::kDcr
                            ? Ints{kRow, kColumn, kDepth}
                            : Ints{kDepth, kRow, kColumn};
  deep.insert(deep.begin() + depth, channels.begin(), channels.end());
  const int64_t side = op.to_space ? 1 : block;
  const BlockExtent six[] = {{0},
                             {height, 1, side},
                             {std::nullopt, block},
                             {height + 1, 1, side},
                             {std::nullopt, block},
                             {depth, 1, op.to_space ? block * block : 1}};
  const Ints& from = op.to_space ? deep : wide;
  std::vector<BlockExtent> split;
  Ints perm;
  for (const int64_t axis : from) split.push_back(six[axis]);
  for (const int64_t axis : op.to_space ? wide : deep)
    perm.push_back(std::find(from.begin(), from.end(), axis) - from.begin());
  std::vector<BlockExtent> joined = {{0}};
  for (int axis = 1; axis < 4; ++axis) {
    const int64_t factor = axis == depth ? block * block : block;
    joined.push_back((axis == depth) == op.to_space
                         ? BlockExtent{axis, 1, factor}
                         : BlockExtent{axis, factor, 1});
  }
  const Draft::Value shape = draft.Add(DType::kInt64, "Shape", {x});
  x = draft.Add("Transpose", {AddBlockReshape(op, draft, x, shape, split)},
                {{"perm", perm}});
  return AddBlockReshape(op, draft, x, shape, joined);
}

inline Draft::Value ExportBlocks(const BlocksOp& op, Draft& draft,
                                 Draft::Value x) {
  const bool is_crd = op.options.order == DepthOrder::kCrd;
  const bool has_kernel =
      IsFloat(x.dtype) ||
      (IsInteger(x.dtype) && SizeOf(x.dtype) == 1 && draft.opset() >= 11);
  if (!has_kernel || (is_crd && draft.opset() < (op.to_space ? 11 : 28)))
    return ExportAsTranspose(op, draft, x);
  Draft::Attributes attributes = {{"blocksize", op.block}};
  if (is_crd) attributes.emplace_back("mode", std::string("CRD"));
  const bool last = op.options.channels == Channels::kLast;
  if (last) x = draft.Add("Transpose", {x}, {{"perm", Ints{0, 3, 1, 2}}});
  x = draft.Add(op.to_space ? "DepthToSpace" : "SpaceToDepth", {x}, attributes);
  return last ? draft.Add("Transpose", {x}, {{"perm", Ints{0, 2, 3, 1}}}) : x;
}

inline Draft::Values ExportOp(const BlocksOp& op, Draft& draft) {
  const DType dtype = op.input->type.dtype;
  const DType carrier = IsFloat(dtype) && SizeOf(dtype) == 2
                            ? DType::kFloat32
                            : MoveCarrier(dtype);
  return CarryAs(draft, *op.input, carrier,
                 [&](Draft::Value x) { return ExportBlocks(op, draft, x); });
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_BLOCKS_H_
