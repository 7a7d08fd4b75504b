// Transpose.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_TRANSPOSE_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_TRANSPOSE_H_

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/move.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/export/carriers.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/tensor_type.h"
#include "axial/ops/shape/transpose.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

struct TransposeOp : Move {
  explicit TransposeOp(const Move& move) : Move(move) {}

  AxisArgument perm;
  bool conjugate = false;
  // An image may have rank 3. There [0, 2, 1] swaps the two layouts, and is
  // what a perm of four entries means.
  bool images_of_rank_3 = false;
};

inline Result<SymbolicShape> ResolvePerm(const TransposeOp& op,
                                         const SymbolicShape& input,
                                         Ints& perm) {
  const bool reverses = op.perm.empty_is_all && perm.empty();
  for (int i = input.rank() - 1; reverses && i >= 0; --i) perm.push_back(i);
  Result<SymbolicShape> shape = InferTransposeShape(input, perm);
  if (shape.ok()) WrapAxes(perm, input.rank());
  return shape;
}

inline Status InferTransposedShape(TransposeOp& op, MaybeShape& output) {
  const auto rule = [&](const SymbolicShape& shape, Ints& perm) {
    return ResolvePerm(op, shape, perm);
  };
  MaybeShape input = op.input->type.shape;
  const std::optional<std::vector<SymbolicDim>>& items = op.perm.list.items;
  const size_t count = items ? items->size() : 0;
  if (op.images_of_rank_3 && count == 4 && (!input || input->rank() == 3)) {
    MaybeShape unused;
    AXIAL_RETURN_IF_ERROR(InferOverAxes(op.perm, rule, Repeated(4), unused));
    // Four entries do not say what the rank is.
    if (!input) return {};
    op.perm.resolved = {0, 2, 1};
    output = *InferTransposeShape(*input, *op.perm.resolved);
    return {};
  }
  if (!input && (!items || op.perm.takes_all())) return {};
  if (!input) input = Repeated(count);
  AXIAL_RETURN_IF_ERROR(CheckShape("", "input", *input));
  if (items && !op.perm.list.values() && count != input->size()) {
    return Invalid("", op.perm.name(), " has ", count,
                   " entries, but must have ", input->rank(),
                   " for input shape ", *input);
  }
  const bool is_cube =
      input->rank() == 0 || *input == Repeated(input->size(), (*input)[0]);
  output = is_cube ? *input : Repeated(input->size());
  return InferOverAxes(op.perm, rule, *input, output);
}

inline Status InferOp(TransposeOp& op, OutputTypes& outputs) {
  MaybeShape shape;
  AXIAL_RETURN_IF_ERROR(InferTransposedShape(op, shape));
  Layout& layout = outputs.emplace_back(MovedType(op, shape)).layout;
  if (!op.perm.resolved) return {};
  const Layout before = op.input->type.layout;
  const std::optional<Ints> perm =
      op.images_of_rank_3 ? op.perm.list.values() : op.perm.resolved;
  const bool swaps = op.images_of_rank_3 && perm == Ints{0, 2, 1};
  if (before == Layout::kNCHW && (swaps || perm == Ints{0, 2, 3, 1})) {
    layout = Layout::kNHWC;
  } else if (before == Layout::kNHWC && (swaps || perm == Ints{0, 3, 1, 2})) {
    layout = Layout::kNCHW;
  } else if (std::is_sorted(op.perm.resolved->begin(),
                            op.perm.resolved->end())) {
    layout = before;
  }
  return {};
}

inline Draft::Values ExportOp(const TransposeOp& op, Draft& draft) {
  const std::optional<Ints>& perm = op.perm.resolved;
  const auto transpose = [&](Draft::Value x) {
    if (op.conjugate) return draft.Refuse(x, "a conjugate");
    if (IsScalar(*op.input) || (perm && perm->empty())) return x;
    if (perm) return draft.Add("Transpose", {x}, {{"perm", *perm}});
    if (op.perm.takes_all()) return draft.Add("Transpose", {x});
    return draft.Refuse(x, "a run-time perm");
  };
  return {
      CarryMove(draft, draft.Input(*op.input), /*float8_opset=*/21, transpose)};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_TRANSPOSE_H_
