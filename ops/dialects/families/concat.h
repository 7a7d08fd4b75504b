// Concat, along an axis of the inputs or a new one.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_CONCAT_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_CONCAT_H_

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/move.h"
#include "axial/ops/dialects/families/one_axis.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/indexing.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/concat.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/shape/tensor_type.h"
#include "axial/ops/shape/unsqueeze.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial::internal::dialects {

struct ConcatOp {
  std::vector<const Operand*> inputs;
  AxisArgument axis = {};
  bool stacks = false;         // The axis is a new one.
  bool copies_layout = false;  // Even then.
  // The output's, to which uint8 inputs are converted. Without it, all the
  // inputs must have the first one's.
  std::optional<Quantization> converts_to = std::nullopt;
};

inline bool HaveOneScale(const std::optional<Quantization>& a,
                         const std::optional<Quantization>& b) {
  if (!a || !b) return !a && !b;
  return a->scale == b->scale && a->zero_point == b->zero_point;
}

inline bool IsConverted(const ConcatOp& op, const Operand& input) {
  return op.converts_to &&
         !HaveOneScale(op.converts_to, input.type.quantization);
}

// What each uint8 becomes, in TFLite's float32 arithmetic.
inline std::array<uint8_t, 256> ConversionTable(const Quantization& from,
                                                const Quantization& to) {
  const float scale = from.scale * (1 / to.scale);
  // Volatile, so that no compiler fuses a product with the sum.
  const volatile float bias = static_cast<float>(-from.zero_point) * scale;
  std::array<uint8_t, 256> table = {};
  for (int q = 0; q < 256; ++q) {
    const volatile float product = static_cast<float>(q) * scale;
    const float value =
        std::round(product + bias) + static_cast<float>(to.zero_point);
    table[q] = static_cast<uint8_t>(value > 0 ? std::min(value, 255.0F) : 0);
  }
  return table;
}

inline Status CheckAlike(const ConcatOp& op) {
  const TensorType& first = op.inputs[0]->type;
  for (size_t i = 1; i < op.inputs.size(); ++i) {
    const TensorType& type = op.inputs[i]->type;
    const ArgumentName name = {"inputs", i};
    if (type.dtype != first.dtype) {
      return Invalid("", name, " dtype is ", type.dtype, ", but must be ",
                     first.dtype, " like those before it");
    }
    if (op.converts_to ? !type.quantization
                       : !HaveOneScale(type.quantization, first.quantization)) {
      return Invalid("", name,
                     " is quantised otherwise than inputs[0], but must have "
                     "its scale and zero point");
    }
  }
  return {};
}

inline Status InferOp(ConcatOp& op, OutputTypes& outputs) {
  AXIAL_RETURN_IF_ERROR(CheckAlike(op));
  TensorType& output = outputs.emplace_back(
      MovedType({op.inputs[0], op.copies_layout || !op.stacks}, std::nullopt));
  if (op.converts_to) output.quantization = op.converts_to;
  const auto ranked = std::find_if(
      op.inputs.begin(), op.inputs.end(),
      [](const Operand* input) { return input->type.shape.has_value(); });
  if (ranked == op.inputs.end()) return {};
  const SymbolicShape& model = *(*ranked)->type.shape;
  const auto rule = [&](int64_t axis) -> Result<SymbolicShape> {
    if (op.stacks) {
      AXIAL_RETURN_IF_ERROR(
          CheckAxis("", {"axis"}, axis, model.rank() + 1, model));
    }
    std::vector<SymbolicShape> shapes;
    for (const Operand* input : op.inputs) {
      const SymbolicShape& shape = shapes.emplace_back(
          input->type.shape.value_or(Repeated(model.size())));
      if (!op.stacks) continue;
      if (shape.rank() != model.rank()) {
        return Invalid("", ArgumentName{"inputs", shapes.size() - 1},
                       " shape is ", shape, ", but must be ", model,
                       " like the others");
      }
      const Result<SymbolicShape> slab = InferUnsqueezeShape(shape, {axis});
      AXIAL_RETURN_IF_ERROR(slab.status());
      shapes.back() = *slab;
    }
    return InferConcatShape(shapes, axis);
  };
  return InferAlong(op.axis, model, rule, output.shape, op.stacks ? 1 : 0);
}

inline Draft::Values ExportOp(const ConcatOp& op, Draft& draft) {
  const int64_t axis = ExportedAxis(draft, op.axis);
  const DType dtype = draft.output(0).dtype;
  Draft::Values parts;
  for (const Operand* input : op.inputs) {
    Draft::Value x = AddCast(draft, draft.Input(*input), MoveCarrier(dtype));
    if (IsConverted(op, *input)) {
      const auto table =
          ConversionTable(*input->type.quantization, *op.converts_to);
      x = draft.Add("Gather", {draft.Constant(TensorView(table.data(), {256})),
                               AddCast(draft, x, DType::kInt32)});
    }
    parts.push_back(op.stacks ? AddWithAxes(draft, "Unsqueeze", x, {axis}) : x);
  }
  return {CastBack(draft, draft.Add("Concat", parts, {{"axis", axis}}), dtype)};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_CONCAT_H_
