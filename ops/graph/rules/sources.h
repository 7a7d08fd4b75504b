// Rules for the ops that make tensors from shapes, and shapes from tensors.
#ifndef AXIAL_OPS_GRAPH_RULES_SOURCES_H_
#define AXIAL_OPS_GRAPH_RULES_SOURCES_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "axial/ops/graph/element.h"
#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"

namespace axial::graph::internal {

inline void ShapeOf(Site& s) {
  if (!s.Ranked(0)) return s.Set(0, UnknownDims(1), kInt64);
  const int64_t rank = s.Rank(0);
  const auto bound = [&](int64_t index) {
    return std::clamp<int64_t>(index < 0 ? index + rank : index, 0, rank);
  };
  const int64_t start = bound(s.Int("start", 0));
  const int64_t end = std::max(start, bound(s.Int("end", rank)));
  s.Set(0, Dims{end - start}, kInt64);
  s.Fill([&](const Ints& at) { return Element{s.Shape(0)[start + at[0]]}; });
}

inline void SizeOf(Site& s) {
  s.Set(0, Dims(), kInt64);
  if (s.Ranked(0)) s.SetElements({{Product(s.Shape(0))}});
}

inline Elements ElementsFrom(const Numbers& numbers, ElementType type) {
  Elements elements;
  if (IsReal(type)) {
    for (const double x : numbers.floats) elements.push_back(Real(x, type));
  } else if (IsIntegral(type)) {
    for (const int64_t x : numbers.ints) elements.push_back({Wrapped(x, type)});
  }
  return elements;
}

inline void ConstantOfShape(Site& s) {
  const Attribute* value = s.Find("value");
  const Constant* fill = value ? value->tensor.get() : nullptr;
  const ElementType type = fill ? fill->element_type : kFloat32;
  s.Set(0, s.Integers(0), type);
  Elements one = {Real(0, kFloat32)};
  if (fill) one = ElementsFrom(fill->elements.value_or(Numbers()), type);
  if (one.size() != 1) return;
  s.Fill([&](const Ints&) { return one[0]; });
  if (type == kInt64 && s.Out(0).shape && s.Out(0).shape->size() == 1) {
    s.Out(0).progression =
        std::make_shared<std::pair<Expression, Expression>>(one[0].value, 0);
  }
}

inline void Range(Site& s) {
  s.Set(0, UnknownDims(1));
  Element given[3];
  for (const size_t i : {0, 1, 2}) {
    const auto elements = s.ElementsOf(i);
    if (!elements || elements->size() != 1) return;
    given[i] = (*elements)[0];
  }
  const ElementType type = s.Type(0);
  const Expression start = Whole(given[0]);
  const Expression step = Whole(given[2]);
  if (step == 0) return s.Fail({"delta is 0, but must not be"});
  Expression count = -FloorDiv(start - Whole(given[1]), step);
  if (IsReal(type) && (count.is_unknown() || count.number())) {
    const Element span = RealArithmetic('-', given[1], given[0], type);
    count =
        Rounded(RealArithmetic('/', span, given[2], kFloat64), Rounding::kUp);
    // Runtimes divide in either precision, so both must agree.
    const Element other = RealArithmetic('/', span, given[2], type);
    if (count != Rounded(other, Rounding::kUp)) {
      count = Expression::Unknown();
      if (other.known()) s.reason = "the count depends on rounding";
    }
  }
  s.Set(0, Dims{Max(count, 0)});
  s.Fill(
      [&](const Ints& at) { return FromInteger(start + at[0] * step, type); });
  if (type == kInt64) {
    s.Out(0).progression =
        std::make_shared<std::pair<Expression, Expression>>(start, step);
  }
}

inline void ShapedByAttribute(Site& s) {
  const Attribute* shape = s.Find("shape");
  if (!shape) return s.Fail({"shape is missing, but must be an attribute"});
  s.Set(0, Dims(shape->ints.begin(), shape->ints.end()),
        s.TypeAttribute("dtype", s.TypeAttribute("output_dtype", kFloat32)));
}

inline void ShapedLike(Site& s) {
  s.Set(0, s.In(0).shape, s.TypeAttribute("dtype", s.Type(0)));
}

inline void Multinomial(Site& s) {
  s.Ranked(0, 2, 2);
  s.Set(0, Dims{s.Dim(0, 0), s.Int("sample_size", 1)},
        s.TypeAttribute("dtype", kInt32));
}

inline void OneHot(Site& s) {
  s.Out(0).element_type = s.Type(2);
  if (!s.Ranked(0)) return;
  const auto axis = s.Axis(s.Int("axis", -1), s.Rank(0) + 1);
  if (!axis) return;
  Dims shape = s.Shape(0);
  shape.insert(shape.begin() + *axis, s.Scalar(1));
  s.Set(0, shape);
}

inline constexpr Rule kSourceRules[] = {
    {"Shape", ShapeOf},
    {"Size", SizeOf},
    {"ConstantOfShape", ConstantOfShape, 1, 0b1},
    {"Range", Range, 3, 0b111},
    {"DequantizePacked", ShapedByAttribute},
    {"RandomNormal RandomUniform", ShapedByAttribute, 0, 0, 0, Rule::kVaries},
    {"EyeLike", ShapedLike},
    {"Bernoulli RandomNormalLike RandomUniformLike", ShapedLike, 1, 0, 0,
     Rule::kVaries},
    {"Multinomial", Multinomial, 1, 0, 0, Rule::kVaries},
    {"OneHot", OneHot, 3, 0b10},
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_RULES_SOURCES_H_
