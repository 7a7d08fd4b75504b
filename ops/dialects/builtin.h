// Turns a list of families into a registry's definitions.
#ifndef AXIAL_OPS_DIALECTS_BUILTIN_H_
#define AXIAL_OPS_DIALECTS_BUILTIN_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/strings/substitute.h"
#include "absl/types/span.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/first_release.h"
#include "axial/ops/dialects/names.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/dialects/registry.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/graph_builder.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

// A valid node, translated and inferred. It borrows from the Node.
struct ReadNode {
  const Node* node;
  CanonicalOp op;
  // In the op's order, with null for a skipped slot.
  std::vector<const Operand*> inputs;
  // Every output of the op, of which the caller takes the first `wanted`.
  OutputTypes outputs = {};
  size_t wanted = 0;
  bool defers_shapes = false;
};

using Planner =
    absl::StatusOr<std::unique_ptr<const NodePlan>> (*)(const ReadNode&);

// One op of one dialect, under one of its names.
class BuiltinOp {
 public:
  BuiltinOp(const OpEntry& entry, absl::string_view name)
      : entry_(&entry), name_(name) {}

  // `planner` is null if there are no kernels.
  void AddTo(Registry& registry, Planner planner) const {
    OpDefinition definition;
    definition.infer = [*this](const Node& node) { return Infer(node); };
    definition.min_opset = [*this](const Node& node,
                                   std::optional<DType> declared) {
      return Export(node, kOldestOpset, declared, nullptr);
    };
    definition.to_onnx = [*this](const Node& node, GraphBuilder& builder) {
      return Export(node, builder.opset(), builder.OutputDType(0), &builder)
          .status();
    };
    if (planner != nullptr) {
      definition.plan = [*this, planner](const Node& node) {
        const absl::StatusOr<ReadNode> read = Read(node);
        return read.ok() ? planner(*read) : read.status();
      };
    }
    const char* const dialect = entry_->dialect->name;
    registry.dialects_[dialect][std::string(name_)] = {
        std::move(definition), !IsInFirstRelease(dialect, name_)};
  }

 private:
  absl::StatusOr<ReadNode> Read(const Node& node) const {
    const Dialect& dialect = *entry_->dialect;
    NodeReader reader(node, name_);
    if (dialect.read != nullptr) dialect.read(reader);
    ReadNode read = {&node, entry_->read(reader), reader.operands()};
    read.defers_shapes = reader.defers_shapes();
    absl::Status status = reader.Finish(dialect.bookkeeping);
    if (status.ok()) status = NodeError(node, InferOutputs(read));
    if (!status.ok()) return status;
    return read;
  }

  static Status InferOutputs(ReadNode& read) {
    AXIAL_RETURN_IF_ERROR(read.op.Infer(read.outputs));
    for (const TensorType& type : read.outputs) {
      if (!type.shape) continue;
      AXIAL_RETURN_IF_ERROR(CheckShape("", "output", *type.shape));
    }
    const auto all = static_cast<int64_t>(read.outputs.size());
    const int64_t wanted = read.node->outputs.value_or(all);
    if (wanted < 1 || wanted > all) {
      return Invalid("", "outputs is ", wanted, ", but must be in [1, ", all,
                     "]");
    }
    read.wanted = wanted;
    return {};
  }

  absl::StatusOr<OutputTypes> Infer(const Node& node) const {
    absl::StatusOr<ReadNode> read = Read(node);
    if (!read.ok()) return read.status();
    read->outputs.resize(read->wanted);
    for (TensorType& type : read->outputs) {
      if (read->defers_shapes) type.shape.reset();
    }
    return std::move(read->outputs);
  }

  // `declared` is for the first output. Writes to `builder` unless it is null.
  absl::StatusOr<OpsetRequirement> Export(const Node& node, int opset,
                                          std::optional<DType> declared,
                                          GraphBuilder* builder) const {
    const absl::StatusOr<ReadNode> read = Read(node);
    if (!read.ok()) return read.status();
    if (opset > kNewestOpset) {
      return NodeError(
          node, absl::Substitute("opset is $0, but must be at most $1", opset,
                                 kNewestOpset));
    }
    std::vector<DType> dtypes = {declared.value_or(read->outputs[0].dtype)};
    for (size_t i = 1; i < read->wanted; ++i) {
      const std::optional<DType> given =
          builder ? builder->OutputDType(static_cast<int>(i)) : std::nullopt;
      dtypes.push_back(given.value_or(read->outputs[i].dtype));
    }
    Draft draft(node, opset, read->outputs, dtypes);
    Draft::Values results = read->op.Export(draft);
    if (!draft.status().ok()) return draft.status();
    results.resize(dtypes.size());
    for (size_t i = 0; i < results.size(); ++i) {
      results[i] = AddCast(draft, results[i], dtypes[i]);
    }
    if (!draft.status().ok()) return draft.status();
    const OpsetRequirement& least = draft.requirement();
    if (builder == nullptr) return least;
    // MinOpset is not told of the dtypes that the later outputs declare.
    if (opset < least.opset) {
      return NodeError(
          node, absl::Substitute("opset is $0, but must be at least $1 for $2",
                                 opset, least.opset, least.reason));
    }
    draft.Commit(std::move(results), *builder);
    return least;
  }

  const OpEntry* entry_;
  absl::string_view name_;
};

inline void AddOps(absl::Span<const absl::Span<const OpEntry>> tables,
                   Planner planner, Registry& registry) {
  for (const absl::Span<const OpEntry> table : tables) {
    for (const OpEntry& entry : table) {
      for (Names rest = entry.names; !rest.empty(); rest = OtherNames(rest)) {
        BuiltinOp(entry, FirstName(rest)).AddTo(registry, planner);
      }
    }
  }
}

template <typename... Families>
Registry BuiltinRegistry(const std::tuple<Families...>& families,
                         Planner planner) {
  Registry registry;
  std::apply(
      [&](const auto&... family) {
        (AddOps(family.tables, planner, registry), ...);
      },
      families);
  return registry;
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_BUILTIN_H_
