// Paddle's indexing ops.
#ifndef AXIAL_OPS_DIALECTS_PADDLE_INDEXING_H_
#define AXIAL_OPS_DIALECTS_PADDLE_INDEXING_H_

#include <cstdint>
#include <vector>

#include "absl/strings/match.h"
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
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/families/slice.h"
#include "axial/ops/dialects/families/slice_export.h"
#include "axial/ops/dialects/families/split.h"
#include "axial/ops/dialects/families/tile.h"
#include "axial/ops/dialects/indexing_arguments.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/names.h"
#include "axial/ops/dialects/paddle/dialect.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/depth_to_space.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/pad.h"

namespace axial::internal::dialects::paddle {

inline constexpr Names kAnyInput = "x X input Input arr";

// The slot of a tensor, which overrides the attribute.
inline IntList ReadArgument(NodeReader& reader, Names slot, Names attribute) {
  const IntList tensor = reader.TensorList(slot);
  const IntList listed = reader.List(attribute, NodeReader::kListIntOrTensors);
  return tensor.name.empty() ? listed : tensor;
}

// The older programs' slot for a list of tensors, which overrides `list`.
inline void ReadOverride(NodeReader& reader, Names slot, IntList& list) {
  const IntList tensors = reader.TensorList(slot);
  if (!tensors.empty()) list = tensors;
}

inline AxisArgument AxisOrZero(NodeReader& reader, const IntList& list) {
  return OneAxis(list.name.empty() ? IntList::Of({0}) : reader.Single(list));
}

inline CanonicalOp ReadGather(NodeReader& reader) {
  GatherOp op{{reader.Data(kInput)},
              reader.Data("index Index"),
              AxisOrZero(reader, ReadArgument(reader, "axis Axis", "axis")),
              0,
              IndexShape::kScalarOrVector};
  reader.Find("overwrite");  // It is for the gradient.
  return op;
}

inline CanonicalOp ReadIndexSelect(NodeReader& reader) {
  return GatherOp{{reader.Data(kInput)},
                  reader.Data("index Index"),
                  OneAxis(reader.IntAsList("axis dim", 0)),
                  0,
                  IndexShape::kVector};
}

inline CanonicalOp ReadTakeAlongAxis(NodeReader& reader) {
  return GatherElementsOp{
      {reader.Data("arr Input x")},
      reader.Data("indices Index"),
      OneAxis(IntList::Of({RequiredInt(reader, "axis Axis")}))};
}

inline CanonicalOp ReadIndexSample(NodeReader& reader) {
  GatherElementsOp op{{reader.Data(kInput)},
                      reader.Data("index Index"),
                      OneAxis(IntList::Of({1}))};
  if (const MaybeShape& shape = op.input->type.shape;
      shape && shape->rank() != 2) {
    reader.Fail(
        absl::Substitute("input rank is $0, but must be 2", shape->rank()));
  }
  return op;
}

inline CanonicalOp ReadConcat(NodeReader& reader) {
  // Tensors given one by one leave no place for an axis, which PIR must have.
  const std::vector<Input>& inputs = reader.node().inputs;
  if (!inputs.empty() && inputs[0].slot.empty() &&
      inputs[0].operands.size() == 1 &&
      (!IsPir(reader) || reader.HasAttribute("axis"))) {
    return ConcatOp{
        reader.Variadic(kInput),
        AxisOrZero(reader, reader.List("axis", NodeReader::kListIntOrTensors))};
  }
  return ConcatOp{
      reader.DataList(kInput),
      AxisOrZero(reader, ReadArgument(reader, "axis AxisTensor", "axis"))};
}

inline CanonicalOp ReadStack(NodeReader& reader) {
  return ConcatOp{reader.Variadic(kInput), OneAxis(reader.IntAsList("axis", 0)),
                  /*stacks=*/true};
}

inline CanonicalOp ReadUnstack(NodeReader& reader) {
  SplitOp op{{reader.Data(kAnyInput)}, OneAxis(reader.IntAsList("axis", 0))};
  op.parts = Parts::kUnstacked;
  ReadPartCount(reader, absl::EndsWith(reader.op(), "unbind") ? "" : "num", op);
  return op;
}

inline CanonicalOp ReadSplit(NodeReader& reader) {
  SplitOp op{{reader.Data(kInput)}};
  if (!absl::EndsWith(reader.op(), "_with_num"))
    op.sizes = ReadArgument(reader, "sections SectionsTensorList", "sections");
  op.axis = AxisOrZero(reader, ReadArgument(reader, "axis AxisTensor", "axis"));
  ReadPartCount(reader, "num", op);
  return op;
}

inline CanonicalOp ReadSlice(NodeReader& reader, bool is_strided) {
  SliceOp op{{reader.Data(kAnyInput)},
             SliceBounds::kPython,
             ReadArgument(reader, "starts StartsTensor", "starts"),
             ReadArgument(reader, "ends EndsTensor", "ends")};
  if (is_strided)
    op.steps = ReadArgument(reader, "strides StridesTensor", "strides");
  ReadOverride(reader, "StartsTensorList", op.starts);
  ReadOverride(reader, "EndsTensorList", op.ends);
  if (is_strided) ReadOverride(reader, "StridesTensorList", op.steps);
  reader.Required("starts", op.starts);
  reader.Required("ends", op.ends);
  op.axes = reader.Required("axes", reader.List("axes", NodeReader::kList));
  op.dropped =
      reader.List("decrease_axis", NodeReader::kList).values().value_or(Ints());
  reader.Find("infer_flags");  // They say which bounds are constants.
  op.lacks_scalars = IsBefore(reader, 2, 6) && !op.dropped.empty();
  if (is_strided && !IsPir(reader) &&
      (reader.node().version ? IsBefore(reader, 3, 0)
                             : reader.HasSlot("Input"))) {
    op.bounds = SliceBounds::kOlderPaddle;
  }
  return op;
}

inline CanonicalOp ReadTile(NodeReader& reader) {
  TileOp op{{reader.Data(kInput)},
            ReadArgument(reader, "repeat_times RepeatTimes", "repeat_times"),
            Repeats::kOfLastAxes};
  ReadOverride(reader, "repeat_times_tensor", op.repeats);
  reader.Required("repeat_times", op.repeats);
  return op;
}

inline CanonicalOp ReadExpand(NodeReader& reader) {
  // The oldest op of this name is tile's predecessor.
  if (reader.op() == "expand" &&
      (reader.HasAttribute("expand_times") ||
       reader.HasSlot("ExpandTimes expand_times_tensor"))) {
    TileOp op{{reader.Data(kInput)},
              ReadArgument(reader, "ExpandTimes", "expand_times")};
    ReadOverride(reader, "expand_times_tensor", op.repeats);
    return op;
  }
  ExpandOp op{{reader.Data(kInput)},
              ReadArgument(reader, "shape Shape", "shape")};
  ReadOverride(reader, "expand_shapes_tensor", op.target);
  reader.Required("shape", op.target);
  op.is_exact = op.minus_one_keeps = true;
  return op;
}

inline CanonicalOp ReadExpandAs(NodeReader& reader) {
  ExpandOp op{{reader.Data(kInput)},
              reader.List("target_shape", NodeReader::kList),
              reader.Optional("y Y"),
              /*is_exact=*/true};
  if (op.like == nullptr) reader.Required("target_shape", op.target);
  return op;
}

inline CanonicalOp ReadPad(NodeReader& reader) {
  PadOp op{
      {reader.Data(kInput)},
      reader.Required("paddings", reader.List("paddings", NodeReader::kList))};
  op.value = reader.Optional("pad_value");
  op.casts_value = true;
  op.number = reader.Float("pad_value", 0);
  return op;
}

// pad2d lists the height's pads first, and pad3d the width's.
inline CanonicalOp ReadImagePad(NodeReader& reader, int rank) {
  PadOp op{{reader.Data(kInput)},
           reader.Required("paddings", ReadArgument(reader, "paddings Paddings",
                                                    "paddings"))};
  op.rank = rank;
  op.mode = static_cast<PadMode>(ReadChoice(reader, "mode",
                                            {{0, "constant"},
                                             {1, "replicate edge"},
                                             {2, "reflect"},
                                             {4, "circular"}}));
  op.number = reader.Float("pad_value value", 0);
  const int64_t first = 2 - ReadChoice(reader, "data_format",
                                       {{0, rank == 4 ? "NCHW" : "NCDHW"},
                                        {1, rank == 4 ? "NHWC" : "NDHWC"}});
  op.axes = IntList::Of(rank == 4 ? Ints{first, first + 1}
                                  : Ints{first + 2, first + 1, first});
  return op;
}

inline CanonicalOp ReadPixelShuffle(NodeReader& reader, bool to_space) {
  BlocksOp op{{reader.Data(kInput)},
              to_space,
              reader.Int(to_space ? "upscale_factor" : "downscale_factor", 1),
              {DepthOrder::kCrd}};
  if (ReadChoice(reader, "data_format", {{0, "NCHW"}, {1, "NHWC"}}) == 1)
    op.options.channels = Channels::kLast;
  return op;
}

inline CanonicalOp ReadShape(NodeReader& reader, DType dtype) {
  return ShapeOfOp{reader.Data(kAnyInput), dtype};
}

inline constexpr OpEntry kIndexingOps[] = {
    {&kDialect, "gather pd_op.gather", ReadGather},
    {&kDialect, "index_select pd_op.index_select", ReadIndexSelect},
    {&kDialect, "take_along_axis pd_op.take_along_axis", ReadTakeAlongAxis},
    {&kDialect, "index_sample pd_op.index_sample", ReadIndexSample},
    {&kDialect, "concat pd_op.concat", ReadConcat},
    {&kDialect, "stack pd_op.stack", ReadStack},
    {&kDialect, "unstack unbind pd_op.unstack pd_op.unbind", ReadUnstack},
    {&kDialect, "split split_with_num pd_op.split pd_op.split_with_num",
     ReadSplit},
    {&kDialect, "slice pd_op.slice", With<ReadSlice, false>},
    {&kDialect, "strided_slice pd_op.strided_slice", With<ReadSlice, true>},
    {&kDialect, "expand expand_v2 pd_op.expand", ReadExpand},
    {&kDialect, "expand_as expand_as_v2 pd_op.expand_as", ReadExpandAs},
    {&kDialect, "tile pd_op.tile", ReadTile},
    {&kDialect, "pad pd_op.pad", ReadPad},
    {&kDialect, "pad2d", With<ReadImagePad, 4>},
    {&kDialect, "pad3d pd_op.pad3d", With<ReadImagePad, 5>},
    {&kDialect, "pixel_shuffle pd_op.pixel_shuffle",
     With<ReadPixelShuffle, true>},
    {&kDialect, "pixel_unshuffle pd_op.pixel_unshuffle",
     With<ReadPixelShuffle, false>},
    {&kDialect, "shape pd_op.shape", With<ReadShape, DType::kInt32>},
    {&kDialect, "shape64 pd_op.shape64", With<ReadShape, DType::kInt64>},
};

}  // namespace axial::internal::dialects::paddle

#endif  // AXIAL_OPS_DIALECTS_PADDLE_INDEXING_H_
