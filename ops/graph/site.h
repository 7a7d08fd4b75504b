// What a rule sees of one node, and where it puts its answer.
#ifndef AXIAL_OPS_GRAPH_SITE_H_
#define AXIAL_OPS_GRAPH_SITE_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "axial/ops/graph/element.h"
#include "axial/ops/graph/expression.h"
#include "axial/ops/graph/facts.h"
#include "axial/ops/graph/model.h"
#include "axial/ops/graph/value.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial::graph::internal {

using ExpressionShape = BasicShape<Expression>;

inline ExpressionShape ToShape(const Dims& dims) {
  ExpressionShape shape;
  for (const Expression& dim : dims) shape.push_back(dim);
  return shape;
}

// A node's attributes by name, with references to a function's followed.
using Bindings = std::vector<std::pair<std::string_view, const Attribute*>>;

// A piece of an error message.
struct Phrase {
  // NOLINTBEGIN(google-explicit-constructor): messages are lists of these.
  Phrase(const char* part) : text(part) {}
  Phrase(std::string_view part) : text(part) {}
  Phrase(std::string part) : text(std::move(part)) {}
  Phrase(const Expression& part) : text(part.ToString()) {}
  Phrase(const Dims& part) : text(Text(part)) {}
  Phrase(int part) : text(std::to_string(part)) {}
  Phrase(int64_t part) : text(std::to_string(part)) {}
  Phrase(size_t part) : text(std::to_string(part)) {}
  // NOLINTEND(google-explicit-constructor)
  std::string text;
};

inline std::string Join(std::initializer_list<Phrase> phrases) {
  std::string text;
  for (const Phrase& phrase : phrases) text += phrase.text;
  return text;
}

// The outputs of a subgraph, or why it cannot run.
struct BodyResult {
  std::vector<Value> outputs;
  std::string error;
};

// Each output starts as a tensor of the first input's type and of unknown rank,
// so a rule returns as soon as it knows no more. An extent that it leaves
// unknown gets a new name. The first failure sticks, and after one every
// accessor still gives something harmless.
class Site {
 public:
  Site(const Node& node, int64_t opset, Facts& facts)
      : node(node), opset(opset), facts(facts) {}

  bool Is(std::string_view op) const { return node.op == op; }

  void Fail(std::initializer_list<Phrase> phrases) {
    if (error.empty()) error = Join(phrases);
  }
  bool failed() const { return !error.empty(); }

  // Inputs.

  bool Has(size_t i) const { return i < in.size() && in[i].id >= 0; }
  const Value& In(size_t i) const { return i < in.size() ? in[i] : absent_; }
  ElementType Type(size_t i) const { return In(i).element_type; }
  bool Ranked(size_t i) const { return In(i).shape.has_value(); }
  // Whether the rank is known and in range. Fails if it is out of range.
  bool Ranked(size_t i, int least, int most = kMaxRank) {
    if (!Ranked(i)) return false;
    if (Rank(i) >= least && Rank(i) <= most) return true;
    Fail({"input ", i, " has rank ", Rank(i), ", but must have rank ", least,
          most == least ? "" : " to " + std::to_string(most)});
    return false;
  }
  int Rank(size_t i) const { return static_cast<int>(Shape(i).size()); }
  const Dims& Shape(size_t i) const { return Ranked(i) ? *In(i).shape : none_; }
  ExpressionShape Basic(size_t i) const { return ToShape(Shape(i)); }
  // Unknown if there is no such axis. A negative one counts from the end.
  Expression Dim(size_t i, int axis) const {
    if (axis < 0) axis += Rank(i);
    return axis >= 0 && axis < Rank(i) ? Shape(i)[axis] : Expression::Unknown();
  }

  // The elements of a small tensor. Unknown integers are hidden names.
  std::optional<Elements> ElementsOf(size_t i) {
    const Value& value = In(i);
    const auto count =
        SmallCount(value, value.elements ? kMaxConstantElements : kMaxComputed);
    if (!count || ReadableSize(value.element_type) == 0) return std::nullopt;
    Elements elements = value.elements ? *value.elements : Elements();
    elements.resize(*count);
    for (int64_t k = 0; k < *count; ++k) {
      Element& x = elements[k];
      if (!x.known() && IsIntegral(value.element_type)) {
        const bool flag = value.element_type == kBool;
        x = {Facts::Hidden(value.id, k, flag ? Interval{0, 1} : Interval())};
      }
      if (Algebra::Of(x.value)) x.value = facts.Resolve(x.value);
      if (Algebra::Of(x.divisor)) x.divisor = facts.Resolve(x.divisor);
    }
    return elements;
  }
  // The same as integers, with floats truncated.
  std::optional<Dims> Integers(size_t i) {
    const auto elements = ElementsOf(i);
    if (!elements) {
      const auto count = SmallCount(In(i), kMaxConstantElements);
      return count ? std::optional(UnknownDims(*count)) : std::nullopt;
    }
    Dims integers;
    for (const Element& x : *elements) {
      integers.push_back(Rounded(x, Rounding::kToZero));
    }
    return integers;
  }
  // From the attribute `name` if the node has it, as in the early opsets.
  std::optional<Dims> Integers(size_t i, std::string_view name) {
    const Attribute* list = Find(name);
    return list ? Dims(list->ints.begin(), list->ints.end()) : Integers(i);
  }
  std::optional<Ints> Numbers(size_t i, std::string_view name = "") {
    const auto integers = Integers(i, name);
    return integers ? AsNumbers(*integers) : std::nullopt;
  }
  Expression Scalar(size_t i) {
    const auto integers = Integers(i);
    return integers && integers->size() == 1 ? (*integers)[0]
                                             : Expression::Unknown();
  }

  // Attributes.

  const Attribute* Find(std::string_view name) const {
    for (const auto& [key, attribute] : attributes) {
      if (key == name && !key.empty()) return attribute;
    }
    return nullptr;
  }
  int64_t Int(std::string_view name, int64_t otherwise) const {
    const Attribute* found = Find(name);
    return found && !found->ints.empty() ? found->ints[0] : otherwise;
  }
  int64_t Required(std::string_view name) {
    const Attribute* found = Find(name);
    if (found && !found->ints.empty()) return found->ints[0];
    Fail({name, " is missing, but must be an integer attribute"});
    return 1;
  }
  int64_t Positive(std::string_view name) {
    const int64_t number = Required(name);
    if (number >= 1) return number;
    Fail({name, " is ", number, ", but must be at least 1"});
    return 1;
  }
  // A list of `count` numbers of at least `least`, which is also the default.
  Ints List(std::string_view name, size_t count, int64_t least) {
    const Attribute* found = Find(name);
    if (!found || found->ints.empty()) return Ints(count, least);
    bool valid = found->ints.size() == count;
    for (const int64_t number : found->ints) valid &= number >= least;
    if (valid) return found->ints;
    Fail({name, " is ", Dims(found->ints.begin(), found->ints.end()),
          ", but must have ", count, " entries of at least ", least});
    return Ints(count, least);
  }
  std::string_view String(std::string_view name,
                          std::string_view otherwise = "") const {
    const Attribute* found = Find(name);
    return found && !found->strings.empty() ? found->strings[0] : otherwise;
  }
  ElementType TypeAttribute(std::string_view name,
                            ElementType otherwise) const {
    const int64_t code = Int(name, 0);
    return code > 0 && code <= INT32_MAX ? static_cast<ElementType>(code)
                                         : otherwise;
  }

  // Constraints, which the later nodes learn from.

  // `axis` counted from the start, or nothing after failing.
  std::optional<int> Axis(int64_t axis, int rank,
                          std::string_view name = "axis") {
    if (axis >= -rank && axis < rank) return axis < 0 ? axis + rank : axis;
    Fail(
        {name, " is ", axis, ", but must be in [", -rank, ", ", rank - 1, "]"});
    return std::nullopt;
  }
  // The same for input 0 with `added` more axes. Nothing if its rank is
  // unknown.
  std::optional<int> InputAxis(int64_t axis, int added = 0) {
    if (!Ranked(0)) return std::nullopt;
    return Axis(axis, Rank(0) + added);
  }
  Expression Equal(const Expression& a, const Expression& b,
                   std::string_view what) {
    if (!facts.Equate(a, b)) {
      Fail({what, " are ", a, " and ", b, ", but must be equal"});
    }
    return facts.Resolve(Traits::Merge(a, b));
  }
  Expression AtLeast(const Expression& e, int64_t least,
                     std::string_view what) {
    if (!facts.Require(e, least)) {
      Fail({what, " is ", e, ", but must be at least ", least});
    }
    return facts.Resolve(e);
  }
  Dims Broadcast(const Dims& a, const Dims& b) {
    Dims result = a.size() > b.size() ? a : b;
    for (size_t back = std::min(a.size(), b.size()); back > 0; --back) {
      const Expression& x = a[a.size() - back];
      const Expression& y = b[b.size() - back];
      const auto extent = facts.Broadcast(x, y);
      if (extent) {
        result[result.size() - back] = *extent;
      } else {
        Fail({"the extents on axis -", back, " are ", x, " and ", y,
              ", but must be equal or 1"});
      }
    }
    return result;
  }
  void SameType(size_t i, size_t j) {
    if (Type(i) == Type(j) || Type(i) == kUndefined || Type(j) == kUndefined) {
      return;
    }
    Fail({"inputs ", i, " and ", j, " have the element types ", int{Type(i)},
          " and ", int{Type(j)}, ", but must have the same one"});
  }

  // Outputs.

  // A count that depends on the data, the same for the same op and inputs.
  Expression Data(int64_t index = 0) const {
    return Facts::Hidden(id, -1 - index, Interval::From(0));
  }
  Value& Out(size_t o) { return o < out.size() ? out[o] : spare_; }
  void Set(size_t o, std::optional<Dims> shape) {
    Out(o).shape = std::move(shape);
  }
  void Set(size_t o, std::optional<Dims> shape, ElementType type) {
    Set(o, std::move(shape));
    Out(o).element_type = type;
  }
  // Takes the answer of a rule in ops/shape. False after failing.
  bool Take(size_t o, const Result<ExpressionShape>& result) {
    if (!result.ok()) {
      Fail({result.status().message()});
    } else {
      Set(o, Dims(result->begin(), result->end()));
    }
    return !failed();
  }
  void SetElements(Elements elements, size_t o = 0) {
    Out(o).elements = std::make_shared<const Elements>(std::move(elements));
  }
  // Computes each element of a small output from its position.
  void Fill(const std::function<Element(const Ints&)>& element, size_t o = 0) {
    const auto count = Computed(o);
    if (!count) return;
    const Ints extents = *AsNumbers(*Out(o).shape);
    Ints at(extents.size());
    Elements elements;
    for (int64_t k = 0; k < *count; ++k) {
      elements.push_back(element(at));
      for (size_t axis = at.size(); axis-- > 0;) {
        if (++at[axis] < extents[axis]) break;
        at[axis] = 0;
      }
    }
    SetElements(std::move(elements), o);
  }
  // The size of an output whose elements are worth computing.
  std::optional<int64_t> Computed(size_t o = 0) {
    if (failed() || ReadableSize(Out(o).element_type) == 0) return std::nullopt;
    return SmallCount(Out(o), kMaxComputed);
  }
  // Element `at` of input `i`, which broadcasts. Unknown if out of range.
  Element At(size_t i, const Elements& elements, const Ints& at) const {
    const Dims& shape = Shape(i);
    if (shape.size() > at.size()) return {};
    int64_t offset = 0;
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      const int64_t extent = shape[axis].number().value_or(0);
      const int64_t index =
          extent == 1 ? 0 : at[at.size() - shape.size() + axis];
      if (index < 0 || index >= extent) return {};
      offset = offset * extent + index;
    }
    return elements[offset];
  }
  // For an op that moves the elements of input 0: `source` turns a position in
  // the output into one in the input.
  void Move(const std::function<void(Ints&)>& source, size_t o = 0) {
    const auto elements = Computed(o) ? ElementsOf(0) : std::nullopt;
    if (!elements) return;
    Fill(
        [&](Ints at) {
          source(at);
          return At(0, *elements, at);
        },
        o);
  }
  // For an op that keeps the elements of input 0 in their order.
  void KeepElements() {
    if (!Computed()) {
      Out(0).elements = In(0).elements;
    } else if (auto elements = ElementsOf(0)) {
      SetElements(std::move(*elements));
    }
  }

  const Node& node;
  const int64_t opset;
  Facts& facts;
  // That of the first output.
  int64_t id = 0;
  // The rule's parameter, from its row in the table.
  int variant = 0;
  Bindings attributes;
  std::vector<Value> in;
  std::vector<Value> out;
  std::function<BodyResult(const Graph&, std::vector<Value>)> run;
  std::string error;
  // Why something stays unknown, if not for depending on the data.
  std::string reason;
  // Whether onnx's own inference gives another number than a run does.
  bool disputed = false;

 private:
  Value absent_;
  Value spare_;
  Dims none_;
};

// A row in the table of rules.
struct Rule {
  // Separated by spaces.
  std::string_view ops;
  void (*infer)(Site&);
  // How many of the first inputs must be there.
  int inputs = 1;
  // Bit i is set if a shape depends on the elements of input i.
  unsigned reads = 0;
  int variant = 0;
  enum Flags : uint8_t {
    kNone = 0,
    kFolds = 1,     // It computes elements from its inputs' elements.
    kVaries = 2,    // Equal inputs may give other outputs.
    kAnyValue = 4,  // It takes sequences or optionals.
  };
  int flags = kNone;
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_SITE_H_
