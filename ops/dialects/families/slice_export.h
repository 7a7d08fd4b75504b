// Exports Slice. The constant cuts share one node, and each other has its own.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_SLICE_EXPORT_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_SLICE_EXPORT_H_

#include <algorithm>
#include <cstdint>

#include "axial/ops/dialects/families/one_axis.h"
#include "axial/ops/dialects/families/slice.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/carriers.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/indexing.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/extents.h"

namespace axial::internal::dialects {

// The arguments of ONNX's Slice.
struct SliceLists {
  void Add(int64_t axis, int64_t start, int64_t end, int64_t step) {
    axes.push_back(axis);
    starts.push_back(start);
    ends.push_back(end);
    steps.push_back(step);
  }

  Ints starts;
  Ints ends;
  Ints axes;
  Ints steps;
};

inline Draft::Value ExportKnownCut(const Cut& cut, Draft& draft, Draft::Value x,
                                   SliceLists& lists) {
  const auto [first, count] = *cut.range;
  const int64_t step = count > 1 ? *cut.step : 1;
  if (step != 1 && draft.opset() < kSliceInputsOpset &&
      count <= kMaxListedIndices) {
    Ints indices = Range(0, count);
    for (int64_t& index : indices) index = first + index * step;
    return draft.Add("Gather", {x, draft.Vector(indices)},
                     {{"axis", cut.axis}});
  }
  const int64_t end = first + (count - 1) * step + (step > 0 ? 1 : -1);
  lists.Add(cut.axis, first, end < 0 ? INT64_MIN : end, step);
  return x;
}

// Whether one entry of ONNX's lists says the same for every extent.
inline bool AddConstantCut(const SliceOp& op, const Cut& cut,
                           SliceLists& lists) {
  if (!cut.start || !cut.step || !(cut.end || cut.is_index)) return false;
  const int64_t start = *cut.start;
  int64_t end = cut.end.value_or(0);
  if (cut.is_index) {
    end = start == -1 ? INT64_MAX
                      : CheckedSum<int64_t>(start, 1).value_or(INT64_MAX);
  } else if (op.bounds == SliceBounds::kSizes && !cut.to_edge) {
    end = CheckedSum(start, end).value_or(INT64_MAX);
  } else if ((op.bounds == SliceBounds::kOffsets && !cut.to_edge) ||
             (op.bounds != SliceBounds::kOnnx && *cut.step < 0 && start < -1)) {
    return false;
  } else if (*cut.step < 0 && (end == INT64_MAX || end == INT32_MAX)) {
    end = -1;  // Empty too. ONNX Runtime takes those two for the axis's start.
  }
  lists.Add(cut.axis, start, end, *cut.step);
  return true;
}

// A backward cut is a forward one of the reversed axis, with each bound b at
// -1 - b. Forward, ONNX clamps as Python does.
inline Draft::Value ExportAnyCut(const SliceOp& op, const Cut& cut,
                                 Draft& draft, Draft::Value x) {
  using Value = Draft::Value;
  draft.Need(kSliceInputsOpset, "a slice with steps or run-time bounds");
  const auto number = [&](int64_t value) { return draft.Vector({value}); };
  const auto slice = [&](Value start, Value end, Value step) {
    x = draft.Add("Slice", {x, start, end, number(cut.axis), step});
  };
  const Value step = cut.step ? number(std::max(*cut.step, -INT64_MAX))
                              : ItemTensor(draft, op.steps, cut.entry);
  const Value is_backward = AddIsNegative(draft, step);
  const auto by_direction = [&](Value forward, Value backward) {
    if (cut.step) return *cut.step > 0 ? forward : backward;
    return AddWhere(draft, is_backward, backward, forward);
  };
  const auto mirrored = [&](Value bound) {
    return draft.Add("Sub", {number(-1), bound});
  };
  const Value all = number(INT64_MAX);
  if (cut.step.value_or(-1) < 0) {
    slice(by_direction(number(0), number(-1)),
          by_direction(all, number(INT64_MIN)),
          by_direction(number(1), number(-1)));
  }
  Value start = ItemTensor(draft, op.starts, cut.entry);
  start = cut.from_edge ? number(0) : by_direction(start, mirrored(start));
  const Value stride = by_direction(step, draft.Add("Neg", {step}));
  Value end = ItemTensor(draft, op.ends, cut.entry);
  const bool is_length =
      op.bounds == SliceBounds::kSizes || op.bounds == SliceBounds::kOffsets;
  if (cut.is_index || (is_length && !cut.to_edge)) {
    slice(start, all, number(1));
    start = number(0);
    end = by_direction(end, draft.Add("Neg", {end}));
    end =
        cut.is_index
            ? number(1)
            : AddWhere(draft, AddIsNegative(draft, end),
                       op.bounds == SliceBounds::kSizes ? all : number(0), end);
  } else if (cut.to_edge) {
    end = all;
  } else if (op.bounds == SliceBounds::kOlderPaddle) {
    const Value is_open = draft.Add(DType::kBool, "Equal", {end, number(-1)});
    end = by_direction(end, AddWhere(draft, is_open, all, mirrored(end)));
  } else {
    end = by_direction(end, mirrored(end));
  }
  slice(start, end, stride);
  return x;
}

// For lists that mean in ONNX what they mean in the node.
inline Draft::Value ExportListsAsGiven(const SliceOp& op, Draft& draft,
                                       Draft::Value x) {
  draft.Need(kSliceInputsOpset, "a slice with run-time bounds");
  Draft::Values inputs = {x, ListTensor(draft, op.starts),
                          ListTensor(draft, op.ends)};
  if (op.cuts) {
    Ints axes;
    for (const Cut& cut : *op.cuts) axes.push_back(NeedAxis(draft, cut.axis));
    inputs.push_back(draft.Vector(axes));
  } else {
    inputs.push_back(op.axes.empty() ? draft.Skipped()
                                     : ListTensor(draft, op.axes));
  }
  if (!op.steps.empty()) inputs.push_back(ListTensor(draft, op.steps));
  return draft.Add("Slice", inputs);
}

inline Draft::Value ExportSlice(const SliceOp& op, Draft& draft,
                                Draft::Value x) {
  const bool is_constant =
      op.starts.values() && op.ends.values() && op.steps.values() && op.cuts;
  const bool is_as_onnx =
      op.bounds == SliceBounds::kOnnx ||
      (op.bounds == SliceBounds::kPython && op.steps.empty() &&
       !op.masks.any() && op.dropped.empty());
  if (is_as_onnx && !is_constant) return ExportListsAsGiven(op, draft, x);
  if (!op.cuts && op.starts.items && !op.input->type.shape)
    return draft.Refuse(x, "this decrease_axis when the rank is unknown");
  if (!op.cuts)
    return draft.Refuse(x, "this slice of an unknown number of axes");
  if (op.lacks_scalars && !op.dropped.empty() && !op.input->type.shape) {
    return draft.Refuse(x,
                        "the shape [1] for a scalar when the rank is unknown");
  }
  SliceLists lists;
  Ints dropped;
  for (const Cut& cut : *op.cuts) {
    NeedAxis(draft, cut.axis);
    if (cut.is_index) dropped.push_back(cut.axis);
    if (cut.range) {
      x = ExportKnownCut(cut, draft, x, lists);
    } else if (!AddConstantCut(op, cut, lists)) {
      x = ExportAnyCut(op, cut, draft, x);
    }
  }
  if (!lists.axes.empty())
    x = AddSlice(draft, x, lists.starts, lists.ends, lists.axes, lists.steps);
  if (!dropped.empty()) x = AddWithAxes(draft, "Squeeze", x, dropped);
  for (const int64_t axis : op.new_axes) NeedAxis(draft, axis);
  return op.new_axes.empty() ? x
                             : AddWithAxes(draft, "Unsqueeze", x, op.new_axes);
}

inline Draft::Values ExportOp(const SliceOp& op, Draft& draft) {
  return {CarryMove(draft, draft.Input(*op.input), kNever,
                    [&](Draft::Value x) { return ExportSlice(op, draft, x); })};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_SLICE_EXPORT_H_
