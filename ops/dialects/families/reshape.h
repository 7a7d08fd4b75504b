// Reshape.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_RESHAPE_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_RESHAPE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/move.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/carriers.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/reshape.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

// What a 0 in a Reshape target means. The last two fall back on a literal 0.
enum class ZeroRule : uint8_t {
  kLiteral,
  kCopy,
  kCopyUnlessEmpty,
  kCopyIfItFits
};

struct ReshapeOp : Move {
  explicit ReshapeOp(const Move& move) : Move(move) {}

  IntList target;
  ZeroRule zero = ZeroRule::kLiteral;
};

inline SymbolicShape ReshapeTargetOf(const ReshapeOp& op) {
  SymbolicShape target;
  // A multiple of an unknown may be 0, and then stand for any extent.
  for (const SymbolicDim& item : *op.target.items) {
    target.push_back(item.is_unknown() ? SymbolicDim::Unknown() : item);
  }
  return target;
}

inline bool CopiesZeros(const ReshapeOp& op) {
  const MaybeShape& input = op.input->type.shape;
  if (op.zero == ZeroRule::kCopyIfItFits) {
    return !input || !op.target.items ||
           InferReshapeShape(*input, ReshapeTargetOf(op), ReshapeZero::kCopy)
               .ok();
  }
  return op.zero == ZeroRule::kCopy ||
         (op.zero == ZeroRule::kCopyUnlessEmpty && !(input && HasZero(*input)));
}

// Whether a 0 that copies turns literal if the input proves empty.
inline bool MayTurnLiteral(const ReshapeOp& op, const SymbolicShape& input,
                           const SymbolicShape& target) {
  if (op.zero == ZeroRule::kCopy || !CopiesZeros(op)) return false;
  if (op.zero == ZeroRule::kCopyUnlessEmpty) return true;
  if (op.input->type.concrete_shape() && op.target.values()) return false;
  // The copies fit whatever their extents, if the other extents agree.
  SymbolicDim ours = 1;
  SymbolicDim theirs = 1;
  for (int axis = 0; axis < std::max(input.rank(), target.rank()); ++axis) {
    if (axis < target.rank() && target[axis] == 0) continue;
    if (axis < input.rank()) ours = ours * input[axis];
    if (axis < target.rank()) theirs = theirs * target[axis];
  }
  return ours.is_unknown() || ours != theirs;
}

inline Status InferReshape(const ReshapeOp& op, MaybeShape& output) {
  if (!op.target.items) return {};
  const SymbolicShape input = op.input->type.shape.value_or(Repeated(kMaxRank));
  const auto zero = static_cast<ReshapeZero>(CopiesZeros(op));
  SymbolicShape target = ReshapeTargetOf(op);
  const Result<SymbolicShape> shape = InferReshapeShape(input, target, zero);
  if (!shape.ok() && op.zero == ZeroRule::kCopyUnlessEmpty) {
    // The input may yet prove empty.
    const Result<SymbolicShape> literal = InferReshapeShape(input, target);
    if (literal.ok()) output = *literal;
    if (literal.ok()) return {};
  }
  AXIAL_RETURN_IF_ERROR(shape.status());
  output = *shape;
  const auto count = [&](const SymbolicDim& dim) {
    return std::count(target.begin(), target.end(), dim);
  };
  if (count(-1) > 0) return {};
  if (count(SymbolicDim::Unknown()) == 1 && count(0) == 0) {
    // The one unknown extent is whatever makes the counts agree.
    for (int axis = 0; axis < target.rank(); ++axis) {
      if (target[axis].is_unknown()) target[axis] = -1;
    }
    const Result<SymbolicShape> solved = InferReshapeShape(input, target, zero);
    if (solved.ok()) output = *solved;
  } else if (MayTurnLiteral(op, input, target)) {
    // A 0 turns literal if another extent of the input proves to be 0.
    for (int axis = 0; axis < target.rank(); ++axis) {
      for (int other = 0; target[axis] == 0 && other < input.rank(); ++other) {
        if (other == axis || input[other].number().value_or(0) != 0) continue;
        (*output)[axis] = SymbolicDim::Unknown();
      }
    }
  }
  return {};
}

inline Status InferOp(ReshapeOp& op, OutputTypes& outputs) {
  return InferReshape(op,
                      outputs.emplace_back(MovedType(op, std::nullopt)).shape);
}

// Of ONNX's Reshape.
constexpr int ReshapeOpset(DType dtype) {
  return IsFloat(dtype) ? OpsetOfType(dtype)
                        : std::clamp(OpsetToMove(dtype), 5, 19);
}

inline Draft::Values ExportOp(const ReshapeOp& op, Draft& draft) {
  const auto reshape = [&](Draft::Value x) {
    const Draft::Value target = ListTensor(draft, op.target);
    const std::optional<Ints> values = op.target.values();
    const bool may_hold_zero =
        !values || std::count(values->begin(), values->end(), 0) > 0;
    if (!may_hold_zero || CopiesZeros(op))
      return draft.Add("Reshape", {x, target});
    std::optional<size_t> rank;
    if (op.target.items) rank = op.target.items->size();
    return AddLiteralReshape(draft, x, MayBeEmpty(*op.input), target, rank);
  };
  return {
      CarryMove(draft, draft.Input(*op.input), /*float8_opset=*/21, reshape)};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_RESHAPE_H_
