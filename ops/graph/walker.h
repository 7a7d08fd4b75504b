// Carries values through a model: its scopes, subgraphs and functions.
#ifndef AXIAL_OPS_GRAPH_WALKER_H_
#define AXIAL_OPS_GRAPH_WALKER_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "axial/ops/graph/constants.h"
#include "axial/ops/graph/evaluator.h"
#include "axial/ops/graph/facts.h"
#include "axial/ops/graph/inference.h"
#include "axial/ops/graph/model.h"
#include "axial/ops/graph/names.h"
#include "axial/ops/graph/report.h"
#include "axial/ops/graph/rules/table.h"
#include "axial/ops/graph/schedule.h"
#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"

namespace axial::graph::internal {

// One walk. It recurses into subgraphs and functions, never along nodes.
class Walker {
 public:
  Walker(const Model& model, LazyConstants& constants)
      : model_(model), constants_(constants) {
    for (const Function& function : model.functions) {
      functions_[{function.domain, function.name, function.overload}] =
          &function;
    }
  }

  Inference Walk(const InputShapes& overrides) {
    std::vector<Value> inputs;
    for (const ValueType& type :
         names_.ReadInputs(model_.graph, overrides, fatal_)) {
      inputs.emplace_back(type);
    }
    ReserveKeptNames();
    const Frame frame{model_.opset, nullptr};
    Inference failure;
    if (fatal_.empty()) {
      failure.error =
          Run(model_.graph, std::move(inputs), nullptr, frame, 0).error;
    }
    if (!fatal_.empty()) failure.error = fatal_;
    return failure.ok() ? report_.Finish(model_.graph) : failure;
  }

 private:
  // Functions that call each other twice over would otherwise take forever.
  static constexpr int64_t kSpareVisits = 250'000;
  static constexpr int64_t kVisitsPerNode = 16;

  // The main graph, or one call of a function.
  struct Frame {
    int64_t opset;
    const Bindings* attributes;
  };

  struct Scope {
    const Value* Find(std::string_view name) const {
      for (const Scope* scope = this; scope; scope = scope->parent) {
        const auto found = scope->values.find(name);
        if (found != scope->values.end()) return &found->second;
      }
      return nullptr;
    }
    const ValueType* Declared(std::string_view name) {
      if (declared.empty()) {
        for (const auto* list : {&graph.declared, &graph.outputs}) {
          for (const ValueInfo& info : *list) {
            const ValueType*& type = declared[info.name];
            if (!type || info.type.shape) type = &info.type;
          }
        }
      }
      const auto found = declared.find(name);
      return found == declared.end() ? nullptr : found->second;
    }

    const Graph& graph;
    const Scope* parent;
    const Frame& frame;
    int depth;
    std::unordered_map<std::string_view, Value> values = {};
    std::unordered_map<std::string_view, const ValueType*> declared = {};
  };

  const Function* FunctionFor(const Node& node) const {
    const auto found = functions_.find({node.domain, node.op, node.overload});
    return found == functions_.end() ? nullptr : found->second;
  }

  static bool IsConstant(const Node& node) {
    return node.op == "Constant" && IsDefaultDomain(node.domain);
  }

  // Reads what is declared for unknown ops before new names can take its words.
  void ReserveKeptNames() {
    const Frame frame{};
    Scope scope{model_.graph, nullptr, frame, 0};
    for (const Node& node : model_.graph.nodes) {
      if (FindRule(node.domain, node.op) || IsConstant(node) ||
          FunctionFor(node)) {
        continue;
      }
      for (const std::string& name : node.outputs) {
        const ValueType* type = scope.Declared(name);
        if (!type || !type->shape) continue;
        for (const Expression& dim : *type->shape) names_.Declared(dim);
      }
    }
  }

  // Completes `value` from what the model declares, where it knows nothing.
  void Adopt(const ValueType* declared, bool extents, Value& value) {
    if (!declared || declared->kind == ValueType::kUnknown) return;
    if (value.kind == ValueType::kUnknown) {
      value.kind = declared->kind;
      value.optional = declared->optional;
    }
    if (value.element_type == kUndefined)
      value.element_type = declared->element_type;
    if (!declared->shape || value.kind != declared->kind || IsVacant(value))
      return;
    if (!value.shape) {
      value.shape = UnknownDims(declared->shape->size());
      // The declaration is of this value, and not of all that equal it.
      value.id = 0;
    } else if (!extents || value.shape->size() != declared->shape->size()) {
      return;
    }
    for (size_t axis = 0; axis < value.shape->size(); ++axis) {
      Expression& dim = (*value.shape)[axis];
      const Expression& given = (*declared->shape)[axis];
      if (dim.is_unknown() &&
          (value.kind == ValueType::kTensor || given.number())) {
        dim = names_.Declared(given);
      }
    }
  }

  void Resolve(Value& value) {
    value.length = facts_.Resolve(value.length);
    if (!value.shape) return;
    for (Expression& dim : *value.shape) {
      if (!Algebra::Of(dim)) continue;
      const Expression now = facts_.Resolve(dim);
      if (!now.is_unknown()) dim = now;
    }
  }

  void Enter(std::vector<Value> inputs, Scope& scope, GraphTypes& types) {
    const Graph& graph = scope.graph;
    const Node nowhere;
    for (size_t i = 0; i < graph.inputs.size() && fatal_.empty(); ++i) {
      const ValueInfo& input = graph.inputs[i];
      // A function's optional input that is left out.
      if (i >= inputs.size() || inputs[i].id < 0) {
        scope.values[input.name].id = -1;
        continue;
      }
      Site s(nowhere, 0, facts_);
      if (scope.parent) Adopt(&input.type, false, inputs[i]);
      const ValueType given = inputs[i];
      if (given.shape && given.shape->size() > kMaxRank) {
        s.Fail({"it has rank ", given.shape->size(), ", but must have at most ",
                kMaxRank});
      }
      evaluator_.Complete(s, inputs[i]);
      if (s.failed()) fatal_ = "input " + Cited(input.name) + ": " + s.error;
      types.values.push_back(
          {input.name, scope.depth == 0 ? given : inputs[i]});
      scope.values[input.name] = std::move(inputs[i]);
    }
    for (const Initializer& given : graph.initializers) {
      const auto input = scope.values.find(given.name);
      std::string error;
      const bool is_default = input != scope.values.end() &&
                              (model_.ir_version >= 4 || scope.depth > 0);
      Value value = evaluator_.FromConstant(given.value, error);
      if (!error.empty())
        fatal_ = "initializer " + Cited(given.name) + ": " + error;
      if (!is_default) scope.values[given.name] = std::move(value);
    }
  }

  BodyResult Run(const Graph& graph, std::vector<Value> inputs,
                 const Scope* parent, const Frame& frame, int depth) {
    if (depth > kMaxNesting && fatal_.empty()) fatal_ = TooDeep();
    const Schedule* schedule =
        fatal_.empty() ? scheduler_.Of(graph, depth, fatal_) : nullptr;
    if (!schedule || !Spend(graph)) return {{}, fatal_};
    Scope scope{graph, parent, frame, depth};
    scope.values.reserve(graph.nodes.size() + graph.initializers.size());
    GraphTypes types;
    types.values.reserve(graph.inputs.size() + graph.nodes.size());
    Enter(std::move(inputs), scope, types);
    BodyResult result{{}, fatal_};
    for (size_t i = 0; i < graph.nodes.size() && result.error.empty(); ++i) {
      result.error = Visit(graph.nodes[schedule->order[i]], scope, types);
    }
    for (size_t o = 0; o < graph.outputs.size() && result.error.empty(); ++o) {
      const Value* value = scope.Find(graph.outputs[o].name);
      if (value) {
        result.outputs.push_back(*value);
        types.outputs.push_back(*value);
      } else {
        result.error = fatal_ =
            "output " + Cited(graph.outputs[o].name) + kUndefinedValue;
      }
    }
    if (frame.attributes) return result;
    types.order = schedule->order;
    if (result.error.empty()) {
      report_.Record(graph, std::move(types));
    } else {
      Discard(graph);
    }
    return result;
  }

  // With its subgraphs, which may be left from an earlier pass.
  void Discard(const Graph& graph) {
    report_.Discard(graph);
    for (const Node& node : graph.nodes) {
      for (const Attribute& attribute : node.attributes) {
        if (attribute.graph) Discard(*attribute.graph);
      }
    }
  }

  bool Spend(const Graph& graph) {
    size_t size = 1 + graph.inputs.size() + graph.outputs.size() +
                  graph.initializers.size();
    for (const Node& node : graph.nodes) {
      size += 1 + (node.inputs.size() + node.outputs.size() +
                   node.attributes.size()) /
                      8;
    }
    const auto cost = static_cast<int64_t>(size);
    if (seen_.insert(&graph).second) budget_ += kVisitsPerNode * cost;
    budget_ -= cost;
    if (budget_ >= 0) return true;
    fatal_ = Join({"functions and loops expand to too many nodes, ",
                   "but must stay within ", kVisitsPerNode,
                   " times the model's own and ", kSpareVisits, " more"});
    return false;
  }

  static Bindings Bind(const Node& node, const Frame& frame) {
    Bindings bindings;
    for (const Attribute& attribute : node.attributes) {
      if (attribute.reference.empty()) {
        bindings.emplace_back(attribute.name, &attribute);
      } else if (frame.attributes) {
        const auto given =
            std::find_if(frame.attributes->begin(), frame.attributes->end(),
                         [&](const auto& entry) {
                           return entry.first == attribute.reference;
                         });
        if (given == frame.attributes->end()) continue;
        bindings.emplace_back(attribute.name, given->second);
      }
    }
    return bindings;
  }

  void Call(const Function& function, Site& s, const Scope& scope) {
    if (s.in.size() > function.body.inputs.size() ||
        s.out.size() > function.body.outputs.size()) {
      return s.Fail({"it has ", s.in.size(), " inputs and ", s.out.size(),
                     " outputs, but must have at most its function's ",
                     function.body.inputs.size(), " and ",
                     function.body.outputs.size()});
    }
    Bindings attributes = s.attributes;
    for (const Attribute& given : function.defaults) {
      attributes.emplace_back(given.name, &given);
    }
    const Frame frame{function.opset != 0 ? function.opset : model_.opset,
                      &attributes};
    BodyResult result =
        Run(function.body, s.in, nullptr, frame, scope.depth + 1);
    if (!result.error.empty()) return s.Fail({result.error});
    result.outputs.resize(s.out.size());
    for (Value& output : result.outputs)
      output.id = std::max<int64_t>(output.id, 0);
    s.out = std::move(result.outputs);
  }

  // Returns why `node` cannot run, or nothing.
  std::string Visit(const Node& node, Scope& scope, GraphTypes& types) {
    Site s(node, scope.frame.opset, facts_);
    s.attributes = Bind(node, scope.frame);
    s.in.resize(node.inputs.size());
    s.out.resize(node.outputs.size());
    bool informed = true;
    for (size_t i = 0; i < s.in.size(); ++i) {
      s.in[i].id = -1;
      if (node.inputs[i].empty()) continue;
      const Value* value = scope.Find(node.inputs[i]);
      if (!value) {
        return fatal_ = Describe(node) + ": input " + Cited(node.inputs[i]) +
                        kUndefinedValue;
      }
      Resolve(s.in[i] = *value);
      informed =
          informed && (value->shape || value->id < 0 || IsVacant(*value));
    }
    const int64_t entry = facts_.serial();
    const Function* function = FunctionFor(node);
    const Rule* rule = function ? nullptr : FindRule(node.domain, node.op);
    const bool unknown = !rule && !function && !IsConstant(node);
    if (rule) {
      s.run = [&](const Graph& body, std::vector<Value> inputs) {
        BodyResult result =
            Run(body, std::move(inputs), &scope, scope.frame, scope.depth + 1);
        // A loop's count may hang on what its body says.
        if (s.Is("Loop") && !result.outputs.empty())
          constants_.Need(result.outputs[0]);
        return result;
      };
      if (scope.frame.opset < 1 && IsDefaultDomain(node.domain)) {
        s.Fail({"the model imports no opset of its domain, but must"});
      } else {
        evaluator_.Apply(*rule, s);
      }
    } else if (function) {
      Call(*function, s, scope);
    } else if (unknown) {
      report_.UnknownOp(node);
    } else {
      evaluator_.ReadConstantNode(s);
    }
    for (size_t o = 0; o < s.out.size() && !s.failed(); ++o) {
      if (node.outputs[o].empty()) continue;
      Value& value = s.out[o];
      if (!value.shape || !informed || value.element_type == kUndefined) {
        Adopt(scope.Declared(node.outputs[o]), !informed, value);
      }
      evaluator_.Complete(s, value);
    }
    if (!fatal_.empty()) return fatal_;
    if (s.failed()) return Explain(s, scope);
    if (s.disputed) report_.Dispute();
    if (unknown) {
      report_.Lose(node, "the op is unknown", {});
    } else if (rule && informed) {
      NoteLoss(s, entry);
    }
    for (size_t o = 0; o < s.out.size(); ++o) {
      if (node.outputs[o].empty()) continue;
      types.values.push_back({node.outputs[o], s.out[o]});
      scope.values[node.outputs[o]] = std::move(s.out[o]);
    }
    return "";
  }

  void NoteLoss(const Site& s, int64_t entry) {
    Dims names;
    bool unranked = false;
    for (size_t o = 0; o < s.out.size(); ++o) {
      const Value& value = s.out[o];
      if (s.node.outputs[o].empty() || IsVacant(value)) continue;
      unranked |= !value.shape;
      if (!value.shape) continue;
      for (const Expression& dim : *value.shape) {
        if (Newest(dim) > entry && dim.name() &&
            std::count(names.begin(), names.end(), dim) == 0) {
          names.push_back(dim);
        }
      }
    }
    if (!unranked && names.empty()) return;
    const char* usual =
        unranked ? "the rank depends on data" : "an extent depends on data";
    report_.Lose(s.node, s.reason.empty() ? usual : s.reason,
                 unranked ? Dims() : names);
  }

  std::string Explain(const Site& s, const Scope& scope) {
    constexpr size_t kMaxListed = 12;
    std::string text = Describe(s.node);
    for (size_t i = 0, listed = 0; i < s.in.size() && listed <= kMaxListed;
         ++i) {
      if (s.node.inputs[i].empty()) continue;
      Value value = *scope.Find(s.node.inputs[i]);
      text += listed == 0 ? " on " : ", ";
      text += listed++ == kMaxListed
                  ? "..."
                  : Cited(s.node.inputs[i]) + " " +
                        (value.shape ? Text(*value.shape) : "of unknown rank");
    }
    // The rules in ops/shape name the op again.
    const std::string prefix = s.node.op + ": ";
    return text + ": " +
           s.error.substr(s.error.rfind(prefix, 0) == 0 ? prefix.size() : 0);
  }

  static constexpr const char* kUndefinedValue =
      " is not defined, but must be an input, an initializer or a node's "
      "output";

  const Model& model_;
  LazyConstants& constants_;
  Facts facts_;
  Names names_{facts_};
  Report report_{facts_};
  Evaluator evaluator_{facts_, constants_};
  Scheduler scheduler_;
  std::map<std::tuple<std::string_view, std::string_view, std::string_view>,
           const Function*>
      functions_;
  std::unordered_set<const Graph*> seen_;
  int64_t budget_ = kSpareVisits;
  // A fault of the model's structure, which no branch that is not taken
  // excuses.
  std::string fatal_;
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_WALKER_H_
