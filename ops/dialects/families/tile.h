// Tile.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_TILE_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_TILE_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/expand.h"
#include "axial/ops/dialects/families/move.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/indexing.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/shape/tile.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

// Which axes the repeats are for.
enum class Repeats : uint8_t {
  kOfEveryAxis,
  kOfLastAxes,   // With more of them than axes, the input gains leading 1s.
  kOfNamedAxes,  // The first ones, if `axes` is empty.
};

struct TileOp : Move {
  IntList repeats = {};
  Repeats kind = Repeats::kOfEveryAxis;
  IntList axes = {};

  // Set by inference if it can be: the entry of `repeats` for each axis of the
  // output, or -1.
  std::optional<Ints> entries = std::nullopt;
};

inline Status PlaceRepeats(TileOp& op, const SymbolicShape& input, Ints axes) {
  const auto count = static_cast<int64_t>(op.repeats.items->size());
  const int rank = input.rank();
  if (op.kind == Repeats::kOfEveryAxis ? count != rank : count > rank) {
    return Invalid("", "repeats has ", count, " entries, but must have ",
                   op.kind == Repeats::kOfEveryAxis ? "" : "at most ", rank,
                   " for input shape ", input);
  }
  if (axes.empty())
    axes = op.kind == Repeats::kOfLastAxes ? Range(rank - count, rank)
                                           : Range(0, count);
  if (axes.size() != op.repeats.items->size()) {
    return Invalid("", "repeats has ", count, " entries, but must have ",
                   axes.size(), " like the axes");
  }
  AxisSet seen = 0;
  AXIAL_RETURN_IF_ERROR(CollectAxes("", "axes", axes, rank, input, seen));
  op.entries.emplace(rank, -1);
  for (int64_t i = 0; i < count; ++i)
    (*op.entries)[WrapAxis(axes[i], rank)] = i;
  return {};
}

inline Status InferOp(TileOp& op, OutputTypes& outputs) {
  MaybeShape& output = outputs.emplace_back(MovedType(op, std::nullopt)).shape;
  MaybeShape input = op.input->type.shape;
  std::optional<std::vector<SymbolicDim>>& items = op.repeats.items;
  if (op.kind == Repeats::kOfEveryAxis) {
    if (input && !items) items.emplace(input->size(), SymbolicDim::Unknown());
    if (items && !input) input = Repeated(items->size());
  }
  if (!input || (!items && op.kind == Repeats::kOfLastAxes)) return {};
  if (op.kind == Repeats::kOfLastAxes && items->size() > input->size()) {
    SymbolicShape longer = Repeated(items->size() - input->size(), 1);
    for (const SymbolicDim& dim : *input) longer.push_back(dim);
    input = longer;
  }
  AXIAL_RETURN_IF_ERROR(CheckShape("", "output", *input));
  SymbolicShape repeats = Repeated(input->size());
  if (const std::optional<Ints> axes = op.axes.values(); axes && items) {
    AXIAL_RETURN_IF_ERROR(PlaceRepeats(op, *input, *axes));
    for (int axis = 0; axis < input->rank(); ++axis) {
      const int64_t entry = (*op.entries)[axis];
      repeats[axis] = entry < 0 ? SymbolicDim(1) : (*items)[entry];
    }
  }
  const Result<SymbolicShape> shape = InferTileShape(*input, repeats);
  if (shape.ok()) output = *shape;
  return shape.status();
}

inline Draft::Value ExportTile(const TileOp& op, Draft& draft, Draft::Value x) {
  if (!op.entries && op.kind == Repeats::kOfEveryAxis)
    return draft.Add("Tile", {x, ListTensor(draft, op.repeats)});
  if (!op.axes.values()) return draft.Refuse(x, "a run-time axis");
  if (!op.entries)
    return draft.Refuse(x, "repeats of some axes when the rank is unknown");
  if (op.entries->empty()) return x;
  const MaybeShape& input = op.input->type.shape;
  const int64_t added =
      input ? static_cast<int64_t>(op.entries->size()) - input->rank() : 0;
  if (added > 0) x = AddWithAxes(draft, "Unsqueeze", x, Range(0, added));
  return draft.Add("Tile", {x, Rearranged(draft, op.repeats, *op.entries, 1)});
}

inline Draft::Values ExportOp(const TileOp& op, Draft& draft) {
  return CarryAs(draft, *op.input, RepeatCarrier(op.input->type.dtype),
                 [&](Draft::Value x) { return ExportTile(op, draft, x); });
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_TILE_H_
