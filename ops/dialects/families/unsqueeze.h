// Unsqueeze.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_UNSQUEEZE_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_UNSQUEEZE_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/move.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/carriers.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/unsqueeze.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

struct UnsqueezeOp : Move {
  explicit UnsqueezeOp(const Move& move) : Move(move) {}

  AxisArgument axes;
  // Each axis is inserted into the shape so far, and is not a place in the
  // output.
  bool sequential = false;
};

inline Result<SymbolicShape> ResolveUnsqueeze(const UnsqueezeOp& op,
                                              const SymbolicShape& input,
                                              Ints& axes) {
  const bool fits = axes.size() <= kMaxRank - input.size();
  // Each insertion shifts the earlier ones that lie at or after it.
  for (size_t i = 0; op.sequential && fits && i < axes.size(); ++i) {
    const int rank = input.rank() + static_cast<int>(i) + 1;
    AXIAL_RETURN_IF_ERROR(
        CheckAxis("", {op.axes.name(), i}, axes[i], rank, input));
    axes[i] = WrapAxis(axes[i], rank);
    for (size_t j = 0; j < i; ++j) axes[j] += axes[j] >= axes[i] ? 1 : 0;
  }
  AxisSet set = 0;
  AXIAL_RETURN_IF_ERROR(CollectInsertedAxes(axes, input, set));
  axes = ListOf(set);
  return InferUnsqueezeShape(input, axes);
}

inline Status InferOp(UnsqueezeOp& op, OutputTypes& outputs) {
  const MaybeShape& input = op.input->type.shape;
  MaybeShape shape;
  if (input && op.axes.list.items) {
    const size_t added = op.axes.list.items->size();
    const bool all_ones = *input == Repeated(input->size(), 1);
    shape =
        Repeated(input->size() + added, all_ones ? 1 : SymbolicDim::Unknown());
    const auto rule = [&](const SymbolicShape& extents, Ints& axes) {
      return ResolveUnsqueeze(op, extents, axes);
    };
    AXIAL_RETURN_IF_ERROR(InferOverAxes(op.axes, rule, *input, shape, added));
  }
  outputs.push_back(MovedType(op, shape));
  return {};
}

inline Draft::Value ExportUnsqueeze(const UnsqueezeOp& op, Draft& draft,
                                    Draft::Value x) {
  const IntList& list = op.axes.list;
  if (list.empty()) return x;
  const bool one_by_one = op.sequential && !op.axes.resolved;
  if (const std::optional<Ints> axes = ConstantAxes(draft, op.axes)) {
    if (!one_by_one) return AddWithAxes(draft, "Unsqueeze", x, *axes);
    for (const int64_t axis : *axes)
      x = AddWithAxes(draft, "Unsqueeze", x, {axis});
    return x;
  }
  draft.Need(kSqueezeAxesInputOpset, "run-time axes of Unsqueeze");
  if (one_by_one && !list.items)
    return draft.Refuse(x, "an unknown number of sequential axes");
  const Draft::Value axes = ListTensor(draft, list);
  if (!one_by_one || list.items->size() == 1)
    return draft.Add("Unsqueeze", {x, axes});
  for (const int64_t i : Range(0, list.items->size())) {
    x = draft.Add("Unsqueeze",
                  {x, draft.Add("Gather", {axes, draft.Vector({i})})});
  }
  return x;
}

inline Draft::Values ExportOp(const UnsqueezeOp& op, Draft& draft) {
  return {CarryMove(draft, draft.Input(*op.input), kNever, [&](Draft::Value x) {
    return ExportUnsqueeze(op, draft, x);
  })};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_UNSQUEEZE_H_
