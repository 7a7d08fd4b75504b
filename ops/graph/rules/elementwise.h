// Rules for the ops that work element by element.
#ifndef AXIAL_OPS_GRAPH_RULES_ELEMENTWISE_H_
#define AXIAL_OPS_GRAPH_RULES_ELEMENTWISE_H_

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "axial/ops/graph/element.h"
#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"

namespace axial::graph::internal {

inline void SameShape(Site& s) { s.Set(0, s.In(0).shape); }

// The variant is the output's type.
inline void SameShapeAs(Site& s) {
  s.Set(0, s.In(0).shape, static_cast<ElementType>(s.variant));
}

inline void Identity(Site& s) { s.Out(0) = s.In(0); }

inline void Dropout(Site& s) {
  SameShape(s);
  s.Set(1, s.In(0).shape,
        s.opset < 10 && s.node.domain.empty() ? s.Type(0) : kBool);
}

inline Element UnaryElement(const Site& s, const Element& x) {
  const ElementType type = s.Type(0);
  if (s.Is("Floor") || s.Is("Ceil")) {
    return FromInteger(
        Rounded(x, s.Is("Floor") ? Rounding::kDown : Rounding::kUp), type);
  }
  if (s.Is("Reciprocal")) return RealArithmetic('/', Real(1, type), x, type);
  if (x.real) {
    if (s.Is("Sqrt")) return Real(std::sqrt(*x.real), type);
    if (s.Is("Round")) return Real(std::nearbyint(*x.real), type);
    if (s.Is("Abs")) return Real(std::abs(*x.real), type);
  }
  if (s.Is("Neg") && IsReal(type)) {
    return RealArithmetic('-', Real(0, type), x, type);
  }
  const Expression e = Whole(x);
  if (s.Is("Neg")) return FromInteger(-e, type);
  if (s.Is("Abs")) return FromInteger(Max(e, -e), type);
  if (s.Is("Relu")) return FromInteger(Max(e, 0), type);
  if (s.Is("Sign")) return FromInteger(Min(Max(e, -1), 1), type);
  if (s.Is("Not")) return {1 - e};
  return s.Is("Round") ? FromInteger(e, type) : Element();
}

inline void Unary(Site& s) {
  SameShape(s);
  auto elements = s.Computed() ? s.ElementsOf(0) : std::nullopt;
  if (!elements) return;
  for (Element& x : *elements) x = UnaryElement(s, x);
  s.SetElements(std::move(*elements));
}

inline void Clip(Site& s) {
  SameShape(s);
  auto elements = s.Computed() ? s.ElementsOf(0) : std::nullopt;
  if (!elements || s.opset < 11) return;
  const auto bound = [&](size_t i) {
    const auto given = s.ElementsOf(i);
    return given && given->size() == 1 ? Whole((*given)[0])
                                       : Expression::Unknown();
  };
  for (Element& x : *elements) {
    Expression e = Whole(x);
    if (s.Has(1)) e = Max(e, bound(1));
    if (s.Has(2)) e = Min(e, bound(2));
    x = FromInteger(e, s.Type(0));
  }
  s.SetElements(std::move(*elements));
}

// Before opset 6, Cast names its type.
inline ElementType TypeNamed(std::string_view name) {
  constexpr std::string_view kNames[] = {
      "",      "FLOAT",  "UINT8", "INT8",    "UINT16", "INT16",  "INT32",
      "INT64", "STRING", "BOOL",  "FLOAT16", "DOUBLE", "UINT32", "UINT64"};
  for (int code = 1; code <= kUInt64; ++code) {
    if (kNames[code] == name) return static_cast<ElementType>(code);
  }
  return kUndefined;
}

inline void Cast(Site& s) {
  const ElementType to = s.Is("CastLike")
                             ? s.Type(1)
                             : s.TypeAttribute("to", TypeNamed(s.String("to")));
  if (to == kUndefined && !s.Is("CastLike")) {
    return s.Fail({"to is ", s.Int("to", 0), ", but must be an element type"});
  }
  s.Set(0, s.In(0).shape, to);
  if (s.Is("BitCast")) return;
  if (to == s.Type(0) && to != kUndefined) return Identity(s);
  auto elements = s.Computed() ? s.ElementsOf(0) : std::nullopt;
  if (!elements) return;
  for (Element& x : *elements) x = Converted(x, s.Type(0), to);
  s.SetElements(std::move(*elements));
}

inline Expression Power(const Expression& base, const Expression& exponent) {
  const int64_t count = exponent.number().value_or(-1);
  if (count < 0 || count > 62) return Expression::Unknown();
  Expression power = 1;
  for (int64_t i = 0; i < count; ++i) power = power * base;
  // Runtimes compute it in floating point.
  return RangeOf(power).low > 0x1p24 ? Expression::Unknown() : power;
}

inline Expression IntegerResult(const Site& s, const Expression& a,
                                const Expression& b) {
  if (s.Is("Add") || s.Is("Sum")) return a + b;
  if (s.Is("Sub")) return a - b;
  if (s.Is("Mul")) return a * b;
  if (s.Is("Div")) return TruncDiv(a, b);
  if (s.Is("Mod")) {
    return s.Int("fmod", 0) != 0 ? a - b * TruncDiv(a, b) : Mod(a, b);
  }
  if (s.Is("Pow")) return Power(a, b);
  if (s.Is("Min") || s.Is("And")) return Min(a, b);
  if (s.Is("Max") || s.Is("Or")) return Max(a, b);
  if (s.Is("Xor")) return IsNonZero(a - b);
  if (s.Is("Equal")) return AreDifferent(a, b) ? 0 : 1 - IsNonZero(a - b);
  if (s.Is("Less")) return IsPositive(b - a);
  if (s.Is("Greater")) return IsPositive(a - b);
  if (s.Is("LessOrEqual")) return IsPositive(b - a + 1);
  if (s.Is("GreaterOrEqual")) return IsPositive(a - b + 1);
  return Expression::Unknown();
}

inline Element BinaryElement(Site& s, const Element& a, const Element& b) {
  const ElementType type = s.Out(0).element_type;
  if (IsReal(type)) {
    const char op = s.Is("Add") || s.Is("Sum") ? '+'
                    : s.Is("Sub")              ? '-'
                    : s.Is("Mul")              ? '*'
                    : s.Is("Div")              ? '/'
                                               : '\0';
    if (op != '\0') return RealArithmetic(op, a, b, type);
  }
  if (s.Is("Pow") && a.real && b.real == 0.5) {
    // Only an exact root is the same in every library.
    const Expression root = Whole(Real(std::sqrt(*a.real), kFloat64));
    return root * root == Whole(a) ? FromInteger(root, type) : Element();
  }
  if (a.real && b.real && !s.Is("Pow") && !s.Is("Mod")) {
    if (s.Is("Min")) return *a.real < *b.real ? a : b;
    if (s.Is("Max")) return *a.real < *b.real ? b : a;
    // Only their order matters to a comparison.
    const int order = Algebra::Order(*a.real, *b.real);
    return type == kBool ? Element{IntegerResult(s, order, 0)} : Element();
  }
  return FromInteger(IntegerResult(s, Whole(a), Whole(b)), type);
}

// Sets the output's shape to what the inputs `indices` broadcast to.
inline bool BroadcastInputs(Site& s, const std::vector<size_t>& indices) {
  Dims shape;
  for (const size_t i : indices) {
    if (!s.Ranked(i)) return false;
    shape = s.Broadcast(shape, s.Shape(i));
  }
  s.Set(0, std::move(shape));
  return !s.failed();
}

inline void ShiftProgression(Site& s) {
  for (const size_t i : {0, 1}) {
    const auto& line = s.In(i).progression;
    if (!line || s.Rank(1 - i) > 1 || (s.Is("Sub") && i == 1)) continue;
    const Expression by = s.Scalar(1 - i) * (s.Is("Sub") ? -1 : 1);
    s.Out(0).progression = std::make_shared<std::pair<Expression, Expression>>(
        line->first + by, line->second);
  }
}

// The variant is the output's type, if not the inputs'.
inline void Elementwise(Site& s) {
  std::vector<size_t> all(s.in.size());
  for (size_t i = 0; i < all.size(); ++i) {
    all[i] = i;
    if (!s.Is("Pow")) s.SameType(0, i);
    if (s.Out(0).element_type == kUndefined && !s.Is("Pow")) {
      s.Out(0).element_type = s.Type(i);
    }
  }
  if (s.variant != 0) s.Out(0).element_type = kBool;
  // Until opset 7 the second input is fitted to the first, at any axis.
  if (s.opset < 7 && (s.Int("broadcast", 0) != 0 || s.Is("PRelu"))) {
    return SameShape(s);
  }
  if (!BroadcastInputs(s, all)) return;
  if (s.Is("Add") || s.Is("Sub")) ShiftProgression(s);
  if (!s.Computed()) return;
  std::vector<Elements> operands;
  for (const size_t i : all) {
    auto elements = s.ElementsOf(i);
    if (!elements) return;
    operands.push_back(std::move(*elements));
  }
  s.Fill([&](const Ints& at) {
    Element result = s.At(0, operands[0], at);
    for (size_t i = 1; i < operands.size(); ++i) {
      result = BinaryElement(s, result, s.At(i, operands[i], at));
    }
    return result;
  });
}

inline void Where(Site& s) {
  s.SameType(1, 2);
  const ElementType type = s.Type(s.Type(1) == kUndefined ? 2 : 1);
  s.Out(0).element_type = type;
  if (!BroadcastInputs(s, {0, 1, 2}) || !s.Computed()) return;
  const auto condition = s.ElementsOf(0);
  const auto first = s.ElementsOf(1);
  const auto second = s.ElementsOf(2);
  if (!condition || !first || !second) return;
  s.Fill([&](const Ints& at) {
    const Expression c = Whole(s.At(0, *condition, at));
    const Element a = s.At(1, *first, at);
    const Element b = s.At(2, *second, at);
    if (c.number()) return c == 0 ? b : a;
    const Expression x = Whole(a);
    const Expression y = Whole(b);
    // The usual ways to write a minimum and a maximum.
    if (c == IsPositive(y - x) || c == IsPositive(y - x + 1)) {
      return FromInteger(Min(x, y), type);
    }
    if (c == IsPositive(x - y) || c == IsPositive(x - y + 1)) {
      return FromInteger(Max(x, y), type);
    }
    return FromInteger(y + c * (x - y), type);
  });
}

inline constexpr Rule kElementwiseRules[] = {
    {"Acos Acosh Asin Asinh Atan Atanh BitwiseNot Celu Cos Cosh Elu Erf Exp "
     "Expm1 Gelu HardSigmoid HardSwish LeakyRelu Log Log1p Mish Selu Shrink "
     "Sigmoid Sin Sinh Softplus Softsign Swish Tan Tanh ThresholdedRelu",
     SameShape},
    {"IsInf IsNaN RegexFullMatch", SameShapeAs, 1, 0, kBool},
    {"Abs Ceil Floor Neg Not Reciprocal Relu Round Sign Sqrt", Unary, 1, 0, 0,
     Rule::kFolds},
    {"Identity", Identity, 1, 0, 0, Rule::kFolds | Rule::kAnyValue},
    {"Dropout", Dropout, 1, 0, 0, Rule::kVaries},
    {"Clip", Clip, 1, 0, 0, Rule::kFolds},
    {"BitCast Cast", Cast, 1, 0, 0, Rule::kFolds},
    {"CastLike", Cast, 2, 0, 0, Rule::kFolds},
    {"Add And Div Mod Mul Or Pow Sub Xor", Elementwise, 2, 0, 0, Rule::kFolds},
    {"Max Min Sum", Elementwise, 1, 0, 0, Rule::kFolds},
    {"Mean", Elementwise},
    {"BitShift BitwiseAnd BitwiseOr BitwiseXor GeGLU PRelu StringConcat SwiGLU",
     Elementwise, 2},
    {"Equal Greater GreaterOrEqual Less LessOrEqual", Elementwise, 2, 0, kBool,
     Rule::kFolds},
    {"Where", Where, 3, 0, 0, Rule::kFolds},
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_RULES_ELEMENTWISE_H_
