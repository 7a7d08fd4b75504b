// Slice, with each dialect's way to give the bounds. slice_export.h exports it.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_SLICE_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_SLICE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/move.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/extents.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/shape/unsqueeze.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

enum class SliceBounds : uint8_t {
  kOnnx,
  // A backward slice that starts before the axis is empty, where ONNX's has the
  // first element.
  kPython,
  // As Python's, but a backward slice to -1 runs through the first element.
  kOlderPaddle,
  // `ends` has a size for each axis, or -1 for the rest. Nothing is clamped.
  kSizes,
  // `ends` has int32 distances from the starts.
  kOffsets,
};

// TensorFlow's. Bit i is about entry i of the lists.
struct SliceMasks {
  bool any() const { return (begin | end | ellipsis | new_axis | shrink) != 0; }

  int64_t begin = 0;
  int64_t end = 0;
  int64_t ellipsis = 0;
  int64_t new_axis = 0;
  int64_t shrink = 0;
};

// What one entry of the lists does to one axis.
struct Cut {
  int64_t axis = 0;  // Negative only if the rank is unknown.
  size_t entry = 0;
  // Nothing if it is known only at run time.
  std::optional<int64_t> start;
  std::optional<int64_t> end;
  std::optional<int64_t> step;
  bool from_edge = false;  // A mask has replaced the bound.
  bool to_edge = false;
  bool is_index =
      false;  // It takes the element at `start`, and drops the axis.
  std::optional<SliceRange> range;  // If all that it depends on is known.
};

struct SliceOp : Move {
  SliceBounds bounds = SliceBounds::kPython;
  IntList starts = {};
  IntList ends = {};
  IntList axes = {};   // If empty, the first ones.
  IntList steps = {};  // If empty, 1s.
  SliceMasks masks = {};
  Ints dropped = {};           // Paddle's decrease_axis.
  bool lacks_scalars = false;  // The shape [1] stands for [].

  // Set by inference, unless the axes or their number are unknown.
  std::optional<std::vector<Cut>> cuts = std::nullopt;
  // Places in the output, negative only if the rank is unknown.
  Ints new_axes = {};
};

inline std::string_view NameOf(const IntList& list) {
  return {list.name.data(), list.name.size()};
}

// Gives every list the length that any of them has, if one is known.
inline Status MatchLengths(SliceOp& op) {
  std::optional<size_t> count;
  std::string_view like = "the input's axes";
  const MaybeShape& input = op.input->type.shape;
  if (op.bounds == SliceBounds::kSizes && input) count = input->size();
  IntList* const lists[] = {&op.starts, &op.ends, &op.axes, &op.steps};
  for (const IntList* list : lists) {
    if (!list->items ||
        (list->empty() && (list == &op.axes || list == &op.steps)))
      continue;
    if (!count) like = NameOf(*list);
    if (!count) count = list->items->size();
    if (list->items->size() == count) continue;
    return Invalid("", NameOf(*list), " has ", list->items->size(),
                   " entries, but must have ", *count, " like ", like);
  }
  for (IntList* list : lists) {
    if (count && !list->items)
      list->items.emplace(*count, SymbolicDim::Unknown());
  }
  for (size_t i = 0; op.steps.items && i < op.steps.items->size(); ++i) {
    if ((*op.steps.items)[i] != 0) continue;
    return Invalid("", ArgumentName{NameOf(op.steps), i},
                   " is 0, but must be positive or negative");
  }
  return {};
}

inline bool HasBit(int64_t mask, size_t entry) {
  return entry < 64 && (static_cast<uint64_t>(mask) >> entry & 1) != 0;
}

inline Cut CutOf(const SliceOp& op, size_t entry, int64_t axis) {
  Cut cut;
  cut.axis = axis;
  cut.entry = entry;
  cut.start = (*op.starts.items)[entry].number();
  cut.end = (*op.ends.items)[entry].number();
  cut.is_index = HasBit(op.masks.shrink, entry);
  cut.step =
      op.steps.empty() || cut.is_index ? 1 : (*op.steps.items)[entry].number();
  const bool backward = cut.step.value_or(1) < 0;
  cut.from_edge = HasBit(op.masks.begin, entry);
  cut.to_edge =
      HasBit(op.masks.end, entry) ||
      (cut.end == -1 && (op.bounds == SliceBounds::kSizes ||
                         (op.bounds == SliceBounds::kOlderPaddle && backward)));
  if (cut.from_edge) cut.start = backward ? -1 : 0;
  if (cut.to_edge) cut.end = backward ? INT64_MIN : INT64_MAX;
  return cut;
}

// Sets op.cuts and op.new_axes. What follows an ellipsis counts from the end.
inline Status ListCuts(SliceOp& op, const Ints& axes) {
  std::vector<Cut>& cuts = op.cuts.emplace();
  int64_t read = 0;
  int64_t written = 0;
  std::optional<std::pair<size_t, size_t>> ellipsis;
  for (size_t i = 0; i < op.starts.items->size(); ++i) {
    if (HasBit(op.masks.ellipsis, i)) {
      if (ellipsis) {
        return Invalid("", "ellipsis_mask is ", op.masks.ellipsis,
                       ", but must have at most one bit set");
      }
      ellipsis.emplace(cuts.size(), op.new_axes.size());
    } else if (HasBit(op.masks.new_axis, i)) {
      op.new_axes.push_back(written++);
    } else {
      cuts.push_back(CutOf(op, i, axes.empty() ? read++ : axes[i]));
      if (!cuts.back().is_index) ++written;
    }
  }
  if (!ellipsis) return {};
  for (size_t i = ellipsis->first; i < cuts.size(); ++i) cuts[i].axis -= read;
  for (size_t i = ellipsis->second; i < op.new_axes.size(); ++i)
    op.new_axes[i] -= written;
  return {};
}

inline SliceRange RangeOfCut(const SliceOp& op, const Cut& cut, int64_t extent,
                             int64_t end) {
  const bool misses =
      op.bounds != SliceBounds::kOnnx && *cut.step < 0 && *cut.start < -extent;
  return misses ? SliceRange() : ClampSlice(extent, *cut.start, end, *cut.step);
}

inline Status MarkDropped(SliceOp& op) {
  const MaybeShape& input = op.input->type.shape;
  const int rank = input ? input->rank() : 0;
  for (size_t i = 0; i < op.dropped.size(); ++i) {
    const int64_t axis = op.dropped[i] + (op.dropped[i] < 0 ? rank : 0);
    const auto cut =
        std::find_if(op.cuts->begin(), op.cuts->end(),
                     [&](const Cut& other) { return other.axis == axis; });
    const ArgumentName name = {"decrease_axis", i};
    if (cut == op.cuts->end() && !input) {
      op.cuts.reset();  // One of the two may count from the end.
      return {};
    }
    if (cut == op.cuts->end()) {
      return Invalid("", name, " is ", op.dropped[i],
                     ", but must be among the axes");
    }
    const std::optional<int64_t> extent =
        input ? (*input)[static_cast<int>(axis)].number() : std::nullopt;
    // Paddle writes x[-1] as the slice from -1 to 0.
    if (extent && cut->start && cut->end && cut->step && !cut->is_index &&
        !(cut->start == -1 && cut->end == 0)) {
      const int64_t count = RangeOfCut(op, *cut, *extent, *cut->end).count;
      if (count != 1) {
        return Invalid("", name, " is ", op.dropped[i],
                       ", of which the slice takes ", count,
                       " elements, but must take one");
      }
    }
    cut->is_index = true;
    cut->step = 1;
  }
  return {};
}

// Replaces `dim` by the extent that `cut` leaves of it.
inline Status Measure(const SliceOp& op, Cut& cut, SymbolicDim& dim) {
  const std::optional<int64_t> extent = dim.number();
  const SymbolicDim whole = dim;
  const int64_t most = extent.value_or(INT64_MAX);
  const int64_t start = cut.start.value_or(0);
  const SymbolicDim& first = (*op.starts.items)[cut.entry];
  const SymbolicDim& last = (*op.ends.items)[cut.entry];
  const auto refuse = [&](const IntList& list, int64_t low, int64_t high) {
    return Invalid("", ArgumentName{NameOf(list), cut.entry}, " is ",
                   (*list.items)[cut.entry], ", but must be in [", low, ", ",
                   high, "] for axis ", cut.axis, ", whose extent is ", whole);
  };
  const bool is_known =
      extent && cut.start && cut.step && (cut.end || cut.is_index);
  if (cut.is_index) {
    if (start < -most || start >= most)
      return refuse(op.starts, -most, most - 1);
    if (is_known) cut.range = {start < 0 ? start + most : start, 1};
  } else if (op.bounds == SliceBounds::kSizes) {
    if (start < 0 || start > most) return refuse(op.starts, 0, most);
    const int64_t size = last.number().value_or(0);
    if (size < -1 || size > most - start)
      return refuse(op.ends, -1, most - start);
    dim = cut.to_edge ? Difference(dim, first) : last;
    if (is_known) cut.range = {start, *dim.number()};
  } else if (!cut.step) {
    if (most > 0) dim = SymbolicDim::Unknown();
  } else if (op.bounds == SliceBounds::kOffsets && !cut.to_edge) {
    dim = SymbolicDim::Unknown();
    if (!cut.end) return {};
    const int64_t sign = *cut.step > 0 ? 1 : -1;
    const int64_t count =
        *cut.end * sign > 0 ? (*cut.end - sign) / *cut.step + 1 : 0;
    dim = count;
    if (!is_known) return {};
    const SliceRange room =
        RangeOfCut(op, cut, most, sign > 0 ? INT64_MAX : INT64_MIN);
    if (count > room.count) {
      return Invalid("", ArgumentName{NameOf(op.ends), cut.entry},
                     " is the offset ", *cut.end,
                     ", but must stay within axis ", cut.axis,
                     ", whose extent is ", whole, ", from ", start);
    }
    cut.range = {room.first, count};
  } else if (is_known) {
    cut.range = RangeOfCut(op, cut, most, *cut.end);
    dim = cut.range->count;
  } else if (most > 0) {
    dim = DimTraits<SymbolicDim>::SlicedExtent(
        dim, cut.start ? SymbolicDim(start) : first,
        cut.end ? SymbolicDim(*cut.end) : last, *cut.step);
  }
  return {};
}

inline Status InferSliced(SliceOp& op, SymbolicShape shape,
                          MaybeShape& output) {
  const int rank = shape.rank();
  if (op.cuts->size() > shape.size()) {
    return Invalid("", NameOf(op.starts), " cuts ", op.cuts->size(),
                   " axes, but must cut at most ", rank, " for input shape ",
                   shape);
  }
  AxisSet dropped = 0;
  AXIAL_RETURN_IF_ERROR(
      CollectAxes("", "axes", *op.axes.values(), rank, shape, dropped));
  for (Cut& cut : *op.cuts) cut.axis = WrapAxis(cut.axis, rank);
  AXIAL_RETURN_IF_ERROR(MarkDropped(op));
  dropped = 0;
  for (Cut& cut : *op.cuts) {
    AXIAL_RETURN_IF_ERROR(Measure(op, cut, shape[static_cast<int>(cut.axis)]));
    if (cut.is_index) dropped |= AxisSet{1} << cut.axis;
  }
  SymbolicShape kept;
  for (int axis = 0; axis < rank; ++axis) {
    if (!Contains(dropped, axis)) kept.push_back(shape[axis]);
  }
  if (op.lacks_scalars && kept.rank() == 0) op.new_axes = {0};
  const Result<SymbolicShape> whole = InferUnsqueezeShape(kept, op.new_axes);
  AXIAL_RETURN_IF_ERROR(whole.status());
  WrapAxes(op.new_axes, whole->rank());
  output = *whole;
  return {};
}

inline Status InferOp(SliceOp& op, OutputTypes& outputs) {
  AXIAL_RETURN_IF_ERROR(MatchLengths(op));
  const bool keeps_axes =
      (op.masks.new_axis | op.masks.shrink) == 0 && op.dropped.empty();
  op.copies_layout |= keeps_axes;
  MaybeShape& output = outputs.emplace_back(MovedType(op, std::nullopt)).shape;
  const MaybeShape& input = op.input->type.shape;
  const std::optional<Ints> axes = op.axes.values();
  if (!op.starts.items || !axes) {
    if (input && keeps_axes && !IsScalar(*op.input))
      output = Repeated(input->size());
    return {};
  }
  AXIAL_RETURN_IF_ERROR(ListCuts(op, *axes));
  if (input) return InferSliced(op, *input, output);
  if (op.bounds != SliceBounds::kSizes) return MarkDropped(op);
  // The lists have an entry for each axis.
  const SymbolicShape unknown = Repeated(op.cuts->size());
  AXIAL_RETURN_IF_ERROR(CheckShape("", "input", unknown));
  return InferSliced(op, unknown, output);
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_SLICE_H_
