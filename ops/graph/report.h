// Collects what a walk finds, and states it in the light of all that was
// learnt.
#ifndef AXIAL_OPS_GRAPH_REPORT_H_
#define AXIAL_OPS_GRAPH_REPORT_H_

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "axial/ops/graph/facts.h"
#include "axial/ops/graph/inference.h"
#include "axial/ops/graph/model.h"
#include "axial/ops/graph/schedule.h"

namespace axial::graph::internal {

class Report {
 public:
  explicit Report(Facts& facts) : facts_(facts) {}

  // A later pass over a loop's body replaces an earlier one.
  void Record(const Graph& graph, GraphTypes types) {
    result_.subgraphs[&graph] = std::move(types);
  }
  void Discard(const Graph& graph) { result_.subgraphs.erase(&graph); }
  void Dispute() { result_.disputed = true; }

  void UnknownOp(const Node& node) {
    unknown_.insert(node.domain.empty() ? node.op
                                        : node.domain + "." + node.op);
  }

  // The loss is dropped if it is of `names` alone, and they are all replaced.
  void Lose(const Node& node, std::string reason, Dims names) {
    const size_t at = places_.emplace(&node, losses_.size()).first->second;
    if (at == losses_.size()) losses_.emplace_back();
    losses_[at] = {&node, std::move(reason), std::move(names)};
  }

  Inference Finish(const Graph& main) {
    for (auto& [graph, types] : result_.subgraphs) {
      // The inputs keep the names that their callers know.
      const size_t first = graph == &main ? main.inputs.size() : 0;
      for (size_t i = first; i < types.values.size(); ++i) {
        const bool known = Restate(types.values[i].type);
        result_.values += graph == &main;
        result_.known += graph == &main && known;
      }
      for (ValueType& output : types.outputs) Restate(output);
    }
    result_.main = std::move(result_.subgraphs.extract(&main).mapped());
    for (const auto& name : names_) result_.new_names.push_back(name.second);
    for (const Pending& loss : losses_) {
      std::string names;
      for (const Expression& name : loss.names) {
        if (facts_.Resolve(name) != name) continue;
        names += (names.empty() ? "" : ", ") + name.ToString();
      }
      if (names.empty() && !loss.names.empty()) continue;
      result_.losses.push_back(
          {Describe(*loss.node),
           names.empty() ? loss.reason : loss.reason + " (" + names + ")"});
    }
    result_.unknown_ops.assign(unknown_.begin(), unknown_.end());
    return std::move(result_);
  }

 private:
  struct Pending {
    const Node* node = nullptr;
    std::string reason;
    Dims names;
  };

  // Returns whether `type` is known in the inputs' names.
  bool Restate(ValueType& type) {
    if (!type.shape) return false;
    bool known = true;
    for (Expression& dim : *type.shape) {
      if (dim.number()) continue;
      const Expression now = facts_.Resolve(dim);
      if (!now.is_unknown() && now.size() <= kMaxExtentSize) dim = now;
      known = known && !dim.is_unknown() && Newest(dim) == 0;
      if (Newest(dim) == 0) continue;
      for (const AtomPtr& name : NamesIn(dim)) {
        if (name->newest > 0) names_.emplace(name->newest, name->name);
      }
    }
    return known;
  }

  Facts& facts_;
  Inference result_;
  std::set<std::pair<int64_t, std::string>> names_;
  std::set<std::string> unknown_;
  std::vector<Pending> losses_;
  std::unordered_map<const Node*, size_t> places_;
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_REPORT_H_
