// The nodes that the exports of the indexing ops share, for any opset.
#ifndef AXIAL_OPS_EXPORT_INDEXING_H_
#define AXIAL_OPS_EXPORT_INDEXING_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects {

inline constexpr int kSliceInputsOpset = 10;
// The longest list of indices that an export spells out.
inline constexpr int64_t kMaxListedIndices = 1 << 16;

// One item as a 1-D int64 tensor.
inline Draft::Value ItemTensor(Draft& draft, const IntList& list, size_t i) {
  if (list.items && (*list.items)[i].number())
    return draft.Vector({*(*list.items)[i].number()});
  return draft.Add("Gather", {ListTensor(draft, list),
                              draft.Vector({static_cast<int64_t>(i)})});
}

// The items at `places` of a list of known length, where -1 gives `filler`.
inline Draft::Value Rearranged(Draft& draft, const IntList& list, Ints places,
                               int64_t filler) {
  const auto count = static_cast<int64_t>(list.items->size());
  if (places == Range(0, count)) return ListTensor(draft, list);
  const std::optional<Ints> values = list.values();
  for (int64_t& place : places) {
    if (values) place = place < 0 ? filler : (*values)[place];
    if (!values && place < 0) place = count;
  }
  if (values) return draft.Vector(places);
  const Draft::Value items =
      draft.Add("Concat", {ListTensor(draft, list), draft.Vector({filler})},
                {{"axis", int64_t{0}}});
  return draft.Add("Gather", {items, draft.Vector(places)});
}

// One extent of `x` as a 1-D int64 tensor.
inline Draft::Value ExtentTensor(Draft& draft, Draft::Value x, int64_t axis) {
  return draft.Add(
      "Gather", {draft.Add(DType::kInt64, "Shape", {x}), draft.Vector({axis})});
}

// These two need opset 9.
inline Draft::Value AddIsNegative(Draft& draft, Draft::Value x) {
  return draft.Add(DType::kBool, "Less", {x, draft.Scalar(int64_t{0})});
}
inline Draft::Value AddWhere(Draft& draft, Draft::Value condition,
                             Draft::Value yes, Draft::Value no) {
  return draft.Add(yes.dtype, "Where", {condition, yes, no});
}

// An empty `steps` stands for 1s.
inline Draft::Value AddSlice(Draft& draft, Draft::Value x, const Ints& starts,
                             const Ints& ends, const Ints& axes,
                             const Ints& steps = {}) {
  const bool is_plain = steps == Ints(steps.size(), 1);
  if (!is_plain) draft.Need(kSliceInputsOpset, "a slice with steps");
  if (draft.opset() < kSliceInputsOpset) {
    return draft.Add("Slice", {x},
                     {{"starts", starts}, {"ends", ends}, {"axes", axes}});
  }
  Draft::Values inputs = {x, draft.Vector(starts), draft.Vector(ends),
                          draft.Vector(axes)};
  if (!is_plain) inputs.push_back(draft.Vector(steps));
  return draft.Add("Slice", inputs);
}

// Gather, Concat, Split and Slice have no float8 or sub-byte type, and float32
// holds every value of those.
constexpr DType MoveCarrier(DType dtype) {
  return IsFloat8(dtype) || IsSubByte(dtype) ? DType::kFloat32 : dtype;
}

// Undoes a cast to a carrier. Saturation would make an infinity finite.
inline Draft::Value CastBack(Draft& draft, Draft::Value x, DType dtype) {
  return AddCast(draft, x, dtype, CastAttributes(dtype, {/*saturate=*/false}));
}

// Applies `move` to the operand in the dtype `carrier`.
inline Draft::Values CarryAs(
    Draft& draft, const Operand& operand, DType carrier,
    absl::FunctionRef<Draft::Value(Draft::Value)> move) {
  const Draft::Value x = AddCast(draft, draft.Input(operand), carrier);
  return {CastBack(draft, move(x), operand.type.dtype)};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_EXPORT_INDEXING_H_
