// Finds an op by dialect and name, to infer, export or plan it.
#ifndef AXIAL_OPS_DIALECTS_REGISTRY_H_
#define AXIAL_OPS_DIALECTS_REGISTRY_H_

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/types/span.h"
#include "axial/ops/context.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/export/graph_builder.h"
#include "axial/ops/shape/tensor_type.h"

namespace axial {

namespace internal::dialects {
class BuiltinOp;
}  // namespace internal::dialects

// A node configured for its shapes and axes. It is immutable, and holds no
// pointer into the Node.
class NodePlan {
 public:
  virtual ~NodePlan() = default;

  // Their shapes are concrete.
  virtual const std::vector<TensorType>& outputs() const = 0;
  // The bytes, aligned to 64, that Run needs on `workers` threads.
  virtual size_t scratch_size(int workers) const = 0;
  // `inputs` are in the op's order, with an entry for each tensor of a list and
  // one for a skipped slot. A built-in op read its axes when it was planned, so
  // their entries may be null, or left off the end. `outputs` are dense. It
  // allocates only if it needs scratch and `context` has none.
  virtual absl::Status Run(absl::Span<const void* const> inputs,
                           absl::Span<void* const> outputs,
                           const Context& context = {}) const = 0;
};

// What an op can do. Any but `infer` may be empty.
struct OpDefinition {
  std::function<absl::StatusOr<std::vector<TensorType>>(const Node&)> infer;
  std::function<absl::StatusOr<OpsetRequirement>(const Node&,
                                                 std::optional<DType> declared)>
      min_opset = {};
  // Called only for an opset that meets `min_opset`.
  std::function<absl::Status(const Node&, GraphBuilder&)> to_onnx = {};
  std::function<absl::StatusOr<std::unique_ptr<const NodePlan>>(const Node&)>
      plan = {};
};

// A value: start from InferenceRegistry(), ExecutionRegistry() or nothing, and
// add your own ops. Its const methods may be called from many threads.
//
// An unknown dialect or op is NotFound, and what an op cannot do is
// Unimplemented.
class Registry {
 public:
  // AlreadyExists if the dialect has an op of that name, unless it is a
  // built-in op that the first release lacked. That one is replaced, so that a
  // program keeps its own op when axial gains one of the same name.
  absl::Status Register(const std::string& dialect, const std::string& op,
                        OpDefinition definition) {
    if (!definition.infer || !definition.min_opset != !definition.to_onnx) {
      return absl::InvalidArgumentError(
          absl::StrCat(dialect, " ", op,
                       ": a definition must have infer, and both or neither "
                       "of min_opset and to_onnx"));
    }
    Entry& entry = dialects_[dialect][op];
    if (entry.gives_way) {
      entry = {std::move(definition), false};
      return {};
    }
    return absl::AlreadyExistsError(
        absl::StrCat(dialect, " ", op, ": is already registered"));
  }

  // Both lists are sorted.
  std::vector<std::string> Dialects() const { return Keys(dialects_); }
  std::vector<std::string> Ops(std::string_view dialect) const {
    const auto ops = dialects_.find(dialect);
    if (ops == dialects_.end()) return {};
    return Keys(ops->second);
  }

  // The definition lives as long as this registry.
  absl::StatusOr<const OpDefinition*> Find(const std::string& dialect,
                                           const std::string& op) const {
    const auto ops = dialects_.find(dialect);
    if (ops == dialects_.end()) {
      return absl::NotFoundError(absl::StrCat(op, ": dialect is '", dialect,
                                              "', but must be one of ",
                                              absl::StrJoin(Dialects(), ", ")));
    }
    const auto found = ops->second.find(op);
    if (found != ops->second.end()) return &found->second.definition;
    return absl::NotFoundError(absl::StrCat(dialect, ": op is '", op,
                                            "', but must be one of ",
                                            absl::StrJoin(Ops(dialect), ", ")));
  }

  // The types of the outputs, as far as they can be known.
  absl::StatusOr<std::vector<TensorType>> Infer(const Node& node) const {
    const auto op = Find(node.dialect, node.op);
    if (!op.ok()) return op.status();
    return (*op)->infer(node);
  }

  // `declared` is what GraphBuilder::OutputDType(0) will answer.
  absl::StatusOr<OpsetRequirement> MinOpset(
      const Node& node, std::optional<DType> declared = std::nullopt) const {
    const auto op = Find(node.dialect, node.op);
    if (!op.ok()) return op.status();
    if (!(*op)->min_opset) return Lacks(node, "has no ONNX mapper");
    return (*op)->min_opset(node, declared);
  }

  // InvalidArgument, naming the minimum, if the builder's opset is too low.
  absl::Status ToOnnx(const Node& node, GraphBuilder& builder) const {
    const auto least = MinOpset(node, builder.OutputDType(0));
    if (!least.ok()) return least.status();
    if (builder.opset() < least->opset) {
      return absl::InvalidArgumentError(absl::StrCat(
          node.dialect, " ", node.op, ": opset is ", builder.opset(),
          ", but must be at least ", least->opset, " for ", least->reason));
    }
    return (*Find(node.dialect, node.op))->to_onnx(node, builder);
  }

  // FailedPrecondition unless the shapes and the axes are known.
  absl::StatusOr<std::unique_ptr<const NodePlan>> Plan(const Node& node) const {
    const auto op = Find(node.dialect, node.op);
    if (!op.ok()) return op.status();
    if (!(*op)->plan) {
      return Lacks(node,
                   "has no kernel in this registry; the built-in ops have "
                   "theirs in ExecutionRegistry()");
    }
    return (*op)->plan(node);
  }

 private:
  friend class internal::dialects::BuiltinOp;

  struct Entry {
    OpDefinition definition;
    // Whether Register may fill it.
    bool gives_way = true;
  };

  template <typename T>
  using ByName = std::map<std::string, T, std::less<>>;

  template <typename T>
  static std::vector<std::string> Keys(const ByName<T>& map) {
    std::vector<std::string> keys;
    keys.reserve(map.size());
    for (const auto& entry : map) keys.push_back(entry.first);
    return keys;
  }

  static absl::Status Lacks(const Node& node, const char* what) {
    return absl::UnimplementedError(
        absl::StrCat(node.dialect, " ", node.op, ": ", what));
  }

  ByName<ByName<Entry>> dialects_;
};

}  // namespace axial

#endif  // AXIAL_OPS_DIALECTS_REGISTRY_H_
