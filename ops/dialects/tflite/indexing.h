// TFLite's and ONE's indexing ops.
#ifndef AXIAL_OPS_DIALECTS_TFLITE_INDEXING_H_
#define AXIAL_OPS_DIALECTS_TFLITE_INDEXING_H_

#include <cstdint>
#include <optional>

#include "absl/strings/substitute.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/choice.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/errors.h"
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
#include "axial/ops/dialects/names.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/dialects/tflite/dialect.h"
#include "axial/ops/shape/depth_to_space.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/pad.h"
#include "axial/ops/shape/tensor_type.h"

namespace axial::internal::dialects::tflite {

inline IntList ReadVector(NodeReader& reader, Names names,
                          std::optional<DType> dtype = std::nullopt) {
  return reader.Required(names, reader.Tensor(names, {dtype, 1, 1}));
}

inline CanonicalOp ReadGather(NodeReader& reader) {
  GatherOp op{{ReadMaybeQuantized(reader, "input params x")},
              reader.Data("indices positions"),
              OneAxis(reader.IntAsList("axis", 0)),
              reader.Int("batch_dims batchDims", 0)};
  op.takes_int16 = true;
  return op;
}

inline ConcatOp ReadParts(NodeReader& reader) {
  ConcatOp op{reader.Variadic("values inputs"),
              OneAxis(reader.IntAsList("axis", 0))};
  for (const Operand* input : op.inputs) AllowQuantized(reader, input);
  return op;
}

inline CanonicalOp ReadConcatenation(NodeReader& reader) {
  ConcatOp op = ReadParts(reader);
  ReadChoice(reader, "fused_activation_function fusedActivationFunction",
             {{0, "NONE"}});
  const TensorType& first = op.inputs[0]->type;
  if (!first.quantization) return op;
  const double scale = reader.Float("output_scale", first.quantization->scale);
  const int64_t zero_point =
      reader.Int("output_zero_point", first.quantization->zero_point);
  const Quantization output =
      CheckedQuantization(reader, first.dtype, "output_", scale, zero_point);
  // Only the kernel for uint8 converts.
  if (first.dtype == DType::kUInt8) {
    op.converts_to = output;
  } else if (!HaveOneScale(output, first.quantization)) {
    reader.Fail(
        absl::Substitute("output_scale and output_zero_point are $0 and $1, "
                         "but must be the inputs' for $2",
                         scale, zero_point, Text(first.dtype)));
  }
  return op;
}

inline CanonicalOp ReadPack(NodeReader& reader) {
  ConcatOp op = ReadParts(reader);
  op.stacks = true;
  const auto count = static_cast<int64_t>(op.inputs.size());
  if (const int64_t stated = reader.Int("values_count valuesCount", count);
      stated != count) {
    reader.Fail(absl::Substitute(
        "values_count is $0, but must be $1, the number of inputs", stated,
        count));
  }
  return op;
}

inline CanonicalOp ReadUnpack(NodeReader& reader) {
  SplitOp op{{ReadMaybeQuantized(reader, "input value x")},
             OneAxis(reader.IntAsList("axis", 0))};
  op.parts = Parts::kUnstacked;
  ReadPartCount(reader, "num", op);
  return op;
}

inline CanonicalOp ReadSplit(NodeReader& reader) {
  SplitOp op;
  // The axis is the first input.
  op.axis = OneAxis(ReadAxis(reader, DType::kInt32));
  op.input = ReadMaybeQuantized(reader);
  ReadPartCount(reader, "num_splits numSplits num_split", op);
  return op;
}

inline CanonicalOp ReadSplitV(NodeReader& reader) {
  SplitOp op{{ReadMaybeQuantized(reader)}};
  op.sizes = ReadVector(reader, "size_splits");
  op.axis = OneAxis(ReadAxis(reader, DType::kInt32));
  ReadPartCount(reader, "num_splits numSplits num_split", op);
  if (op.sizes.empty())
    reader.Fail("size_splits has 0 entries, but must have one for each output");
  return op;
}

inline CanonicalOp ReadSlice(NodeReader& reader) {
  return SliceOp{{ReadMaybeQuantized(reader)},
                 SliceBounds::kSizes,
                 ReadVector(reader, "begin"),
                 ReadVector(reader, "size")};
}

inline CanonicalOp ReadStridedSlice(NodeReader& reader) {
  SliceOp op{{ReadMaybeQuantized(reader)},
             SliceBounds::kPython,
             ReadVector(reader, "begin", DType::kInt32),
             ReadVector(reader, "end", DType::kInt32)};
  op.steps = ReadVector(reader, "strides", DType::kInt32);
  op.masks = ReadSliceMasks(reader);
  if (reader.Flag("offset")) op.bounds = SliceBounds::kOffsets;
  return op;
}

inline CanonicalOp ReadBroadcastTo(NodeReader& reader) {
  ExpandOp op{{ReadMaybeQuantized(reader)}, ReadVector(reader, "shape")};
  op.is_exact = true;
  return op;
}

inline PadOp ReadPaddings(NodeReader& reader) {
  PadOp op{{ReadMaybeQuantized(reader)}};
  op.pads = reader.Required(
      "paddings",
      ReadPairs(reader, reader.Unchecked("paddings"), /*may_be_flat=*/false));
  reader.NonNegative(op.pads);
  return op;
}

// The two ops have one kernel.
inline CanonicalOp ReadPad(NodeReader& reader) {
  PadOp op = ReadPaddings(reader);
  const std::optional<Quantization>& quantization = op.input->type.quantization;
  op.value = reader.Optional("constant_values");
  if (op.value == nullptr && quantization) op.number = quantization->zero_point;
  if (op.value == nullptr || !op.value->type.quantization) return op;
  reader.AcceptQuantized(op.value);
  if (!HaveOneScale(op.value->type.quantization, quantization)) {
    reader.Fail(
        "constant_values is quantised otherwise than the input, but must have "
        "its scale and zero point");
  }
  return op;
}

inline CanonicalOp ReadMirrorPad(NodeReader& reader) {
  PadOp op = ReadPaddings(reader);
  op.mode = ReadChoice(reader, "mode", {{0, "REFLECT"}, {1, "SYMMETRIC"}}) == 0
                ? PadMode::kReflect
                : PadMode::kSymmetric;
  return op;
}

inline CanonicalOp ReadTile(NodeReader& reader) {
  return TileOp{{ReadMaybeQuantized(reader)}, ReadVector(reader, "multiples")};
}

inline CanonicalOp ReadBlocks(NodeReader& reader, bool to_space) {
  return BlocksOp{{ReadMaybeQuantized(reader)},
                  to_space,
                  RequiredInt(reader, "block_size blockSize"),
                  {DepthOrder::kDcr, Channels::kLast}};
}

inline CanonicalOp ReadShape(NodeReader& reader) {
  return ShapeOfOp{
      ReadMaybeQuantized(reader),
      reader.Type("out_type outType", kTypes).value_or(DType::kInt32)};
}

inline constexpr OpEntry kIndexingOps[] = {
    {&kDialect, "GATHER Gather", ReadGather},
    {&kDialect, "CONCATENATION Concatenation", ReadConcatenation},
    {&kDialect, "PACK Pack", ReadPack},
    {&kDialect, "UNPACK Unpack", ReadUnpack},
    {&kDialect, "SPLIT Split", ReadSplit},
    {&kDialect, "SPLIT_V SplitV", ReadSplitV},
    {&kDialect, "SLICE Slice", ReadSlice},
    {&kDialect, "STRIDED_SLICE StridedSlice", ReadStridedSlice},
    {&kDialect, "BROADCAST_TO BroadcastTo", ReadBroadcastTo},
    {&kDialect, "PAD Pad PADV2 PadV2", ReadPad},
    {&kDialect, "MIRROR_PAD MirrorPad", ReadMirrorPad},
    {&kDialect, "TILE Tile", ReadTile},
    {&kDialect, "DEPTH_TO_SPACE DepthToSpace", With<ReadBlocks, true>},
    {&kDialect, "SPACE_TO_DEPTH SpaceToDepth", With<ReadBlocks, false>},
    {&kDialect, "SHAPE Shape", ReadShape},
};

}  // namespace axial::internal::dialects::tflite

#endif  // AXIAL_OPS_DIALECTS_TFLITE_INDEXING_H_
