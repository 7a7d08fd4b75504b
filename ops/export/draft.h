// The ONNX nodes of one op, held back until all of them are known to be valid.
#ifndef AXIAL_OPS_EXPORT_DRAFT_H_
#define AXIAL_OPS_EXPORT_DRAFT_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/graph_builder.h"
#include "axial/ops/tensor.h"

namespace axial::internal::dialects {

// The lowest opset that ONNX Runtime loads.
inline constexpr int kOldestOpset = 7;

// A mapper writes for one opset, and notes on the way what it needs. So the
// minimum opset is found by the very code that exports.
class Draft {
 public:
  using Attributes = std::vector<std::pair<std::string, OnnxNode::Value>>;
  struct Value {
    size_t id;
    DType dtype;
  };

  Draft(const Node& node, int opset) : node_(node), opset_(opset) {}

  int opset() const { return opset_; }
  const absl::Status& status() const { return status_; }
  const OpsetRequirement& requirement() const { return requirement_; }

  void Need(int opset, absl::string_view reason) {
    if (opset == kNever) {
      Refuse(reason);
    } else if (opset > requirement_.opset) {
      requirement_ = {opset, std::string(reason)};
    }
  }
  void Refuse(absl::string_view what) {
    status_.Update(NodeError(node_, absl::StrCat("ONNX cannot express ", what),
                             absl::StatusCode::kUnimplemented));
  }

  // See GraphBuilder::ExpectShape.
  void Expect(const SymbolicShape& shape) { expected_ = shape; }

  Value Input(const Operand& operand) {
    for (size_t id = 0; id < entries_.size(); ++id) {
      if (entries_[id].operand == &operand) return {id, operand.type.dtype};
    }
    entries_.emplace_back().operand = &operand;
    return Last(operand.type.dtype);
  }

  Value Vector(const Ints& values) {
    const auto count = static_cast<int64_t>(values.size());
    return Constant(TensorView(values.data(), {count}));
  }
  template <typename T>
  Value Scalar(T value) {
    return Constant(TensorView(&value, {}));
  }

  // A node whose output has the dtype of its first input.
  Value Add(absl::string_view op_type, const std::vector<Value>& inputs,
            Attributes attributes = {}) {
    return Add(inputs[0].dtype, op_type, inputs, std::move(attributes));
  }
  // Returns output `used` of `outputs`.
  Value Add(DType dtype, absl::string_view op_type,
            const std::vector<Value>& inputs, Attributes attributes = {},
            int used = 0, int outputs = 1) {
    Entry& entry = entries_.emplace_back();
    entry.node.op_type = std::string(op_type);
    entry.node.outputs.resize(outputs);
    entry.node.attributes = std::move(attributes);
    entry.inputs = inputs;
    entry.used = used;
    return Last(dtype);
  }

  // Writes the draft, with `result` as the op's output.
  void Commit(Value result, GraphBuilder& builder) {
    if (entries_[result.id].node.op_type.empty()) {
      result = Add("Identity", {result});
    }
    if (expected_) builder.ExpectShape(0, *expected_);
    std::vector<std::string> names;
    for (Entry& entry : entries_) {
      OnnxNode& node = entry.node;
      if (entry.operand != nullptr) {
        names.push_back(builder.InputName(*entry.operand));
      } else if (node.op_type.empty()) {
        names.push_back(builder.TemporaryName("constant"));
        builder.AddConstant(names.back(), {entry.bytes.data(), entry.spec});
      } else {
        for (const Value input : entry.inputs) {
          node.inputs.push_back(names[input.id]);
        }
        for (size_t i = 0; i < node.outputs.size(); ++i) {
          node.outputs[i] = names.size() == result.id && i == entry.used
                                ? builder.OutputName(0)
                                : builder.TemporaryName(node.op_type);
        }
        names.push_back(node.outputs[entry.used]);
        builder.AddNode(node);
      }
    }
  }

 private:
  // An operand, a node or a constant.
  struct Entry {
    const Operand* operand = nullptr;
    OnnxNode node;
    std::vector<Value> inputs;
    size_t used = 0;
    TensorSpec spec;
    std::vector<char> bytes;
  };

  Value Last(DType dtype) const { return {entries_.size() - 1, dtype}; }

  Value Constant(const TensorView& view) {
    Entry& entry = entries_.emplace_back();
    entry.spec = view;
    const auto* const data = static_cast<const char*>(view.data());
    entry.bytes.assign(
        data, data + ElementCount(view.shape()) * SizeOf(view.dtype()));
    return Last(view.dtype());
  }

  const Node& node_;
  const int opset_;
  absl::Status status_;
  OpsetRequirement requirement_ = {kOldestOpset, "ONNX's runtimes"};
  std::vector<Entry> entries_;
  std::optional<SymbolicShape> expected_;
};

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_EXPORT_DRAFT_H_
