// Puts the nodes of a graph in an order in which they can run.
#ifndef AXIAL_OPS_GRAPH_SCHEDULE_H_
#define AXIAL_OPS_GRAPH_SCHEDULE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "axial/ops/graph/model.h"
#include "axial/ops/graph/site.h"

namespace axial::graph::internal {

// A name in a message, which a huge one must not flood.
inline std::string Cited(std::string_view name) {
  size_t size = 120;
  if (name.size() <= size) return Quoted(name);
  while (size > 0 && (name[size] & 0xC0) == 0x80) --size;  // Within UTF-8.
  return Quoted(name.substr(0, size)) + "...";
}

inline std::string Describe(const Node& node) {
  std::string op = node.domain.empty() ? node.op : node.domain + "." + node.op;
  op = Cited(op);
  if (op.back() == '"') op = op.substr(1, op.size() - 2);
  if (!node.name.empty()) return op + " node " + Cited(node.name);
  return op + " node with output " +
         Cited(node.outputs.empty() ? "" : node.outputs[0]);
}

inline std::string TooDeep() {
  return Join({"subgraphs and functions nest more than ", kMaxNesting,
               " deep, but must nest at most that"});
}

struct Schedule {
  // The graph's own order, if that will do.
  std::vector<size_t> order;
  // What it and its subgraphs take from the graphs around it.
  std::unordered_set<std::string_view> captured;
};

class Scheduler {
 public:
  // Null after setting `error`.
  const Schedule* Of(const Graph& graph, int depth, std::string& error) {
    if (const auto old = done_.find(&graph); old != done_.end()) {
      return &old->second;
    }
    if (depth > kMaxNesting) error = TooDeep();
    Schedule schedule;
    const Edges needs =
        error.empty() ? Needs(graph, depth, schedule, error) : Edges();
    if (error.empty()) Sort(graph, needs, schedule.order, error);
    if (!error.empty()) return nullptr;
    return &(done_[&graph] = std::move(schedule));
  }

 private:
  using Edges = std::vector<std::vector<size_t>>;
  static constexpr size_t kGiven = SIZE_MAX;

  // For each node, the nodes whose outputs it reads.
  Edges Needs(const Graph& graph, int depth, Schedule& schedule,
              std::string& error) {
    std::unordered_map<std::string_view, size_t> makers(graph.nodes.size());
    for (const ValueInfo& input : graph.inputs) makers[input.name] = kGiven;
    for (const Initializer& given : graph.initializers)
      makers[given.name] = kGiven;
    for (size_t i = 0; i < graph.nodes.size(); ++i) {
      for (const std::string& name : graph.nodes[i].outputs) {
        if (name.empty() || makers.emplace(name, i).second) continue;
        error = Join({Describe(graph.nodes[i]), " defines ", Cited(name),
                      " again, but each value must be defined once"});
        return {};
      }
    }
    Edges needs(graph.nodes.size() + 1);
    const auto use = [&](size_t i, std::string_view name) {
      const auto maker = makers.find(name);
      if (maker == makers.end()) {
        if (!name.empty()) schedule.captured.insert(name);
      } else if (maker->second != kGiven) {
        needs[i].push_back(maker->second);
      }
    };
    for (size_t i = 0; i < graph.nodes.size(); ++i) {
      for (const std::string& name : graph.nodes[i].inputs) use(i, name);
      for (const Attribute& attribute : graph.nodes[i].attributes) {
        if (!attribute.graph) continue;
        const Schedule* inner = Of(*attribute.graph, depth + 1, error);
        if (!inner) return {};
        for (const std::string_view name : inner->captured) use(i, name);
      }
    }
    for (const ValueInfo& output : graph.outputs)
      use(needs.size() - 1, output.name);
    return needs;
  }

  // Depth first, on a stack of its own.
  static void Sort(const Graph& graph, const Edges& needs,
                   std::vector<size_t>& order, std::string& error) {
    enum State : uint8_t { kNew, kOpen, kPlaced };
    std::vector<State> states(graph.nodes.size(), kNew);
    std::vector<std::pair<size_t, size_t>> stack;
    for (size_t root = 0; root < states.size(); ++root) {
      if (states[root] == kNew) stack.emplace_back(root, 0);
      while (!stack.empty()) {
        const size_t node = stack.back().first;
        const size_t edge = stack.back().second++;
        states[node] = kOpen;
        if (edge == needs[node].size()) {
          states[node] = kPlaced;
          order.push_back(node);
          stack.pop_back();
        } else if (const size_t next = needs[node][edge];
                   states[next] == kNew) {
          stack.emplace_back(next, 0);
        } else if (states[next] == kOpen) {
          error =
              Describe(graph.nodes[next]) +
              " depends on its own output, but the graph must have no cycle";
          return;
        }
      }
    }
  }

  std::unordered_map<const Graph*, Schedule> done_;
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_SCHEDULE_H_
