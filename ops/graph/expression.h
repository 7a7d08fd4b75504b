// Extents as integer expressions over names, for every Infer...Shape function.
// docs/models.md lists the identities that their normal form knows.
#ifndef AXIAL_OPS_GRAPH_EXPRESSION_H_
#define AXIAL_OPS_GRAPH_EXPRESSION_H_

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "axial/ops/graph/polynomial.h"  // IWYU pragma: export
#include "axial/ops/graph/proofs.h"
#include "axial/ops/graph/simplify.h"
#include "axial/ops/graph/syntax.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {

// Python's // and %, which round down.
inline Expression FloorDiv(const Expression& a, const Expression& b) {
  return internal::Divide(a, b);
}
inline Expression Mod(const Expression& a, const Expression& b) {
  return a - b * FloorDiv(a, b);
}
inline Expression Min(const Expression& a, const Expression& b) {
  return internal::Extremum(internal::Atom::kMin, a, b);
}
inline Expression Max(const Expression& a, const Expression& b) {
  return internal::Extremum(internal::Atom::kMax, a, b);
}

// Replaces names, all at once, by values of at least 0.
//
//   Substitute(*ParseExpression("past + length"), {{"past", 3}})  // length + 3
inline Expression Substitute(const Expression& expression,
                             const std::map<std::string, Expression>& values) {
  return internal::MapNames(expression, [&](const internal::AtomPtr& name) {
    const auto found = values.find(name->name);
    return found == values.end() ? internal::Algebra::Lone(name)
                                 : found->second;
  });
}

// Reads what ToString writes, and %. InvalidArgument for other text, more than
// 16384 bytes or 100 levels of nesting, or a result that would be unknown.
inline Result<Expression> ParseExpression(std::string_view text) {
  return internal::ExpressionParser(text, Expression::Name).Parse();
}

inline void AppendTo(internal::Message& message, const Expression& expression) {
  message.Append(expression.ToString());
}

namespace internal {

// 1 if `e` is above 0, and otherwise 0.
inline Expression IsPositive(const Expression& e) { return Min(Max(e, 0), 1); }

// A slice's bound, counted from the start of the axis but not yet clamped.
inline Expression SliceBound(const Expression& dim, const Expression& bound) {
  if (const auto n = bound.number(); n && !dim.number()) {
    // Exporters write the largest int32 or int64 for "no bound".
    if (*n == INT32_MAX || *n >= INT64_MAX / 2) return dim;
    if (*n == INT32_MIN || *n == -INT32_MAX || *n <= INT64_MIN / 2) return -1;
  }
  return IsNonNegative(bound) ? bound : bound + dim * IsPositive(-bound);
}

template <>
struct DimTraits<Expression> {
  static std::optional<int64_t> Known(const Expression& dim) {
    return dim.number();
  }
  static Expression Multiply(const Expression& a, const Expression& b) {
    return a * b;
  }
  static bool MayEqual(const Expression& a, const Expression& b) {
    return !AreDifferent(a, b);
  }
  static std::optional<Expression> Divide(Expression a, Expression b) {
    if (b == 0) return std::nullopt;
    Cancel(a, b);
    Expression quotient = FloorDiv(a, b);
    if (AreDifferent(quotient * b, a)) return std::nullopt;
    return quotient;
  }
  static Expression Add(const Expression& a, const Expression& b) {
    return a + b;
  }
  static Expression CeilDivide(const Expression& dim, int64_t divisor) {
    return FloorDiv(dim - 1, divisor) + 1;
  }
  static Expression Merge(const Expression& a, const Expression& b) {
    const auto cost = [](const Expression& e) {
      const Summary summary = Algebra::Summarize(e);
      return std::tuple(e.is_unknown(), summary.newest, summary.size);
    };
    return cost(b) < cost(a) ? b : a;
  }
  // The product is there for 0 beside 1, which gives 0.
  static Expression Broadcast(const Expression& a, const Expression& b) {
    return a == b ? a : Min(a * b, Max(a, b));
  }
  static Expression SlicedExtent(const Expression& dim, const Expression& start,
                                 const Expression& end, int64_t step) {
    const Expression from = Max(SliceBound(dim, start), 0);
    const Expression to = SliceBound(dim, end);
    const Expression span =
        step > 0 ? Min(to, dim) - from : Min(from, dim - 1) - Max(to, -1);
    step = std::max(step, -INT64_MAX);
    return CeilDivide(Shortened(Max(span, 0)), std::max(step, -step));
  }
};

}  // namespace internal
}  // namespace axial

#endif  // AXIAL_OPS_GRAPH_EXPRESSION_H_
