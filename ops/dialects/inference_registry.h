// The built-in dialects, for inference and export. Needs no kernel.
#ifndef AXIAL_OPS_DIALECTS_INFERENCE_REGISTRY_H_
#define AXIAL_OPS_DIALECTS_INFERENCE_REGISTRY_H_

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/substitute.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/infer.h"
#include "axial/ops/dialects/mindspore.h"
#include "axial/ops/dialects/onnx.h"
#include "axial/ops/dialects/paddle.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/dialects/registry.h"
#include "axial/ops/dialects/tflite.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/mapper.h"

namespace axial {
namespace internal::dialects {

inline constexpr const Dialect* kDialects[] = {
    &onnx::kDialect, &tflite::kDialect, &paddle::kDialect,
    &mindspore::kDialect};

// One op of one dialect.
struct BuiltinOp {
  // Translates `node` and infers its outputs.
  absl::Status Read(const Node& node, CanonicalOp& op) const {
    NodeReader reader(node, name);
    // The other slots are still read, to list them in the error.
    const Operand missing{TensorType()};
    const Operand* const input = reader.Data(dialect->data);
    op.node = &node;
    op.input = input != nullptr ? input : &missing;
    op.dtype = op.input->type.dtype;
    op.family = entry->family;
    op.scan = entry->scan;
    op.reduce = entry->reduce;
    op.arg = entry->arg;
    dialect->read(reader, op);
    entry->read(reader, op);
    op.input = input;
    const absl::Status status = reader.Finish(dialect->bookkeeping);
    return status.ok() ? NodeError(node, InferOutputs(op)) : status;
  }

  absl::StatusOr<std::vector<TensorType>> Infer(const Node& node) const {
    CanonicalOp op;
    if (absl::Status status = Read(node, op); !status.ok()) return status;
    if (op.defers_shape) op.outputs[0].shape.reset();
    return std::move(op.outputs);
  }

  // Writes to `builder` unless it is null.
  absl::StatusOr<OpsetRequirement> Export(const Node& node, int opset,
                                          std::optional<DType> declared,
                                          GraphBuilder* builder) const {
    CanonicalOp op;
    if (absl::Status status = Read(node, op); !status.ok()) return status;
    if (opset > kNewestOpset) {
      return NodeError(
          node, absl::Substitute("opset is $0, but must be at most $1", opset,
                                 kNewestOpset));
    }
    Draft draft(node, opset);
    const Draft::Value result = Mapper(op, draft).Map(declared);
    if (!draft.status().ok()) return draft.status();
    if (builder != nullptr) draft.Commit(result, *builder);
    return draft.requirement();
  }

  const Dialect* dialect;
  const OpEntry* entry;
  absl::string_view name;
};

using Planner =
    absl::StatusOr<std::unique_ptr<const NodePlan>> (*)(const CanonicalOp&);

inline OpDefinition Define(BuiltinOp builtin, Planner planner) {
  OpDefinition definition;
  definition.infer = [builtin](const Node& node) {
    return builtin.Infer(node);
  };
  definition.min_opset = [builtin](const Node& node,
                                   std::optional<DType> declared) {
    return builtin.Export(node, kOldestOpset, declared, nullptr);
  };
  definition.to_onnx = [builtin](const Node& node, GraphBuilder& builder) {
    return builtin
        .Export(node, builder.opset(), builder.OutputDType(0), &builder)
        .status();
  };
  if (planner == nullptr) return definition;
  definition.plan = [builtin, planner](const Node& node) {
    CanonicalOp op;
    const absl::Status status = builtin.Read(node, op);
    return status.ok() ? planner(op) : status;
  };
  return definition;
}

inline Registry BuiltinRegistry(Planner planner) {
  Registry registry;
  for (const Dialect* dialect : kDialects) {
    for (const OpEntry& entry : dialect->ops) {
      for (Names rest = entry.names; !rest.empty(); rest = OtherNames(rest)) {
        registry
            .Register(dialect->name, std::string(FirstName(rest)),
                      Define({dialect, &entry, FirstName(rest)}, planner))
            .IgnoreError();  // The names are distinct.
      }
    }
  }
  return registry;
}

}  // namespace internal::dialects

// Returns the ops of the dialects "onnx", "tflite", "paddle" and "mindspore".
// They infer and export, but do not plan. Build it once, in one file: that
// file compiles the dialects, and the others need only "registry.h".
inline Registry InferenceRegistry() {
  return internal::dialects::BuiltinRegistry(nullptr);
}

}  // namespace axial

#endif  // AXIAL_OPS_DIALECTS_INFERENCE_REGISTRY_H_
