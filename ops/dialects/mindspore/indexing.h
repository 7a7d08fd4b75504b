// MindSpore's indexing ops.
#ifndef AXIAL_OPS_DIALECTS_MINDSPORE_INDEXING_H_
#define AXIAL_OPS_DIALECTS_MINDSPORE_INDEXING_H_

#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

#include "absl/strings/substitute.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/choice.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/blocks.h"
#include "axial/ops/dialects/families/concat.h"
#include "axial/ops/dialects/families/expand.h"
#include "axial/ops/dialects/families/gather.h"
#include "axial/ops/dialects/families/one_axis.h"
#include "axial/ops/dialects/families/pad.h"
#include "axial/ops/dialects/families/pad_export.h"
#include "axial/ops/dialects/families/shape_of.h"
#include "axial/ops/dialects/families/slice.h"
#include "axial/ops/dialects/families/slice_export.h"
#include "axial/ops/dialects/families/split.h"
#include "axial/ops/dialects/families/tile.h"
#include "axial/ops/dialects/indexing_arguments.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/mindspore/dialect.h"
#include "axial/ops/dialects/names.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/depth_to_space.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/pad.h"
#include "axial/ops/shape/tensor_type.h"

namespace axial::internal::dialects::mindspore {

inline AxisArgument ReadOneAxis(NodeReader& reader, Names names) {
  const IntList list = ReadInts(reader, names);
  return OneAxis(list.name.empty() ? IntList::Of({0}) : reader.Single(list));
}

inline IntList ReadRequired(NodeReader& reader, Names names) {
  return reader.Required(names, ReadInts(reader, names));
}

inline CanonicalOp ReadGather(NodeReader& reader) {
  return GatherOp{
      {reader.Data("x input input_params params"), /*copies_layout=*/true},
      reader.Data("indices input_indices"),
      ReadOneAxis(reader, "axis"),
      reader.Int("batch_dims", 0)};
}

inline CanonicalOp ReadGatherD(NodeReader& reader) {
  GatherElementsOp op{ReadMove(reader)};
  op.axis = OneAxis(reader.Single(ReadRequired(reader, "dim")));
  op.indices = reader.Data("index");
  return op;
}

inline CanonicalOp ReadConcat(NodeReader& reader, bool stacks) {
  ConcatOp op{reader.Variadic("x tensors input_x"),
              OneAxis(reader.IntAsList("axis", 0)), stacks,
              /*copies_layout=*/true};
  // Compiling a graph notes the number of inputs.
  reader.Find("num N inputNums");
  return op;
}

inline CanonicalOp ReadUnstack(NodeReader& reader) {
  SplitOp op{ReadMove(reader), OneAxis(reader.IntAsList("axis", 0))};
  op.parts = Parts::kUnstacked;
  ReadPartCount(reader, "num", op);
  return op;
}

inline CanonicalOp ReadSplit(NodeReader& reader) {
  SplitOp op{ReadMove(reader), OneAxis(reader.IntAsList("axis split_dim", 0)),
             ReadInts(reader, "size_splits")};
  ReadPartCount(reader, "output_num num_split", op);
  return op;
}

inline CanonicalOp ReadSlice(NodeReader& reader) {
  return SliceOp{ReadMove(reader), SliceBounds::kSizes,
                 ReadRequired(reader, "begin"), ReadRequired(reader, "size"),
                 reader.List("axes", NodeReader::kList)};
}

inline CanonicalOp ReadStridedSlice(NodeReader& reader) {
  SliceOp op{ReadMove(reader), SliceBounds::kPython,
             ReadRequired(reader, "begin"), ReadRequired(reader, "end")};
  // Lite's converter gives ONNX's Slice five inputs.
  const bool has_axes =
      reader.HasSlot("axes") || (reader.node().inputs.size() == 5 &&
                                 !reader.node().inputs[4].operands.empty());
  if (has_axes) {
    op.bounds = SliceBounds::kOnnx;
    op.axes = reader.Tensor("axes", {});
  }
  op.steps = ReadRequired(reader, "strides");
  op.masks = ReadSliceMasks(reader);
  if (has_axes && op.masks.any())
    reader.Fail("a mask is set, but must be 0 with the input axes");
  return op;
}

inline CanonicalOp ReadBroadcastTo(NodeReader& reader) {
  ExpandOp op{ReadMove(reader), ReadRequired(reader, "shape")};
  op.minus_one_keeps = true;
  return op;
}

// The second input, or the attribute, which is flat or has a row for each axis.
inline IntList ReadPaddings(NodeReader& reader) {
  const Operand* tensor = reader.Unchecked("paddings");
  const Attribute* const attribute = reader.Find("paddings");
  if (tensor == nullptr && attribute != nullptr) {
    const auto* const tensors =
        std::get_if<std::vector<Operand>>(&attribute->value);
    if (tensors == nullptr || tensors->size() != 1)
      return reader.List("paddings", NodeReader::kList);
    tensor = tensors->data();
  }
  return reader.Required("paddings",
                         ReadPairs(reader, tensor, /*may_be_flat=*/true));
}

// Lite's PadFusion, and MindSpore's Pad and MirrorPad.
inline CanonicalOp ReadPad(NodeReader& reader) {
  PadOp op{ReadMove(reader), ReadPaddings(reader)};
  constexpr PadMode kModes[] = {PadMode::kConstant, PadMode::kReflect,
                                PadMode::kSymmetric};
  if (reader.op() == "MirrorPad") {
    op.mode =
        kModes[ReadChoice(reader, "mode", {{1, "REFLECT"}, {2, "SYMMETRIC"}})];
  } else {
    op.mode =
        kModes[ReadChoice(reader, "padding_mode",
                          {{0, "CONSTANT"}, {1, "REFLECT"}, {2, "SYMMETRIC"}})];
    op.value = reader.Optional("constant_value");
    op.casts_value = true;
    op.number = reader.Float("constant_value", 0);
  }
  return op;
}

// Its pads are for the last axes, from the last one back.
inline CanonicalOp ReadPadV3(NodeReader& reader) {
  PadOp op{ReadMove(reader), ReadRequired(reader, "paddings"),
           reader.Flag("paddings_contiguous", true), IntList()};
  op.value = reader.Optional("constant_value");
  op.mode = static_cast<PadMode>(ReadChoice(
      reader, "mode",
      {{0, "constant"}, {1, "edge"}, {2, "reflect"}, {4, "circular"}}));
  if (!op.pads.items) op.axes->items.reset();
  for (size_t i = 0; op.pads.items && i < op.pads.items->size() / 2; ++i)
    op.axes->items->emplace_back(-1 - static_cast<int64_t>(i));
  return op;
}

inline CanonicalOp ReadTile(NodeReader& reader) {
  return TileOp{ReadMove(reader), ReadRequired(reader, "dims multiples"),
                Repeats::kOfLastAxes};
}

inline CanonicalOp ReadTileFusion(NodeReader& reader) {
  return TileOp{ReadMove(reader), ReadRequired(reader, "multiples"),
                Repeats::kOfNamedAxes, reader.List("dims", NodeReader::kList)};
}

inline CanonicalOp ReadBlocks(NodeReader& reader, bool to_space) {
  BlocksOp op{ReadMove(reader), to_space, RequiredInt(reader, "block_size")};
  const bool last =
      ReadChoice(reader, "format data_format", {{0, "NCHW"}, {1, "NHWC"}}) == 1;
  if (last) op.options.channels = Channels::kLast;
  // Lite's kernel goes by the tensor, and MindSpore's by the attribute.
  if (op.input->type.layout == (last ? Layout::kNCHW : Layout::kNHWC)) {
    reader.Fail(
        absl::Substitute("format is $0, but must be the input's layout, $1",
                         last ? "NHWC" : "NCHW", last ? "NCHW" : "NHWC"));
  }
  if (to_space) op.options.order = ReadDepthOrder(reader);
  return op;
}

inline CanonicalOp ReadShape(NodeReader& reader, DType dtype) {
  return ShapeOfOp{reader.Data(kInput), dtype};
}

inline constexpr OpEntry kIndexingOps[] = {
    {&kDialect, "Gather", ReadGather},
    {&kDialect, "GatherD", ReadGatherD},
    {&kDialect, "Concat", With<ReadConcat, false>},
    {&kDialect, "Stack", With<ReadConcat, true>},
    {&kDialect, "Unstack", ReadUnstack},
    {&kDialect, "Split SplitV", ReadSplit},
    {&kDialect, "SliceFusion Slice", ReadSlice},
    {&kDialect, "StridedSlice", ReadStridedSlice},
    {&kDialect, "BroadcastTo", ReadBroadcastTo},
    {&kDialect, "PadFusion Pad MirrorPad", ReadPad},
    {&kDialect, "PadV3", ReadPadV3},
    {&kDialect, "Tile", ReadTile},
    {&kDialect, "TileFusion", ReadTileFusion},
    {&kDialect, "DepthToSpace", With<ReadBlocks, true>},
    {&kDialect, "SpaceToDepth", With<ReadBlocks, false>},
    {&kDialect, "Shape", With<ReadShape, DType::kInt32>},
    {&kDialect, "TensorShape", With<ReadShape, DType::kInt64>},
};

}  // namespace axial::internal::dialects::mindspore

#endif  // AXIAL_OPS_DIALECTS_MINDSPORE_INDEXING_H_
