// Pad. pad_export.h exports it.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_PAD_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_PAD_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/move.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/pad.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/shape/tensor_type.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

// The entries of the pads that are for one axis.
struct PaddedAxis {
  int64_t axis = 0;  // Negative only if the rank is unknown.
  size_t before = 0;
  size_t after = 0;
};

struct PadOp : Move {
  IntList pads = {};
  // An axis has two adjacent entries. Otherwise all the befores come first.
  bool in_pairs = true;
  std::optional<IntList> axes = std::nullopt;  // By default, all in order.
  PadMode mode = PadMode::kConstant;
  // For kConstant: a tensor of one element, or else `number`. Either is cast to
  // the input's dtype.
  const Operand* value = nullptr;
  double number = 0;
  bool casts_value = false;                // The tensor may have another dtype.
  std::optional<int> rank = std::nullopt;  // That the input must have.

  // Set by inference, unless the axes or their number are unknown.
  std::optional<std::vector<PaddedAxis>> padded = std::nullopt;
};

inline Status CheckPadValue(const PadOp& op) {
  if (op.value == nullptr) return {};
  const TensorType& type = op.value->type;
  const DType dtype = op.input->type.dtype;
  if (type.dtype != dtype && !(op.casts_value && IsReal(type.dtype))) {
    return Invalid("", "the constant's dtype is ", type.dtype, ", but must be ",
                   op.casts_value ? "real or " : "", dtype,
                   " like the input's");
  }
  if (!type.shape ||
      DimTraits<SymbolicDim>::MayEqual(ElementCount(*type.shape), 1))
    return {};
  return Invalid("", "the constant's shape is ", *type.shape,
                 ", but must have one element");
}

// Sets op.padded, given the number of axes that the pads are for.
inline Status PlacePads(PadOp& op, size_t count, const MaybeShape& input) {
  std::optional<std::vector<SymbolicDim>>& items = op.pads.items;
  if (!items) items.emplace(2 * count, SymbolicDim::Unknown());
  if (items->size() != 2 * count) {
    return Invalid("",
                   std::string_view(op.pads.name.data(), op.pads.name.size()),
                   " has ", items->size(), " entries, but must have ",
                   2 * count, ", two for each of ", count, " axes");
  }
  std::optional<Ints> axes =
      op.axes ? op.axes->values() : Range(0, static_cast<int64_t>(count));
  if (!axes) return {};
  if (input) {
    AxisSet seen = 0;
    AXIAL_RETURN_IF_ERROR(
        CollectAxes("", "axes", *axes, input->rank(), *input, seen));
    WrapAxes(*axes, input->rank());
  }
  op.padded.emplace();
  for (size_t i = 0; i < count; ++i) {
    op.padded->push_back({(*axes)[i], op.in_pairs ? 2 * i : i,
                          op.in_pairs ? 2 * i + 1 : count + i});
  }
  return {};
}

inline Status InferOp(PadOp& op, OutputTypes& outputs) {
  if (op.mode != PadMode::kConstant) op.value = nullptr;
  AXIAL_RETURN_IF_ERROR(CheckPadValue(op));
  op.copies_layout = true;
  MaybeShape& output = outputs.emplace_back(MovedType(op, std::nullopt)).shape;
  MaybeShape input = op.input->type.shape;
  if (op.rank && input && input->rank() != op.rank) {
    return Invalid("", "input shape is ", *input, ", but must have rank ",
                   *op.rank);
  }
  if (op.rank && !input) input = Repeated(*op.rank);
  if (!input && !op.axes && op.pads.items)
    input = Repeated(op.pads.items->size() / 2);
  if (input) {
    AXIAL_RETURN_IF_ERROR(CheckShape("", "input", *input));
  }
  if (op.axes ? op.axes->items.has_value() : input.has_value()) {
    AXIAL_RETURN_IF_ERROR(
        PlacePads(op, op.axes ? op.axes->items->size() : input->size(), input));
  }
  if (!input) return {};
  output = Repeated(input->size());
  if (!op.padded) return {};
  SymbolicShape before = Repeated(input->size(), 0);
  SymbolicShape after = before;
  for (const PaddedAxis& padded : *op.padded) {
    before[static_cast<int>(padded.axis)] = (*op.pads.items)[padded.before];
    after[static_cast<int>(padded.axis)] = (*op.pads.items)[padded.after];
  }
  const Result<SymbolicShape> shape =
      InferPadShape(*input, before, after, op.mode);
  if (shape.ok()) output = *shape;
  return shape.status();
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_PAD_H_
