// Rules for sequences and optionals.
#ifndef AXIAL_OPS_GRAPH_RULES_SEQUENCES_H_
#define AXIAL_OPS_GRAPH_RULES_SEQUENCES_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "axial/ops/graph/rules/indexing.h"
#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"

namespace axial::graph::internal {

inline Value SequenceOf(ElementType type, std::optional<Dims> shape,
                        const Expression& length) {
  Value sequence({ValueType::kSequence, type, std::move(shape)});
  sequence.length = length;
  return sequence;
}

inline Value SequenceOf(ElementType type, std::vector<Value> items) {
  Value sequence =
      SequenceOf(type, std::nullopt, static_cast<int64_t>(items.size()));
  for (size_t i = 0; i < items.size(); ++i) {
    sequence.shape =
        i == 0 ? items[0].shape : Common(sequence.shape, items[i].shape);
  }
  if (items.size() <= kMaxItems) {
    sequence.items = std::make_shared<std::vector<Value>>(std::move(items));
  }
  return sequence;
}

// What holds of each tensor in `sequence`.
inline Value AnyItem(const Value& sequence) {
  return Value({ValueType::kTensor, sequence.element_type, sequence.shape});
}

// The position in input `i` among `count`, if both are known and it is valid.
inline std::optional<int64_t> PositionIn(Site& s, size_t i, int64_t count,
                                         int64_t last) {
  const auto given = s.Has(i) ? s.Scalar(i).number() : last;
  if (!given) return std::nullopt;
  if (*given >= -count && *given <= last && last >= 0) {
    return *given < 0 ? *given + count : *given;
  }
  s.Fail(
      {"position is ", *given, ", but must be in [", -count, ", ", last, "]"});
  return std::nullopt;
}

inline void SequenceEmpty(Site& s) {
  s.Out(0) = SequenceOf(s.TypeAttribute("dtype", kFloat32), {});
}

inline void SequenceConstruct(Site& s) {
  s.Out(0) = SequenceOf(s.Type(0), s.in);
}

inline void SequenceLength(Site& s) {
  s.Set(0, Dims(), kInt64);
  s.SetElements({{s.In(0).length}});
}

inline void SequenceAt(Site& s) {
  s.Out(0) = AnyItem(s.In(0));
  const auto& items = s.In(0).items;
  if (!items) return;
  const auto count = static_cast<int64_t>(items->size());
  if (const auto at = PositionIn(s, 1, count, count - 1))
    s.Out(0) = (*items)[*at];
}

inline void SequenceInsert(Site& s) {
  const Value& old = s.In(0);
  s.SameType(0, 1);
  s.Out(0) = SequenceOf(s.Type(1), Either(old, s.In(1)).shape, old.length + 1);
  if (!old.items) return;
  const auto count = static_cast<int64_t>(old.items->size());
  if (const auto at = PositionIn(s, 2, count, count)) {
    std::vector<Value> items = *old.items;
    items.insert(items.begin() + *at, s.In(1));
    s.Out(0) = SequenceOf(s.Type(1), std::move(items));
  }
}

inline void SequenceErase(Site& s) {
  const Value& old = s.In(0);
  s.Out(0) = SequenceOf(s.Type(0), old.shape, old.length - 1);
  if (!old.items) return;
  const auto count = static_cast<int64_t>(old.items->size());
  if (const auto at = PositionIn(s, 1, count, count - 1)) {
    std::vector<Value> items = *old.items;
    items.erase(items.begin() + *at);
    s.Out(0) = SequenceOf(s.Type(0), std::move(items));
  }
}

inline void SplitToSequence(Site& s) {
  s.Out(0) = SequenceOf(s.Type(0), std::nullopt, Expression::Unknown());
  const auto axis = s.InputAxis(s.Int("axis", 0));
  if (!axis) return;
  const Expression extent = s.Dim(0, *axis);
  const auto part = [&](const Expression& size) {
    Dims shape = s.Shape(0);
    shape[*axis] = IsHidden(size) ? Expression::Unknown() : size;
    if (!s.Has(1) && s.Int("keepdims", 1) == 0)
      shape.erase(shape.begin() + *axis);
    return shape;
  };
  // ONNX Runtime drops the axis for a scalar split of 1 too, against ONNX.
  if (s.Has(1) && s.Rank(1) == 0 && s.Int("keepdims", 1) == 0 &&
      !AreDifferent(s.Scalar(1), 1)) {
    s.reason = "runtimes differ on keepdims beside a scalar split";
    return;
  }
  std::optional<Dims> sizes = s.Rank(1) == 1 ? s.Integers(1) : std::nullopt;
  Expression length = s.Dim(1, 0);
  Expression common = Expression::Unknown();
  if (!s.Has(1) || (s.Ranked(1) && s.Rank(1) == 0)) {
    const Expression size = s.AtLeast(s.Has(1) ? s.Scalar(1) : 1, 1, "split");
    length = -FloorDiv(-extent, size);
    if (AreEqual(length * size, extent)) common = size;
    if (const auto count = length.number(); count && *count <= kMaxItems) {
      sizes.emplace();
      for (int64_t i = 0; i < *count; ++i) {
        sizes->push_back(Min(size, extent - i * size));
      }
    }
  }
  s.Out(0) = SequenceOf(s.Type(0), part(common), length);
  if (!sizes || sizes->empty()) return;
  std::vector<Value> items;
  for (const Expression& size : *sizes) {
    items.emplace_back(ValueType::Tensor(s.Type(0), part(size)));
  }
  s.Out(0) = SequenceOf(s.Type(0), std::move(items));
}

inline void ConcatFromSequence(Site& s) {
  const Value& sequence = s.In(0);
  const bool stacks = s.Int("new_axis", 0) != 0;
  const int64_t given = s.Required("axis");
  if (sequence.items && !stacks) {
    std::vector<std::optional<Dims>> parts;
    for (const Value& item : *sequence.items) parts.push_back(item.shape);
    return JoinShapes(s, parts, given);
  }
  const auto axis = s.InputAxis(given, stacks);
  if (!axis) return;
  Dims shape = s.Shape(0);
  if (stacks) shape.insert(shape.begin() + *axis, 1);
  shape[*axis] = shape[*axis] * sequence.length;
  s.Set(0, shape);
}

inline void Optional(Site& s) {
  const Attribute* type = s.Find("type");
  s.Out(0) = s.Has(0) || !type || !type->type ? s.In(0) : Value(*type->type);
  if (!s.Has(0) && s.Out(0).shape) {
    for (Expression& dim : *s.Out(0).shape) {
      if (!dim.number()) dim = Expression::Unknown();
    }
  }
  s.Out(0).id = 0;
  s.Out(0).optional = true;
  s.Out(0).present = s.Has(0);
}

inline void OptionalHasElement(Site& s) {
  s.Set(0, Dims(), kBool);
  const Value& value = s.In(0);
  if (!s.Has(0) || value.present == false) return s.SetElements({{0}});
  const bool plain = value.kind != ValueType::kUnknown && !value.optional;
  if (plain || value.present) s.SetElements({{1}});
}

inline void OptionalGetElement(Site& s) {
  s.Out(0) = s.In(0);
  s.Out(0).id = 0;
  s.Out(0).optional = false;
  s.Out(0).present.reset();
}

inline constexpr int kCarries = Rule::kFolds | Rule::kAnyValue;
inline constexpr Rule kSequenceRules[] = {
    {"SequenceEmpty", SequenceEmpty, 0},
    {"SequenceConstruct", SequenceConstruct, 1, 0, 0, Rule::kFolds},
    {"SequenceLength", SequenceLength, 1, 0, 0, Rule::kAnyValue},
    {"SequenceAt", SequenceAt, 2, 0b10, 0, kCarries},
    {"SequenceInsert", SequenceInsert, 2, 0b100, 0, kCarries},
    {"SequenceErase", SequenceErase, 1, 0b10, 0, kCarries},
    {"SplitToSequence", SplitToSequence, 1, 0b10},
    {"ConcatFromSequence", ConcatFromSequence, 1, 0, 0, Rule::kAnyValue},
    {"Optional", Optional, 0, 0, 0, kCarries},
    {"OptionalHasElement", OptionalHasElement, 0, 0, 0, Rule::kAnyValue},
    {"OptionalGetElement", OptionalGetElement, 1, 0, 0, kCarries},
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_RULES_SEQUENCES_H_
