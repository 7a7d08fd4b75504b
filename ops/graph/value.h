// What inference knows of one value.
#ifndef AXIAL_OPS_GRAPH_VALUE_H_
#define AXIAL_OPS_GRAPH_VALUE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "axial/ops/graph/element.h"
#include "axial/ops/graph/expression.h"
#include "axial/ops/graph/facts.h"
#include "axial/ops/graph/model.h"

namespace axial::graph::internal {

using Elements = std::vector<Element>;
using Ints = std::vector<int64_t>;

// The most elements that an op computes, and tensors that a sequence lists.
inline constexpr int64_t kMaxComputed = 2 * kMaxRank;
inline constexpr int64_t kMaxItems = 256;

struct Value : ValueType {
  Value() = default;
  explicit Value(const ValueType& type) : ValueType(type) {}

  // Values with one id are equal. 0 until the walker gives it one, and
  // -1 for an optional input that is left out.
  int64_t id = 0;
  // Where it comes from, if that includes constants that have not been read.
  int origin = -1;
  std::shared_ptr<const Elements> elements;
  // The start and step of an integer vector of any length, as Range makes.
  std::shared_ptr<const std::pair<Expression, Expression>> progression;
  // Of a sequence.
  Expression length = Expression::Unknown();
  std::shared_ptr<const std::vector<Value>> items;
  // Of an optional.
  std::optional<bool> present;
};

inline Dims UnknownDims(size_t rank) {
  return Dims(rank, Expression::Unknown());
}

inline Expression Product(const Dims& dims) {
  Expression product = 1;
  for (const Expression& dim : dims) product = product * dim;
  return product;
}

inline std::optional<Ints> AsNumbers(const Dims& dims) {
  Ints numbers;
  for (const Expression& dim : dims) {
    if (!dim.number()) return std::nullopt;
    numbers.push_back(*dim.number());
  }
  return numbers;
}

// The number of elements, if it is known and at most `limit`.
inline std::optional<int64_t> SmallCount(const ValueType& type, int64_t limit) {
  if (type.kind != ValueType::kTensor || !type.shape) return std::nullopt;
  int64_t count = 1;
  for (const Expression& dim : *type.shape) {
    const int64_t extent = dim.number().value_or(-1);
    if (extent < 0 || extent > limit || count * extent > limit) {
      return std::nullopt;
    }
    count *= extent;
  }
  return count;
}

inline std::string Text(const Dims& dims) {
  std::string text;
  for (const Expression& dim : dims) {
    text += (text.empty() ? "" : ", ") + dim.ToString();
  }
  return "[" + text + "]";
}

// What holds of a tensor that has either shape.
inline std::optional<Dims> Common(const std::optional<Dims>& a,
                                  const std::optional<Dims>& b) {
  if (!a || !b || a->size() != b->size()) return std::nullopt;
  Dims common = UnknownDims(a->size());
  for (size_t i = 0; i < common.size(); ++i) {
    if (AreEqual((*a)[i], (*b)[i])) common[i] = Traits::Merge((*a)[i], (*b)[i]);
  }
  return common;
}

// Whether it has no tensor for a shape to describe.
inline bool IsVacant(const Value& value) {
  return value.present == false ||
         (value.kind == ValueType::kSequence && value.length == 0);
}

// What holds of a value that is one or the other.
inline Value Either(const Value& a, const Value& b) {
  if (a.id != 0 && a.id == b.id) return a;
  const ValueType& type = a.kind == ValueType::kUnknown ? b : a;
  Value either(type);
  if (either.element_type == kUndefined) either.element_type = b.element_type;
  either.optional = a.optional || b.optional;
  either.shape = IsVacant(a)   ? b.shape
                 : IsVacant(b) ? a.shape
                               : Common(a.shape, b.shape);
  if (a.length == b.length) either.length = a.length;
  return either;
}

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_VALUE_H_
