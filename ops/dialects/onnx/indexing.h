// ONNX's indexing ops.
#ifndef AXIAL_OPS_DIALECTS_ONNX_INDEXING_H_
#define AXIAL_OPS_DIALECTS_ONNX_INDEXING_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "absl/strings/substitute.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/choice.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/blocks.h"
#include "axial/ops/dialects/families/concat.h"
#include "axial/ops/dialects/families/expand.h"
#include "axial/ops/dialects/families/gather.h"
#include "axial/ops/dialects/families/numbers.h"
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
#include "axial/ops/dialects/onnx/dialect.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/depth_to_space.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/pad.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/symbolic.h"

namespace axial::internal::dialects::onnx {

// For an op that came in opset kFirst with the floats, and took the other
// numbers from kOthers.
template <int kFirst, int kOthers = kFirst>
constexpr int IndexingOpset(DType dtype) {
  if (dtype > DType::kComplex128) return kNever;
  return std::max(IsFloat(dtype) ? kFirst : kOthers, OpsetOfType(dtype));
}

constexpr int ShapeOpset(DType dtype) {
  const bool is_float6 =
      dtype == DType::kFloat6E2M3 || dtype == DType::kFloat6E3M2;
  return is_float6 ? kNever : OpsetOfType(dtype);
}

constexpr int PadOpset(DType dtype) {
  if (dtype > DType::kComplex128) return std::max(21, ShapeOpset(dtype));
  return IsFloat(dtype) ? OpsetOfType(dtype) : IsInteger(dtype) ? 11 : 13;
}

inline constexpr IntTensorRule kIndexVector = {std::nullopt, 1, 1};

// Opset 1 has counts in tensors of the input's float dtype.
inline IntList ReadWholeNumbers(NodeReader& reader, Names names) {
  const Operand* const tensor = reader.Unchecked(names);
  if (tensor == nullptr || !IsFloat(tensor->type.dtype))
    return reader.IntsIn(names, tensor, {});
  IntList list = {names, std::nullopt, {tensor}};
  const std::optional<Shape> shape = tensor->type.concrete_shape();
  if (!shape) return list;
  const int64_t count = shape->rank() == 0 ? 1 : (*shape)[0];
  if (shape->rank() > 1 || count < 0 || count > kMaxParts) {
    reader.Fail(
        absl::Substitute("$0 has rank $1 and starts with the extent $2, but "
                         "must be a vector of at most $3",
                         names, shape->rank(), count, kMaxParts));
    return {};
  }
  const int64_t stride =
      tensor->strides && count > 1 ? (*tensor->strides)[0] : 1;
  list.items.emplace();
  for (int64_t i = 0; i < count; ++i) {
    const std::optional<double> number = NumberIn(*tensor, i * stride);
    const bool is_whole =
        number && std::round(*number) == *number && std::abs(*number) < 0x1p63;
    if (number && !is_whole) {
      reader.Fail(absl::Substitute("$0[$1] is $2, but must be a whole number",
                                   names, i, *number));
    }
    list.items->push_back(is_whole ? SymbolicDim(static_cast<int64_t>(*number))
                                   : SymbolicDim::Unknown());
  }
  return list;
}

inline CanonicalOp ReadGather(NodeReader& reader) {
  return GatherOp{{ReadInput(reader, IndexingOpset<1>)},
                  reader.Data("indices"),
                  OneAxis(reader.IntAsList("axis", 0))};
}

inline CanonicalOp ReadGatherElements(NodeReader& reader) {
  return GatherElementsOp{{ReadInput(reader, IndexingOpset<11>)},
                          reader.Data("indices"),
                          OneAxis(reader.IntAsList("axis", 0))};
}

inline CanonicalOp ReadConcat(NodeReader& reader) {
  ConcatOp op{reader.Variadic("inputs")};
  CheckOpset(reader, IndexingOpset<1, 4>, *op.inputs[0]);
  if (Opset(reader) >= 4 && !reader.HasAttribute("axis"))
    reader.Missing("axis");
  op.axis = OneAxis(reader.IntAsList("axis", 1));
  return op;
}

inline CanonicalOp ReadSplit(NodeReader& reader) {
  SplitOp op{{ReadInput(reader, IndexingOpset<1, 2>, "input data x")},
             OneAxis(reader.IntAsList("axis", 0))};
  const int64_t opset = Opset(reader);
  if (opset == 1) op.sizes = ReadWholeNumbers(reader, "split");
  if (opset >= 13) op.sizes = reader.Tensor("split", kInt64Vector);
  if (opset < 13) {
    const IntList listed = reader.List("split", NodeReader::kList);
    if (op.sizes.name.empty()) op.sizes = listed;
  }
  reader.NonNegative(op.sizes);
  op.takes_rest = false;
  op.outputs = reader.OutputCount();
  if (opset < 18) return op;
  op.parts = Parts::kLastIsSmaller;
  op.count_name = "num_outputs";
  const int64_t count = reader.Int("num_outputs", 0);
  if (!reader.HasAttribute("num_outputs")) return op;
  op.count = count;
  if (op.sizes.items && !op.sizes.empty())
    reader.Fail(
        "num_outputs is given with split, but only one of them must be");
  return op;
}

inline CanonicalOp ReadSlice(NodeReader& reader) {
  SliceOp op{{ReadInput(reader, IndexingOpset<1>)}, SliceBounds::kOnnx};
  const bool has_inputs = Opset(reader) >= kSliceInputsOpset;
  const auto read = [&](Names names) {
    return has_inputs ? reader.Tensor(names, kIndexVector)
                      : reader.List(names, NodeReader::kList);
  };
  op.starts = reader.Required("starts", read("starts"));
  op.ends = reader.Required("ends", read("ends"));
  op.axes = read("axes");
  if (has_inputs) op.steps = read("steps");
  return op;
}

inline CanonicalOp ReadExpand(NodeReader& reader) {
  return ExpandOp{
      {ReadInput(reader, IndexingOpset<8>, "input data x")},
      reader.Required("shape", reader.Tensor("shape", kInt64Vector))};
}

inline CanonicalOp ReadPad(NodeReader& reader) {
  PadOp op{{ReadInput(reader, PadOpset)}};
  op.in_pairs = false;
  const int64_t opset = Opset(reader);
  if (opset < kPadInputsOpset) {
    const Names pads = opset == 1 ? "paddings" : "pads";
    op.pads = reader.Required(pads, reader.List(pads, NodeReader::kList));
    op.number = static_cast<float>(reader.Float("value", 0));
  } else {
    op.pads = reader.Required("pads", reader.Tensor("pads", kInt64Vector));
    op.value = reader.Optional("constant_value");
  }
  if (opset >= kPadAxesOpset) {
    const IntList axes = reader.Tensor("axes", kIndexVector);
    if (!axes.name.empty()) op.axes = axes;
  }
  op.mode = static_cast<PadMode>(
      ReadChoice(reader, "mode",
                 {{0, "constant"}, {1, "edge"}, {2, "reflect"}, {4, "wrap"}}));
  if (op.mode == PadMode::kWrap && opset < kWrapOpset) {
    reader.Fail(absl::Substitute(
        "version is $0, but must be at least $1 for the mode 'wrap'", opset,
        kWrapOpset));
  }
  return op;
}

inline CanonicalOp ReadTile(NodeReader& reader) {
  TileOp op{{ReadInput(reader, IndexingOpset<1, 6>, "input data x")}};
  if (Opset(reader) >= 6) {
    op.repeats =
        reader.Required("repeats", reader.Tensor("repeats", kInt64Vector));
    return op;
  }
  op.kind = Repeats::kOfNamedAxes;
  op.repeats = reader.Single(
      reader.Required("tiles", ReadWholeNumbers(reader, "tiles")));
  op.axes =
      reader.Single(reader.Required("axis", ReadWholeNumbers(reader, "axis")));
  return op;
}

inline CanonicalOp ReadBlocks(NodeReader& reader, bool to_space) {
  BlocksOp op{{ReadInput(reader, IndexingOpset<1>, "input data x")},
              to_space,
              RequiredInt(reader, "blocksize")};
  if (Opset(reader) >= (to_space ? 11 : 28))
    op.options.order = ReadDepthOrder(reader);
  return op;
}

inline CanonicalOp ReadShape(NodeReader& reader) {
  ShapeOfOp op{ReadInput(reader, ShapeOpset)};
  if (Opset(reader) >= 15) {
    op.start = reader.Int("start", 0);
    op.end = reader.Int("end", INT64_MAX);
  }
  return op;
}

inline constexpr OpEntry kIndexingOps[] = {
    {&kDialect, "Gather", ReadGather},
    {&kDialect, "GatherElements", ReadGatherElements},
    {&kDialect, "Concat", ReadConcat},
    {&kDialect, "Split", ReadSplit},
    {&kDialect, "Slice", ReadSlice},
    {&kDialect, "Expand", ReadExpand},
    {&kDialect, "Pad", ReadPad},
    {&kDialect, "Tile", ReadTile},
    {&kDialect, "DepthToSpace", With<ReadBlocks, true>},
    {&kDialect, "SpaceToDepth", With<ReadBlocks, false>},
    {&kDialect, "Shape", ReadShape},
};

}  // namespace axial::internal::dialects::onnx

#endif  // AXIAL_OPS_DIALECTS_ONNX_INDEXING_H_
