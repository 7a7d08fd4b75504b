// What the dim_params of a model mean.
#ifndef AXIAL_OPS_GRAPH_NAMES_H_
#define AXIAL_OPS_GRAPH_NAMES_H_

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "axial/ops/graph/expression.h"
#include "axial/ops/graph/facts.h"
#include "axial/ops/graph/model.h"
#include "axial/ops/graph/schedule.h"
#include "axial/ops/graph/site.h"
#include "axial/ops/graph/syntax.h"

namespace axial::graph::internal {

class Names {
 public:
  explicit Names(Facts& facts) : facts_(facts) {}

  // Returns the types of the graph's inputs, with every extent named.
  std::vector<ValueType> ReadInputs(const Graph& graph,
                                    const InputShapes& overrides,
                                    std::string& error) {
    std::vector<const Dims*> shapes;
    for (const ValueInfo& input : graph.inputs) {
      if (input.type.kind == ValueType::kTensor && input.type.shape)
        shapes.push_back(&*input.type.shape);
    }
    const std::set<std::string> declared = PlainNames(shapes, {});
    for (const std::string& name : declared) {
      meanings_.emplace(name, Expression::Name(name));
    }
    const InputShapes given = ReadOverrides(overrides, declared);
    for (const auto& [name, shape] : given) Bind(graph, name, shape, error);
    if (!error.empty()) return {};
    std::vector<ValueType> types;
    for (const ValueInfo& input : graph.inputs) {
      ValueType& type = types.emplace_back(input.type);
      const auto found = given.find(input.name);
      if (found != given.end() && !type.shape) {
        type.shape = UnknownDims(found->second.size());
      }
      for (size_t axis = 0; type.shape && axis < type.shape->size(); ++axis) {
        Expression& dim = (*type.shape)[axis];
        const bool replaced =
            found != given.end() && !found->second[axis].is_unknown();
        dim = replaced ? found->second[axis] : Meaning(dim, meanings_);
        if (type.kind != ValueType::kTensor) {
          // ONNX's own tests give one name to extents that differ by tensor.
          if (!replaced && !dim.number()) dim = Expression::Unknown();
        } else if (dim.is_unknown()) {
          dim = NameFor(input.name, axis);
        }
      }
    }
    for (const std::string& name : introduced_) {
      meanings_.emplace(name, Expression::Name(name));
    }
    return types;
  }

  // An extent that the model declares for a value other than its inputs.
  Expression Declared(const Expression& dim) {
    // It was written for other inputs.
    if (contradicted_) return Expression::Unknown();
    Expression meaning = Meaning(dim, meanings_);
    if (!meaning.is_unknown() || !dim.name() || IsBlank(*dim.name())) {
      return meaning;
    }
    const std::string text(*dim.name());
    meaning = facts_.Reserve(text)
                  ? Algebra::Name(text, Interval::From(0), facts_.NextSerial())
                  : facts_.NewName();
    // In a loop it may stand for another extent each time.
    if (!facts_.conditional()) meanings_.emplace(text, meaning);
    return meaning;
  }

 private:
  using Meanings = std::map<std::string, Expression>;

  // The ways in which model files leave an extent unnamed.
  static bool IsBlank(std::string_view text) {
    return text.empty() || text == "?" || text == "-1";
  }

  // Unknown unless `dim` is one of `meanings` or an expression over them.
  static Expression Meaning(const Expression& dim, const Meanings& meanings) {
    const auto find = [&](const std::string& name) {
      const auto found = meanings.find(name);
      return found == meanings.end() ? Expression::Unknown() : found->second;
    };
    Expression meaning;
    if (!dim.name()) {
      meaning = axial::internal::MapNames(
          dim, [&](const AtomPtr& name) { return find(name->name); });
    } else if (meaning = find(std::string(*dim.name())); meaning.is_unknown()) {
      const auto parsed =
          axial::internal::ExpressionParser(*dim.name(), find).Parse();
      if (parsed.ok()) meaning = *parsed;
    }
    return RangeOf(meaning).high < 0 ? Expression::Unknown() : meaning;
  }

  // The texts in `shapes` that are no expressions over the others or `known`.
  std::set<std::string> PlainNames(const std::vector<const Dims*>& shapes,
                                   const std::set<std::string>& known) {
    std::set<std::string> texts;
    Meanings plain;
    for (const std::string& name : known) plain[name] = Expression::Name(name);
    std::set<std::string> names;
    const auto add = [&](const std::string& name) {
      names.insert(name);
      plain[name] = Expression::Name(name);
    };
    for (const Dims* shape : shapes) {
      for (const Expression& dim : *shape) {
        for (const AtomPtr& name : NamesIn(dim)) {
          if (!IsBlank(name->name)) texts.insert(name->name);
          if (!dim.name()) add(name->name);
        }
      }
    }
    std::vector<std::string> compound;
    for (const std::string& text : texts) {
      facts_.Reserve(text);
      // New names must not turn a text into an expression.
      const auto reserve = [&](const std::string& name) {
        facts_.Reserve(name);
        return Expression::Name(name);
      };
      const auto parsed =
          axial::internal::ExpressionParser(text, reserve).Parse();
      if (parsed.ok() && parsed->name() != text) {
        compound.push_back(text);
      } else {
        add(text);
      }
    }
    // Shortest first, since a text may quote another.
    std::sort(compound.begin(), compound.end(),
              [](const std::string& a, const std::string& b) {
                return a.size() != b.size() ? a.size() < b.size() : a < b;
              });
    for (const std::string& text : compound) {
      if (Meaning(Expression::Name(text), plain).is_unknown()) add(text);
    }
    return names;
  }

  InputShapes ReadOverrides(InputShapes overrides,
                            const std::set<std::string>& declared) {
    std::vector<const Dims*> shapes;
    for (const auto& entry : overrides) shapes.push_back(&entry.second);
    introduced_ = PlainNames(shapes, declared);
    Meanings all = meanings_;
    for (const std::string& name : introduced_)
      all[name] = Expression::Name(name);
    for (auto& entry : overrides) {
      for (Expression& dim : entry.second) {
        if (!dim.number()) dim = Meaning(dim, all);
      }
    }
    return overrides;
  }

  void Bind(const Graph& graph, const std::string& name, const Dims& shape,
            std::string& error) {
    const auto refuse = [&](const std::string& text) {
      if (error.empty()) error = "inputs: " + Cited(name) + text;
    };
    const auto input =
        std::find_if(graph.inputs.begin(), graph.inputs.end(),
                     [&](const ValueInfo& x) { return x.name == name; });
    if (input == graph.inputs.end()) {
      std::string valid;
      for (size_t i = 0; i < graph.inputs.size() && i <= 8; ++i) {
        valid += (i == 0 ? " " : ", ") +
                 (i < 8 ? Cited(graph.inputs[i].name) : "...");
      }
      return refuse(" is no input, but must be one of" + valid);
    }
    const auto& declared = input->type.shape;
    if (declared && declared->size() != shape.size()) {
      return refuse(Join({" has the shape ", shape, ", but must have rank ",
                          declared->size()}));
    }
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      const Expression& dim = shape[axis];
      if (RangeOf(dim).high < 0) {
        refuse(
            Join({" has the extent ", dim, ", but each must be at least 0"}));
      }
      if (!declared || dim.is_unknown()) continue;
      const Expression& old = (*declared)[axis];
      contradicted_ |= old.number().value_or(-1) >= 0 && old != dim;
      const auto meaning = meanings_.find(std::string(old.name().value_or("")));
      if (meaning == meanings_.end()) continue;
      if (!bound_.insert(meaning->first).second && meaning->second != dim) {
        refuse(Join({" makes ", old, " ", dim, ", but must agree with the ",
                     meaning->second, " that it is elsewhere"}));
      }
      meaning->second = dim;
    }
  }

  // Such as "x_0" for the first axis of "x".
  Expression NameFor(const std::string& input, size_t axis) {
    std::string text = input.substr(0, 64) + "_" + std::to_string(axis);
    for (char& c : text) c = axial::internal::IsWordCharacter(c) ? c : '_';
    if (axial::internal::IsDigit(text[0])) text = "_" + text;
    if (!facts_.Reserve(text)) {
      do {
        text += "_" + std::to_string(++clashes_);
      } while (!facts_.Reserve(text));
    }
    return Expression::Name(text);
  }

  Facts& facts_;
  Meanings meanings_;
  std::set<std::string> introduced_;
  std::set<std::string> bound_;
  size_t clashes_ = 0;
  // Whether an override changed an extent that was a number.
  bool contradicted_ = false;
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_NAMES_H_
