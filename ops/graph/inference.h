// What InferModel finds.
#ifndef AXIAL_OPS_GRAPH_INFERENCE_H_
#define AXIAL_OPS_GRAPH_INFERENCE_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "axial/ops/graph/model.h"

namespace axial::graph {

struct GraphTypes {
  // The inputs first, and then the outputs of each node.
  std::vector<ValueInfo> values;
  // One for each of the graph's outputs.
  std::vector<ValueType> outputs;
  // The nodes' indices, in an order in which they can run.
  std::vector<size_t> order;

  // Null if there is no such value. It searches, so iterate to see them all.
  const ValueType* Find(std::string_view name) const {
    for (const ValueInfo& value : values) {
      if (value.name == name) return &value.type;
    }
    return nullptr;
  }
};

// A node whose outputs are less known than its inputs.
struct Loss {
  std::string node;
  std::string reason;
};

struct Inference {
  bool ok() const { return error.empty(); }

  // One line on why the model cannot run. The rest is then empty.
  std::string error;
  GraphTypes main;
  // Without those that cannot run, or are in a function or an unknown op.
  std::unordered_map<const Graph*, GraphTypes> subgraphs;
  // How many outputs the main graph's nodes have, and of how many each extent
  // is a number or an expression in the inputs' names.
  size_t values = 0;
  size_t known = 0;
  std::vector<std::string> new_names;
  std::vector<Loss> losses;
  // As "domain.Op".
  std::vector<std::string> unknown_ops;
  // Whether onnx's own inference may give a number that no run does.
  bool disputed = false;
};

}  // namespace axial::graph

#endif  // AXIAL_OPS_GRAPH_INFERENCE_H_
