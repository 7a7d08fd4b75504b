// The ONNX nodes of one op, held back until all of them are known to be valid.
#ifndef AXIAL_OPS_EXPORT_DRAFT_H_
#define AXIAL_OPS_EXPORT_DRAFT_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/graph_builder.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/shape/tensor_type.h"
#include "axial/ops/tensor.h"

namespace axial::internal::dialects {

// The lowest opset that ONNX Runtime loads.
inline constexpr int kOldestOpset = 7;

// A family writes for one opset, and notes on the way what it needs. So the
// minimum opset is found by the very code that exports. After a refusal the
// draft is dropped, so any value will do as a result.
class Draft {
 public:
  using Attributes = std::vector<std::pair<std::string, OnnxNode::Value>>;
  struct Value {
    size_t id = 0;
    DType dtype = DType::kFloat32;
    size_t output = 0;  // Which one, of a node that has several.
  };
  using Values = std::vector<Value>;

  // `outputs` has the inferred type of each of the op's outputs, and `declared`
  // the model's dtype for each that the caller wants.
  Draft(const Node& node, int opset, absl::Span<const TensorType> outputs,
        absl::Span<const DType> declared)
      : node_(node), opset_(opset), outputs_(outputs), declared_(declared) {}

  int opset() const { return opset_; }
  const absl::Status& status() const { return status_; }
  const OpsetRequirement& requirement() const { return requirement_; }

  const TensorType& output(size_t index) const { return outputs_[index]; }
  bool Wants(size_t output) const { return output < declared_.size(); }
  // A wanted result is cast to this afterwards, unless it has it.
  DType declared(size_t output) const { return declared_[output]; }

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
  // Returns `x`.
  Value Refuse(Value x, absl::string_view what) {
    Refuse(what);
    return x;
  }

  // See GraphBuilder::ExpectShape.
  void Expect(size_t output, const SymbolicShape& shape) {
    if (Wants(output)) expected_.emplace_back(output, shape);
  }

  Value Input(const Operand& operand) {
    const DType dtype = operand.type.dtype;
    if (!HasOnnxType(dtype))
      Refuse("an opaque dtype, whose ONNX type is unknown");
    Need(OpsetOfType(dtype), Text(dtype));
    for (size_t id = 0; id < entries_.size(); ++id) {
      if (entries_[id].operand == &operand) return {id, dtype};
    }
    NewEntry(Entry::kOperand).operand = &operand;
    return Last(dtype);
  }
  // Skips an optional input of a node.
  Value Skipped() {
    NewEntry(Entry::kSkipped);
    return Last(DType::kFloat32);
  }

  // `view` is dense.
  Value Constant(const TensorView& view) {
    Entry& entry = NewEntry(Entry::kConstant);
    entry.spec = view;
    const auto* const data = static_cast<const char*>(view.data());
    entry.bytes.assign(
        data, data + ElementCount(view.shape()) * SizeOf(view.dtype()));
    return Last(view.dtype());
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
  Value Add(absl::string_view op_type, const Values& inputs,
            Attributes attributes = {}) {
    return Add(inputs[0].dtype, op_type, inputs, std::move(attributes));
  }
  Value Add(DType dtype, absl::string_view op_type, const Values& inputs,
            Attributes attributes = {}) {
    return AddWithOutputs({dtype}, op_type, inputs, std::move(attributes))[0];
  }
  Values AddWithOutputs(const std::vector<DType>& dtypes,
                        absl::string_view op_type, const Values& inputs,
                        Attributes attributes = {}) {
    Entry& entry = NewEntry(Entry::kNode);
    entry.node.op_type = std::string(op_type);
    entry.node.outputs.resize(dtypes.size());
    entry.node.attributes = std::move(attributes);
    entry.inputs = inputs;
    Values results;
    results.reserve(dtypes.size());
    for (const DType dtype : dtypes)
      results.push_back({entries_.size() - 1, dtype, results.size()});
    return results;
  }

  // Writes what `results`, the op's wanted outputs, depend on.
  void Commit(Values results, GraphBuilder& builder) {
    for (size_t i = 0; i < results.size(); ++i) {
      Value& result = results[i];
      if (entries_[result.id].kind != Entry::kNode || !NameOf(result).empty()) {
        result = Add("Identity", {result});
      }
      NameOf(result) = builder.OutputName(static_cast<int>(i));
      entries_[result.id].needed = true;
    }
    for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
      for (const Value& input : entry->inputs)
        entries_[input.id].needed |= entry->needed;
    }
    for (const auto& [output, shape] : expected_) {
      builder.ExpectShape(static_cast<int>(output), shape);
    }
    for (Entry& entry : entries_) {
      if (entry.needed) Write(entry, builder);
    }
  }

 private:
  struct Entry {
    enum Kind : uint8_t { kOperand, kSkipped, kConstant, kNode };

    Kind kind = kNode;
    bool needed = false;
    const Operand* operand = nullptr;
    TensorSpec spec;
    std::vector<char> bytes;
    Values inputs;
    // Its outputs hold the names of an entry of any kind.
    OnnxNode node;
  };

  Entry& NewEntry(Entry::Kind kind) {
    Entry& entry = entries_.emplace_back();
    entry.kind = kind;
    entry.node.outputs.resize(1);
    return entry;
  }
  Value Last(DType dtype) const { return {entries_.size() - 1, dtype}; }
  std::string& NameOf(Value value) {
    return entries_[value.id].node.outputs[value.output];
  }

  void Write(Entry& entry, GraphBuilder& builder) {
    OnnxNode& node = entry.node;
    if (entry.kind == Entry::kOperand) {
      node.outputs[0] = builder.InputName(*entry.operand);
    } else if (entry.kind == Entry::kConstant) {
      node.outputs[0] = builder.TemporaryName("constant");
      builder.AddConstant(node.outputs[0], {entry.bytes.data(), entry.spec});
    } else if (entry.kind == Entry::kNode) {
      for (const Value& input : entry.inputs)
        node.inputs.push_back(NameOf(input));
      for (std::string& name : node.outputs) {
        if (name.empty()) name = builder.TemporaryName(node.op_type);
      }
      builder.AddNode(node);
    }
  }

  const Node& node_;
  const int opset_;
  const absl::Span<const TensorType> outputs_;
  const absl::Span<const DType> declared_;
  absl::Status status_;
  OpsetRequirement requirement_ = {kOldestOpset, "ONNX's runtimes"};
  std::vector<Entry> entries_;
  std::vector<std::pair<size_t, SymbolicShape>> expected_;
};

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_EXPORT_DRAFT_H_
