// Any graph gives one line of error, or extents that can all be stated.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "axial/ops/graph/expression.h"
#include "axial/ops/graph/infer.h"
#include "axial/ops/graph/inference.h"
#include "axial/ops/graph/model.h"
#include "axial/ops/graph/rules/table.h"

namespace axial::graph {
namespace {

constexpr int64_t kNumbers[] = {1, 0,  2, -1, 3,         4,         -2,
                                6, -3, 7, 33, INT32_MAX, INT64_MAX, INT64_MIN};
constexpr const char* kDimParams[] = {"a", "b",  "a + b", "2*a",
                                      "",  "n0", "x y"};
constexpr const char* kStrings[] = {"SAME_UPPER",  "VALID",      "ij,jk",
                                    "...i,i->...", "not_larger", "none"};
constexpr const char* kAttributes[] = {"axis",
                                       "axes",
                                       "keepdims",
                                       "kernel_shape",
                                       "strides",
                                       "pads",
                                       "dilations",
                                       "to",
                                       "perm",
                                       "allowzero",
                                       "ceil_mode",
                                       "auto_pad",
                                       "group",
                                       "num_outputs",
                                       "split",
                                       "equation",
                                       "blocksize",
                                       "num_heads",
                                       "q_num_heads",
                                       "kv_num_heads",
                                       "new_axis",
                                       "batch_dims",
                                       "start",
                                       "end",
                                       "onesided",
                                       "output_shape",
                                       "bits",
                                       "radix",
                                       "group_size",
                                       "transB",
                                       "transBatchA",
                                       "channels_last",
                                       "shape",
                                       "scales",
                                       "K",
                                       "N",
                                       "value_ints",
                                       "ngram_indexes",
                                       "scan_input_axes",
                                       "keep_aspect_ratio_policy"};

struct Op {
  std::string name;
  std::string domain;
  int inputs;
};

const std::vector<Op>& Ops() {
  static const std::vector<Op> kOps = [] {
    std::vector<Op> ops = {
        {"Constant", "", 0}, {"F", "local", 1}, {"X", "", 1}};
    for (const char* domain :
         {"", "com.microsoft", "ai.onnx.ml", "ai.onnx.preview.training"}) {
      for (const auto& [name, rule] : *internal::RulesOf(domain)) {
        ops.push_back({std::string(name), domain, rule->inputs});
      }
    }
    std::sort(ops.begin(), ops.end(), [](const Op& a, const Op& b) {
      return a.domain + a.name < b.domain + b.name;
    });
    return ops;
  }();
  return kOps;
}

class Source {
 public:
  explicit Source(std::string_view bytes) : bytes_(bytes) {}

  Model MakeModel() {
    Model model;
    model.opset = 29 - Below(29);
    model.graph = MakeGraph({}, 3, 1, 0);
    model.functions.push_back({"local", "F", MakeGraph({}, 1, 1, 2)});
    return model;
  }

 private:
  int Below(size_t limit) {
    if (bytes_.empty()) return 0;
    const auto byte = static_cast<uint8_t>(bytes_[0]);
    bytes_.remove_prefix(1);
    return static_cast<int>(byte % limit);
  }
  template <typename List>
  auto Pick(const List& list) {
    return list[Below(std::size(list))];
  }

  ValueType MakeType() {
    const int kind = Below(16);
    ValueType type{kind == 15 ? ValueType::kSequence : ValueType::kTensor,
                   kind % 2 == 0 ? kFloat32 : kInt64};
    if (kind == 14) return type;
    type.shape.emplace(Below(5));
    for (Expression& dim : *type.shape) {
      dim = Below(2) == 0 ? Expression::Name(Pick(kDimParams)) : Pick(kNumbers);
    }
    return type;
  }

  Constant MakeConstant() {
    const int count = Below(6);
    Constant constant{Below(4) == 3 ? kFloat32 : kInt64};
    if (count != 0) constant.dims = {count - 1};
    Numbers numbers;
    for (int i = count == 0 ? 0 : 1; i < std::max(count, 1); ++i) {
      numbers.ints.push_back(Pick(kNumbers));
      numbers.floats.push_back(static_cast<double>(numbers.ints.back()) / 3);
    }
    constant.read = [numbers] { return numbers; };
    if (Below(4) != 3) constant.elements = numbers;
    return constant;
  }

  void AddBodies(Node& node, const std::vector<std::string>& names, int depth) {
    const size_t outputs = node.outputs.size();
    const auto add = [&](const char* name, size_t in, size_t out) {
      node.attributes.push_back({name});
      node.attributes.back().graph =
          std::make_shared<Graph>(MakeGraph(names, in, out, depth + 1));
    };
    if (node.op == "If") {
      add("then_branch", 0, outputs);
      add("else_branch", 0, outputs);
    } else if (node.op == "Loop") {
      node.inputs.resize(std::max<size_t>(node.inputs.size(), 2));
      add("body", node.inputs.size(), outputs + 1);
    } else if (node.op == "Scan" || node.op == "SequenceMap") {
      add("body", node.inputs.size(), outputs);
      node.attributes.push_back({"num_scan_inputs", {1}});
    }
  }

  Node MakeNode(const std::vector<std::string>& names, int depth) {
    const Op& op = Ops()[(Below(256) * 2 + Below(2)) % Ops().size()];
    Node node{op.name, {}, {}, {}, op.domain};
    for (int i = op.inputs + Below(2) * Below(5); i > 0; --i) {
      const int choice = Below(256);
      // The next name makes a cycle, or is not defined.
      node.inputs.push_back(
          choice == 255 ? "v" + std::to_string(serial_)
          : choice >= 250
              ? ""
              : names.end()[-1 - static_cast<int>(choice % names.size())]);
    }
    for (int i = Below(2) * Below(4); i >= 0; --i)
      node.outputs.push_back(NewName());
    for (int i = Below(4); i > 0; --i) {
      Attribute attribute{Pick(kAttributes)};
      for (int k = Below(2) * Below(4); k >= 0; --k) {
        attribute.ints.push_back(Pick(kNumbers));
        attribute.floats.push_back(static_cast<double>(attribute.ints.back()));
      }
      attribute.strings = {Pick(kStrings)};
      node.attributes.push_back(attribute);
    }
    if (depth < 3) AddBodies(node, names, depth);
    return node;
  }

  Graph MakeGraph(std::vector<std::string> names, size_t inputs, size_t outputs,
                  int depth) {
    Graph graph;
    while (graph.inputs.size() < inputs) {
      graph.inputs.push_back({names.emplace_back(NewName()), MakeType()});
    }
    for (int i = Below(4); i > 0; --i) {
      graph.initializers.push_back(
          {names.emplace_back(NewName()), MakeConstant()});
    }
    for (int i = Below(8); i >= 0 && !bytes_.empty(); --i) {
      graph.nodes.push_back(MakeNode(names, depth));
      for (const auto& name : graph.nodes.back().outputs) names.push_back(name);
    }
    while (graph.outputs.size() < outputs) {
      graph.outputs.push_back({Pick(names), MakeType()});
    }
    return graph;
  }

  std::string NewName() { return "v" + std::to_string(serial_++); }

  std::string_view bytes_;
  int serial_ = 0;
};

void Check(bool holds, const std::string& finding) {
  if (holds) return;
  std::cerr << finding << '\n';
  std::abort();
}

void CheckStated(const GraphTypes& types) {
  for (const auto& [name, type] : types.values) {
    if (type.kind != ValueType::kTensor || !type.shape) continue;
    for (const Expression& dim : *type.shape) {
      const std::string text = dim.ToString();
      Check(text.find('?') == text.npos && dim.number().value_or(0) >= 0 &&
                dim.size() <= kMaxExtentSize,
            name + " has the extent " + text);
    }
  }
}

}  // namespace
}  // namespace axial::graph

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace graph = axial::graph;
  const graph::Model model =
      graph::Source({reinterpret_cast<const char*>(data), size}).MakeModel();
  const graph::Inference inference = graph::InferModel(model);
  graph::Check(inference.error.find('\n') == std::string::npos,
               inference.error);
  graph::CheckStated(inference.main);
  for (const auto& entry : inference.subgraphs)
    graph::CheckStated(entry.second);
  return 0;
}
