// Rules for the ops that rearrange axes.
#ifndef AXIAL_OPS_GRAPH_RULES_VIEWS_H_
#define AXIAL_OPS_GRAPH_RULES_VIEWS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "axial/ops/graph/simplify.h"
#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/flatten.h"
#include "axial/ops/shape/reshape.h"
#include "axial/ops/shape/squeeze.h"
#include "axial/ops/shape/transpose.h"
#include "axial/ops/shape/unsqueeze.h"

namespace axial::graph::internal {

// Reshape refuses a -1 beside an extent of 0, so the others are at least 1.
inline void RequireFilled(Site& s, Dims& target, bool copies) {
  for (size_t i = 0; i < target.size(); ++i) {
    const bool copied = copies && target[i] == 0;
    const Expression extent =
        copied ? s.Dim(0, static_cast<int>(i)) : target[i];
    if (extent.number()) continue;
    // A computed 0 would copy, and so stands for a copied 0.
    s.AtLeast(extent, 1, "an extent beside -1");
  }
  for (Expression& extent : target) extent = s.facts.Resolve(extent);
}

// Replaces each computed entry that might be -1 by the extent that it gives.
inline void SettleSigns(Site& s, Dims& target) {
  for (size_t i = 0; i < target.size(); ++i) {
    const Expression entry = target[i];
    if (entry.number() || AreDifferent(entry, -1)) continue;
    Dims others = target;
    others[i] = 1;
    const Expression rest = s.Ranked(0)
                                ? FloorDiv(Product(s.Shape(0)), Product(others))
                                : Expression::Unknown();
    const bool alone = std::all_of(others.begin(), others.end(), IsNonNegative);
    const bool agrees =
        AreEqual(rest, entry) || AreEqual(rest, s.facts.Resolve(Max(entry, 0)));
    target[i] = alone && agrees ? rest : s.Data(static_cast<int64_t>(i));
  }
}

// Learns from the equal numbers of elements, and sharpens the extent of a -1.
inline void BalanceReshape(Site& s, std::optional<size_t> inferred) {
  Dims& shape = *s.Out(0).shape;
  if (inferred) shape[*inferred] = 1;
  const Expression has = s.facts.Resolve(Product(s.Shape(0)));
  const Expression wants = s.facts.Resolve(Product(shape));
  Expression a = has;
  Expression b = wants;
  axial::internal::Cancel(a, b);
  if (inferred) {
    shape[*inferred] = FloorDiv(a, b);
    if (!s.facts.Equate(shape[*inferred] * b, a)) {
      s.Fail({"the other extents of the shape multiply to ", wants,
              ", but must divide the ", has, " elements of the input"});
    }
  } else if ((!s.facts.conditional() && AreDifferent(a, b)) ||
             !s.facts.Equate(has, wants)) {
    s.Fail({"shape is ", shape, ", which has ", wants,
            " elements, but must have the ", has, " of the input"});
  }
}

inline void Reshape(Site& s) {
  auto target = s.Integers(1, "shape");
  if (!target) return;
  if (target->size() > kMaxRank) return s.Set(0, target);
  const bool copies = s.Int("allowzero", 0) == 0;
  std::optional<size_t> inferred;
  for (size_t i = 0; i < target->size(); ++i) {
    if ((*target)[i] == -1) inferred = i;
  }
  if (!inferred) SettleSigns(s, *target);
  for (Expression& entry : *target) {
    if (!entry.number()) entry = s.facts.Stated(entry);
  }
  if (inferred) RequireFilled(s, *target, copies);
  if (!s.Ranked(0)) {
    for (Expression& entry : *target) {
      if (entry == -1 || (copies && entry == 0)) entry = Expression::Unknown();
    }
    return s.Set(0, target);
  }
  const ReshapeZero zero = copies ? ReshapeZero::kCopy : ReshapeZero::kLiteral;
  if (!s.Take(0, InferReshapeShape(s.Basic(0), ToShape(*target), zero))) return;
  BalanceReshape(s, inferred);
  s.KeepElements();
}

inline void Flatten(Site& s) {
  if (!s.Ranked(0)) return s.Set(0, UnknownDims(2));
  if (s.Take(0, InferFlattenShape(s.Basic(0), s.Int("axis", 1)))) {
    s.KeepElements();
  }
}

// Runtimes take an axis that is named twice as one.
inline Ints Distinct(const Ints& axes, int rank) {
  Ints distinct;
  for (int64_t axis : axes) {
    if (axis < 0 && axis >= -rank) axis += rank;
    if (std::count(distinct.begin(), distinct.end(), axis) == 0) {
      distinct.push_back(axis);
    }
    if (distinct.size() > kMaxRank) break;
  }
  return distinct;
}

inline void Squeeze(Site& s) {
  if (!s.Ranked(0)) return;
  const bool listed = s.Has(1) || s.Find("axes");
  const auto axes = listed ? s.Numbers(1, "axes") : Ints();
  if (!axes) {
    if (SmallCount(s.In(1), 1) == 1 && s.Ranked(0, 1)) {
      s.Set(0, UnknownDims(s.Rank(0) - 1));
    }
    return;
  }
  if (axes->empty()) {
    const auto all = InferSqueezeShape(s.Basic(0));
    // An empty list removes nothing in ONNX, and every 1 in ONNX Runtime.
    if (!all.ok() || (listed && all->rank() != s.Rank(0))) {
      s.reason = "the rank depends on which extents of 1 it removes";
      return;
    }
    s.Take(0, all);
  } else {
    const Ints distinct = Distinct(*axes, s.Rank(0));
    if (!s.Take(0, InferSqueezeShape(s.Basic(0), distinct))) return;
    for (const int64_t axis : distinct) {
      s.Equal(s.Shape(0)[axis], 1, "the squeezed extent and 1");
    }
  }
  s.KeepElements();
}

inline void Unsqueeze(Site& s) {
  const auto axes = s.Integers(1, "axes");
  if (!s.Ranked(0) || !axes) return;
  const auto numbers = AsNumbers(*axes);
  if (!numbers) {
    return s.Set(0, s.Rank(0) == 0 ? Dims(axes->size(), 1)
                                   : UnknownDims(s.Rank(0) + axes->size()));
  }
  if (s.Take(0, InferUnsqueezeShape(s.Basic(0), *numbers))) s.KeepElements();
}

inline void Transpose(Site& s) {
  const Attribute* given = s.Find("perm");
  if (!s.Ranked(0)) {
    if (given) s.Set(0, UnknownDims(given->ints.size()));
    return;
  }
  const Axes perm = given ? Axes(given->ints) : kReverseAxes;
  if (!s.Take(0, InferTransposeShape(s.Basic(0), perm))) return;
  s.Move([&](Ints& at) {
    const Ints output = at;
    for (int axis = 0; axis < s.Rank(0); ++axis) {
      at[axial::internal::SourceAxis(perm, axis, s.Rank(0))] = output[axis];
    }
  });
}

inline constexpr Rule kViewRules[] = {
    {"Reshape", Reshape, 1, 0b10, 0, Rule::kFolds},
    {"Flatten", Flatten, 1, 0, 0, Rule::kFolds},
    {"Squeeze", Squeeze, 1, 0b10, 0, Rule::kFolds},
    {"Unsqueeze", Unsqueeze, 1, 0b10, 0, Rule::kFolds},
    {"Transpose", Transpose, 1, 0, 0, Rule::kFolds},
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_RULES_VIEWS_H_
