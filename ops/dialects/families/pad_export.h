// Exports Pad: as ONNX's Pad where that has the mode, and otherwise as a Gather
// along each axis.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_PAD_EXPORT_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_PAD_EXPORT_H_

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/numbers.h"
#include "axial/ops/dialects/families/pad.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/indexing.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/pad.h"

namespace axial::internal::dialects {

inline constexpr int kPadInputsOpset = 11;
inline constexpr int kPadAxesOpset = 18;
inline constexpr int kWrapOpset = 19;

// The numbers of one axis, as far as they are known.
struct PadNumbers {
  PadNumbers(const PadOp& op, const PaddedAxis& padded)
      : before((*op.pads.items)[padded.before].number()),
        after((*op.pads.items)[padded.after].number()) {
    const MaybeShape& shape = op.input->type.shape;
    if (!shape || !before || !after) return;
    if (const auto extent = (*shape)[static_cast<int>(padded.axis)].number())
      kept = KeptExtent(*extent, *before, *after);
  }

  std::optional<int64_t> before;
  std::optional<int64_t> after;
  std::optional<int64_t> kept;  // The extent that negative pads leave.
};

// Whether ONNX's Pad lacks the mode, or ONNX Runtime's refuses so wide a pad.
inline bool PadsByIndices(const PadOp& op, const Draft& draft) {
  if (op.mode == PadMode::kSymmetric) return true;
  if (!op.padded) return false;
  if (op.mode == PadMode::kWrap) return draft.opset() < kWrapOpset;
  return op.mode == PadMode::kReflect &&
         std::any_of(op.padded->begin(), op.padded->end(),
                     [&](const PaddedAxis& padded) {
                       const PadNumbers numbers(op, padded);
                       return numbers.kept &&
                              std::max(*numbers.before, *numbers.after) >=
                                  std::max<int64_t>(*numbers.kept, 1);
                     });
}

// The places repeat with a period. Past the kept elements, they run back.
inline Ints ListedPadIndices(PadMode mode, int64_t before, int64_t kept,
                             int64_t count) {
  const int64_t turn = 2 * kept - (mode == PadMode::kReflect ? 2 : 1);
  const int64_t period = std::max<int64_t>(
      mode == PadMode::kWrap ? kept
                             : turn + (mode == PadMode::kSymmetric ? 1 : 0),
      1);
  Ints indices = Range(0, count);
  for (int64_t& index : indices) {
    const int64_t phase =
        ((index - std::max<int64_t>(before, 0)) % period + period) % period;
    index =
        (phase < kept ? phase : turn - phase) - std::min<int64_t>(before, 0);
  }
  return indices;
}

// The same in nodes.
inline Draft::Value ComputedPadIndices(const PadOp& op,
                                       const PaddedAxis& padded, Draft& draft,
                                       Draft::Value x) {
  using Value = Draft::Value;
  draft.Need(11, "this mode of Pad with unknown extents or pads");
  const auto number = [&](int64_t value) { return draft.Scalar(value); };
  const auto scalar = [&](Value vector) {
    return draft.Add("Gather", {vector, number(0)});
  };
  const auto add = [&](Value a, Value b) { return draft.Add("Add", {a, b}); };
  const auto subtract = [&](Value a, Value b) {
    return draft.Add("Sub", {a, b});
  };
  const auto cropped = [&](Value pad) {
    return AddWhere(draft, AddIsNegative(draft, pad), pad, number(0));
  };
  const Value before = scalar(ItemTensor(draft, op.pads, padded.before));
  const Value after = scalar(ItemTensor(draft, op.pads, padded.after));
  const Value skipped = cropped(before);
  const Value rest = add(scalar(ExtentTensor(draft, x, padded.axis)), skipped);
  const Value kept = add(rest, cropped(after));
  const Value places = draft.Add(
      "Range", {subtract(skipped, before), add(rest, after), number(1)});
  const Value twice = add(kept, kept);
  const Value turn =
      subtract(twice, number(op.mode == PadMode::kReflect ? 2 : 1));
  Value period = op.mode == PadMode::kWrap      ? kept
                 : op.mode == PadMode::kReflect ? turn
                                                : twice;
  period = AddWhere(draft, draft.Add(DType::kBool, "Less", {period, number(1)}),
                    number(1), period);
  Value phase = draft.Add("Mod", {places, period});
  if (op.mode != PadMode::kWrap) {
    phase = AddWhere(draft, draft.Add(DType::kBool, "Less", {phase, kept}),
                     phase, subtract(turn, phase));
  }
  return subtract(phase, skipped);
}

inline Draft::Value ExportPadByIndices(const PadOp& op, Draft& draft,
                                       Draft::Value x) {
  if (!op.padded)
    return draft.Refuse(x, "symmetric pads when the rank is unknown");
  for (const PaddedAxis& padded : *op.padded) {
    const PadNumbers numbers(op, padded);
    if (numbers.before == 0 && numbers.after == 0) continue;
    const int64_t count =
        numbers.kept
            ? *(*draft.output(0).shape)[static_cast<int>(padded.axis)].number()
            : INT64_MAX;
    const Draft::Value indices =
        count <= kMaxListedIndices
            ? draft.Vector(ListedPadIndices(op.mode, *numbers.before,
                                            *numbers.kept, count))
            : ComputedPadIndices(op, padded, draft, x);
    x = draft.Add("Gather", {x, indices}, {{"axis", padded.axis}});
  }
  return x;
}

// A dtype that holds the values, and that ONNX Runtime pads at the opset.
inline DType PadCarrier(DType dtype, int opset) {
  const int size = SizeOf(dtype);
  if (!IsReal(dtype)) return MoveCarrier(dtype);
  if (IsFloat(dtype)) return size == 2 ? DType::kFloat32 : dtype;
  if (opset < kPadInputsOpset && size < 8)
    return size == 4 ? DType::kFloat64 : DType::kFloat32;
  return size == 2 || (dtype == DType::kBool && opset < 13) ? DType::kInt32
                                                            : dtype;
}

// The constant as the older Pad's attribute, if a float32 gives the same.
inline std::optional<float> ValueAsAttribute(const PadOp& op) {
  const std::optional<double> number =
      op.value ? NumberIn(*op.value) : op.number;
  if (!number) return std::nullopt;
  const auto narrow = static_cast<float>(*number);
  const bool is_same = narrow == *number || std::isnan(narrow) ||
                       op.input->type.dtype == DType::kFloat32;
  return is_same ? std::optional(narrow) : std::nullopt;
}

// The entries of the pads in ONNX's order: for `rank` axes if that is known,
// with -1 for the others, and otherwise for the listed ones.
inline Ints OnnxPadOrder(const std::vector<PaddedAxis>& axes,
                         const MaybeShape& shape) {
  const size_t count = shape ? shape->size() : axes.size();
  Ints order(2 * count, -1);
  for (size_t i = 0; i < axes.size(); ++i) {
    const size_t place = shape ? axes[i].axis : i;
    order[place] = static_cast<int64_t>(axes[i].before);
    order[count + place] = static_cast<int64_t>(axes[i].after);
  }
  return order;
}

inline Draft::Value PadValueTensor(const PadOp& op, Draft& draft,
                                   DType carrier) {
  if (op.value == nullptr && op.number == 0 && !std::signbit(op.number))
    return draft.Skipped();
  const Draft::Value given =
      op.value ? draft.Input(*op.value) : draft.Scalar(op.number);
  const Draft::Value value =
      AddCast(draft, AddCast(draft, given, op.input->type.dtype), carrier);
  return op.value == nullptr || IsScalar(*op.value)
             ? value
             : AddReshape(draft, value, {});
}

inline Draft::Value ExportAsOnnxPad(const PadOp& op, Draft& draft,
                                    Draft::Value x) {
  constexpr const char* kModes[] = {"constant", "edge", "reflect", "", "wrap"};
  Draft::Attributes attributes = {
      {"mode", std::string(kModes[static_cast<int>(op.mode)])}};
  const MaybeShape& shape = draft.output(0).shape;
  if (shape && shape->rank() == 0) return x;
  const std::optional<Ints> values = op.pads.values();
  const std::optional<float> value = ValueAsAttribute(op);
  if (op.mode == PadMode::kWrap)
    draft.Need(kWrapOpset, "wrap with run-time axes or an unknown rank");
  if (!IsFloat(x.dtype))
    draft.Need(IsComplex(x.dtype) ? 13 : kPadInputsOpset,
               absl::StrCat("Pad of ", Text(x.dtype)));
  if (!values) draft.Need(kPadInputsOpset, "run-time pads");
  if (!value)
    draft.Need(kPadInputsOpset, "a constant that is not a known float32");
  if (op.axes && !op.axes->items && op.axes->sources.empty())
    return draft.Refuse(x, "pads of an unknown number of last axes");
  const bool lists_axes = op.axes && !(op.padded && shape);
  if (lists_axes)
    draft.Need(kPadAxesOpset, "Pad with run-time axes or an unknown rank");
  if (draft.opset() < kPadInputsOpset && values && value && op.padded) {
    Ints pads = OnnxPadOrder(*op.padded, shape);
    for (int64_t& pad : pads) pad = pad < 0 ? 0 : (*values)[pad];
    attributes.emplace_back("pads", pads);
    attributes.emplace_back("value", *value);
    return draft.Add("Pad", {x}, attributes);
  }
  Draft::Value pads =
      op.padded ? Rearranged(draft, op.pads, OnnxPadOrder(*op.padded, shape), 0)
                : ListTensor(draft, op.pads);
  if (!op.padded && op.in_pairs) {
    pads = AddReshape(
        draft, draft.Add("Transpose", {AddReshape(draft, pads, {-1, 2})}),
        {-1});
  }
  Draft::Values inputs = {x, pads, PadValueTensor(op, draft, x.dtype)};
  if (lists_axes) inputs.push_back(ListTensor(draft, *op.axes));
  return draft.Add("Pad", inputs, attributes);
}

inline Draft::Values ExportOp(const PadOp& op, Draft& draft) {
  const DType dtype = op.input->type.dtype;
  const bool by_indices = PadsByIndices(op, draft);
  return CarryAs(
      draft, *op.input,
      by_indices ? MoveCarrier(dtype) : PadCarrier(dtype, draft.opset()),
      [&](Draft::Value x) {
        return by_indices ? ExportPadByIndices(op, draft, x)
                          : ExportAsOnnxPad(op, draft, x);
      });
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_PAD_EXPORT_H_
