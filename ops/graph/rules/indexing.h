// Rules for the ops that pick, join and repeat elements.
#ifndef AXIAL_OPS_GRAPH_RULES_INDEXING_H_
#define AXIAL_OPS_GRAPH_RULES_INDEXING_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "axial/ops/graph/rules/elementwise.h"
#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"
#include "axial/ops/shape/concat.h"
#include "axial/ops/shape/gather.h"
#include "axial/ops/shape/pad.h"
#include "axial/ops/shape/slice.h"
#include "axial/ops/shape/split.h"
#include "axial/ops/shape/tile.h"

namespace axial::graph::internal {

inline void Gather(Site& s) {
  if (!s.Ranked(0) || !s.Ranked(1)) return;
  const int64_t given = s.Int("axis", s.Int("gather_axis", 0));
  if (!s.Take(0, InferGatherShape(s.Basic(0), s.Basic(1), given))) return;
  const int axis = *s.Axis(given, s.Rank(0));
  const auto indices = s.In(1).elements ? s.ElementsOf(1) : std::nullopt;
  if (!indices) return;
  const Expression extent = s.Dim(0, axis);
  for (const Element& index : *indices) {
    const auto n = index.value.number();
    if (!n) continue;
    const int64_t last = *n < 0 ? -(*n + 1) : *n;
    if (last == INT64_MAX || !s.facts.Require(extent, last + 1)) {
      return s.Fail({"an index is ", *n, ", but must be within the ", extent,
                     " on axis ", axis});
    }
  }
  const auto line = s.In(0).progression;
  const auto data = s.Computed() ? s.ElementsOf(0) : std::nullopt;
  if (!data && !line) return;
  s.Fill([&](Ints at) -> Element {
    const auto first = at.begin() + axis;
    const auto last = first + s.Rank(1);
    Expression index = Whole(s.At(1, *indices, Ints(first, last)));
    index = index + extent * IsPositive(-index);
    if (line) return {line->first + index * line->second};
    if (!index.number()) return {};
    at.insert(at.erase(first, last), *index.number());
    return s.At(0, *data, at);
  });
}

inline void GatherElements(Site& s) {
  if (!s.Ranked(0) || !s.Ranked(1)) return s.Set(0, s.In(1).shape);
  s.Take(0, InferGatherElementsShape(s.Basic(0), s.Basic(1), s.Int("axis", 0)));
}

inline void GatherND(Site& s) {
  if (!s.Ranked(0, 1) || !s.Ranked(1, 1)) return;
  const auto depth = s.Dim(1, -1).number();
  const int64_t batch = s.Int("batch_dims", 0);
  if (!depth) return;
  if (batch < 0 || batch >= s.Rank(1) || *depth > s.Rank(0) - batch) {
    return s.Fail({"batch_dims is ", batch, " and each index has ", *depth,
                   " entries, but together they must name at most ", s.Rank(0),
                   " axes"});
  }
  Dims shape(s.Shape(1).begin(), s.Shape(1).end() - 1);
  shape.insert(shape.end(), s.Shape(0).begin() + batch + *depth,
               s.Shape(0).end());
  s.Set(0, shape);
}

// Exporters assign to an entry of a shape with these.
inline void Scatter(Site& s) {
  SameShape(s);
  if (!s.Computed() || s.Rank(0) != 1 ||
      s.String("reduction", "none") != "none") {
    return;
  }
  auto data = s.ElementsOf(0);
  const auto indices = s.Numbers(1);
  const auto updates = s.ElementsOf(2);
  if (!data || !indices || !updates || indices->size() != updates->size())
    return;
  const auto count = static_cast<int64_t>(data->size());
  std::vector<bool> written(count);
  for (size_t i = 0; i < indices->size(); ++i) {
    const int64_t at = (*indices)[i] + ((*indices)[i] < 0 ? count : 0);
    if (at < 0 || at >= count || written[at]) return;
    written[at] = true;
    (*data)[at] = (*updates)[i];
  }
  s.SetElements(std::move(*data));
}

// Joins the shapes along `given`. Those that are missing have an unknown rank.
inline void JoinShapes(Site& s, const std::vector<std::optional<Dims>>& parts,
                       int64_t given) {
  std::vector<ExpressionShape> ranked;
  for (const auto& part : parts) {
    if (part) ranked.push_back(ToShape(*part));
  }
  if (ranked.empty() || !s.Take(0, InferConcatShape(ranked, given))) return;
  Dims& shape = *s.Out(0).shape;
  const int along = *s.Axis(given, static_cast<int>(shape.size()));
  // ONNX Runtime ignores the shape of an empty part, so only others teach.
  bool filled = false;
  for (const ExpressionShape& part : ranked) {
    const bool teaches = IsAtMost(1, part[along]);
    for (int axis = 0; axis < part.rank(); ++axis) {
      if (axis == along) continue;
      if (s.facts.Conflict(shape[axis], part[axis])) {
        return s.Fail({"the extents on axis ", axis, " are ", shape[axis],
                       " and ", part[axis], ", but must be equal"});
      }
      if (!teaches) continue;
      if (filled) {
        shape[axis] = s.Equal(shape[axis], part[axis], "two extents");
      } else if (!shape[axis].number()) {
        shape[axis] = part[axis];
      }
    }
    filled |= teaches;
  }
  if (ranked.size() < parts.size()) shape[along] = Expression::Unknown();
}

inline void Concat(Site& s) {
  std::vector<std::optional<Dims>> parts;
  for (size_t i = 0; i < s.in.size(); ++i) {
    s.SameType(0, i);
    if (s.Type(i) != kUndefined) s.Out(0).element_type = s.Type(i);
    parts.push_back(s.In(i).shape);
  }
  const int64_t given = s.opset < 4 ? s.Int("axis", 1) : s.Required("axis");
  JoinShapes(s, parts, given);
  if (!s.Computed()) return;
  const int axis = *s.Axis(given, s.Rank(0));
  std::vector<std::optional<Elements>> elements;
  elements.reserve(parts.size());
  for (size_t i = 0; i < parts.size(); ++i) elements.push_back(s.ElementsOf(i));
  s.Fill([&](Ints at) -> Element {
    for (size_t i = 0; i < parts.size(); ++i) {
      const auto extent = s.Dim(i, axis).number();
      if (!extent) break;
      if (at[axis] < *extent) {
        return elements[i] ? s.At(i, *elements[i], at) : Element();
      }
      at[axis] -= *extent;
    }
    return {};
  });
}

inline void Split(Site& s) {
  if (!s.Ranked(0)) return;
  const auto axis = s.Axis(s.Int("axis", 0), s.Rank(0));
  if (!axis) return;
  const auto count = static_cast<int64_t>(s.out.size());
  const Expression extent = s.Dim(0, *axis);
  Dims sizes;
  if (s.Has(1) || s.Find("split")) {
    sizes = s.Integers(1, "split").value_or(UnknownDims(count));
    if (sizes.size() != s.out.size()) {
      return s.Fail({"split has ", sizes.size(),
                     " entries, but must have one for each of the ", count,
                     " outputs"});
    }
    Expression total = 0;
    for (Expression& size : sizes) {
      size = count == 1 && !size.number() ? extent : s.facts.Stated(size);
      total = total + size;
    }
    s.Equal(total, extent, "the sum of split and the input's extent");
  } else if (s.Int("num_outputs", count) != count) {
    return s.Fail({"num_outputs is ", s.Int("num_outputs", 0),
                   ", but must be the number of outputs, ", count});
  } else if (s.Find("num_outputs")) {
    for (int64_t part = 0; part < count; ++part) {
      if (!s.Take(0, InferEvenSplitShape(s.Basic(0), *axis, count, part)))
        return;
      sizes.push_back((*s.Out(0).shape)[*axis]);
    }
  } else {
    sizes.assign(count, FloorDiv(extent, count));
    s.Equal(sizes[0] * count, extent, "the equal parts' sum and the extent");
  }
  Expression start = 0;
  for (int64_t part = 0; part < count; ++part) {
    Dims shape = s.Shape(0);
    shape[*axis] = sizes[part];
    s.Set(part, shape);
    if (const auto offset = start.number();
        offset && *offset >= 0 && *offset <= kMaxConstantElements) {
      s.Move([&](Ints& at) { at[*axis] += *offset; }, part);
    }
    start = start + sizes[part];
  }
}

inline void SliceElements(Site& s, const Ints& starts, const Ints& axes,
                          const Ints& steps) {
  s.Move([&](Ints& at) {
    for (size_t i = 0; i < axes.size(); ++i) {
      const int axis = axial::internal::WrapAxis(axes[i], s.Rank(0));
      const int64_t extent = *s.Dim(0, axis).number();
      const int64_t start = starts[i] + (starts[i] < 0 ? extent : 0);
      at[axis] = std::max<int64_t>(std::min(start, extent - 1), 0) +
                 at[axis] * steps[i];
    }
  });
}

inline void Slice(Site& s) {
  if (!s.Ranked(0)) return;
  s.Set(0, UnknownDims(s.Rank(0)));
  auto starts = s.Integers(1, "starts");
  auto ends = s.Integers(2, "ends");
  std::optional<Ints> axes;
  if (s.Has(3) || s.Find("axes")) {
    axes = s.Numbers(3, "axes");
  } else if (starts) {
    axes.emplace(starts->size());
    std::iota(axes->begin(), axes->end(), 0);
  }
  if (!axes) return;
  if (!starts) starts = UnknownDims(axes->size());
  if (!ends) ends = UnknownDims(axes->size());
  Dims given(axes->size(), 1);
  if (s.Has(4)) given = s.Integers(4).value_or(UnknownDims(axes->size()));
  Ints steps;
  for (const Expression& step : given) {
    if (!step.number() && steps.size() < starts->size()) {
      (*starts)[steps.size()] = Expression::Unknown();
    }
    steps.push_back(step.number().value_or(1));
  }
  if (!s.Take(0, InferSliceShape(s.Basic(0), ToShape(*starts), ToShape(*ends),
                                 *axes, steps))) {
    return;
  }
  if (const auto from = AsNumbers(*starts))
    SliceElements(s, *from, *axes, steps);
}

inline void Expand(Site& s) {
  auto target = s.Integers(1);
  if (!target || !s.Ranked(0)) return;
  int axis = -static_cast<int>(target->size());
  for (Expression& extent : *target) {
    const bool bare = -axis > s.Rank(0) || s.Dim(0, axis) == 1;
    // A new name must be a whole extent, or nobody could find its value.
    extent = IsHidden(extent) && !bare ? Expression::Unknown()
                                       : s.AtLeast(extent, 0, "an extent");
    ++axis;
  }
  s.Set(0, s.Broadcast(s.Shape(0), *target));
  s.Move([](Ints&) {});
}

inline void Tile(Site& s) {
  if (!s.Ranked(0)) return;
  Dims repeats = UnknownDims(s.Rank(0));
  if (s.opset >= 6) {
    repeats = s.Integers(1).value_or(repeats);
  } else if (const auto given = s.Scalar(2).number()) {
    repeats.assign(s.Rank(0), 1);
    if (const auto axis = s.Axis(*given, s.Rank(0)))
      repeats[*axis] = s.Scalar(1);
  }
  if (!s.Take(0, InferTileShape(s.Basic(0), ToShape(repeats)))) return;
  s.Move([&](Ints& at) {
    for (int axis = 0; axis < s.Rank(0); ++axis) {
      at[axis] %= *s.Dim(0, axis).number();
    }
  });
}

// The axes that input `i` or the attribute `axes` names, by default all.
inline std::optional<Ints> NamedAxes(Site& s, size_t i) {
  Ints axes(s.Rank(0));
  std::iota(axes.begin(), axes.end(), 0);
  if (!s.Has(i) && !s.Find("axes")) return axes;
  auto given = s.Numbers(i, "axes");
  for (size_t k = 0; given && k < given->size(); ++k) {
    const auto axis = s.Axis((*given)[k], s.Rank(0), "an axis");
    if (!axis) return std::nullopt;
    (*given)[k] = *axis;
  }
  return given;
}

inline void Pad(Site& s) {
  if (!s.Ranked(0)) return;
  s.Set(0, UnknownDims(s.Rank(0)));
  const auto axes = NamedAxes(s, 3);
  if (!axes) return;
  const size_t count = axes->size();
  const Dims pads = s.Integers(1, s.opset < 2 ? "paddings" : "pads")
                        .value_or(UnknownDims(2 * count));
  if (pads.size() != 2 * count) {
    return s.Fail(
        {"pads is ", pads, ", but must have ", 2 * count, " entries"});
  }
  Dims before(s.Rank(0), 0);
  Dims after = before;
  for (size_t i = 0; i < count; ++i) {
    before[(*axes)[i]] = pads[i];
    after[(*axes)[i]] = pads[count + i];
  }
  if (!s.Take(0, InferPadShape(s.Basic(0), ToShape(before), ToShape(after)))) {
    return;
  }
  // Exporters pad the list of pads itself.
  const auto data =
      s.Computed() && s.Rank(0) == 1 ? s.ElementsOf(0) : std::nullopt;
  const auto fill =
      s.Has(2) ? s.ElementsOf(2) : Elements{FromInteger(0, s.Type(0))};
  if (!data || !fill || fill->size() != 1 || s.opset < 11 ||
      s.String("mode", "constant") != "constant") {
    return;
  }
  s.Fill([&](const Ints& at) -> Element {
    const auto index = (at[0] - before[0]).number();
    if (!index) return {};
    return static_cast<size_t>(*index) < data->size() ? (*data)[*index]
                                                      : (*fill)[0];
  });
}

inline void CenterCropPad(Site& s) {
  const auto axes = s.Ranked(0) ? NamedAxes(s, 2) : std::nullopt;
  if (!axes) return;
  const Dims sizes = s.Integers(1).value_or(UnknownDims(axes->size()));
  if (sizes.size() != axes->size()) {
    return s.Fail(
        {"shape is ", sizes, ", but must have ", axes->size(), " entries"});
  }
  Dims shape = s.Shape(0);
  for (size_t i = 0; i < sizes.size(); ++i) shape[(*axes)[i]] = sizes[i];
  s.Set(0, shape);
}

// How many elements of input `i` are not 0.
inline Expression CountNonZero(Site& s, size_t i) {
  const auto& line = s.In(i).progression;
  if (line && line->second == 0 && AreDifferent(line->first, 0)) {
    return s.Dim(i, 0);
  }
  const auto elements = s.In(i).elements ? s.ElementsOf(i) : std::nullopt;
  Expression count = 0;
  for (const Element& x : elements.value_or(Elements())) {
    count = count + Converted(x, s.Type(i), kBool).value;
  }
  if (elements && !count.is_unknown() && !IsHidden(count)) return count;
  // NonZero and Compress of one mask share this.
  return Facts::Hidden(s.In(i).id, INT64_MAX, Interval::From(0));
}

inline void NonZero(Site& s) {
  // Runtimes give a scalar either 0 rows or 1.
  const Expression rows = s.Rank(0) > 0 ? s.Rank(0) : Expression::Unknown();
  s.Set(0, Dims{rows, CountNonZero(s, 0)}, kInt64);
}

inline void Compress(Site& s) {
  // What the condition has beyond the input is ignored.
  const auto count = [&](const Expression& extent) {
    return IsAtMost(s.Dim(1, 0), extent) ? CountNonZero(s, 1) : s.Data();
  };
  if (!s.Find("axis")) {
    return s.Set(0, Dims{s.Ranked(0) ? count(Product(s.Shape(0))) : s.Data()});
  }
  const auto axis = s.InputAxis(s.Int("axis", 0));
  if (!axis) return;
  Dims shape = s.Shape(0);
  shape[*axis] = count(shape[*axis]);
  s.Set(0, shape);
}

inline void Unique(Site& s) {
  Expression all = s.Ranked(0) ? Product(s.Shape(0)) : Expression::Unknown();
  if (!s.Find("axis")) {
    s.Set(0, Dims{s.Data()});
  } else if (s.Ranked(0)) {
    const auto axis = s.Axis(s.Int("axis", 0), s.Rank(0));
    if (!axis) return;
    Dims shape = s.Shape(0);
    all = std::exchange(shape[*axis], s.Data());
    s.Set(0, shape);
  }
  s.Set(1, Dims{s.Data()}, kInt64);
  s.Set(2, Dims{all}, kInt64);
  s.Set(3, Dims{s.Data()}, kInt64);
}

inline constexpr Rule kIndexingRules[] = {
    {"Gather", Gather, 2, 0, 0, Rule::kFolds},
    {"GatherElements", GatherElements, 2},
    {"GatherND", GatherND, 2},
    {"Scatter ScatterElements ScatterND", Scatter, 3, 0, 0, Rule::kFolds},
    {"ReverseSequence TensorScatter", SameShape, 2},
    {"Trilu", SameShape},
    {"Concat", Concat, 1, 0, 0, Rule::kFolds},
    {"Split", Split, 1, 0b10, 0, Rule::kFolds},
    {"Slice", Slice, 1, 0b11110, 0, Rule::kFolds},
    {"Expand", Expand, 2, 0b10, 0, Rule::kFolds},
    {"Tile", Tile, 2, 0b110, 0, Rule::kFolds},
    {"Pad", Pad, 1, 0b1010, 0, Rule::kFolds},
    {"CenterCropPad", CenterCropPad, 2, 0b10},
    {"NonZero", NonZero},
    {"Compress", Compress, 2},
    {"Unique", Unique},
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_RULES_INDEXING_H_
