// What a family plans with: it names tensors, and adds the steps between them.
#ifndef AXIAL_OPS_DIALECTS_STEPS_H_
#define AXIAL_OPS_DIALECTS_STEPS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "axial/ops/address_space.h"
#include "axial/ops/dialects/byte_range.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/registry.h"
#include "axial/ops/dialects/step_plan.h"
#include "axial/ops/plan.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/tensor_type.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial::internal::dialects {

// A tensor that has no address yet. It serves as the spec for a Plan function.
// The default one stands for an optional tensor that a kernel is not given.
struct StepTensor : TensorSpec {
  // Another layout of the same memory, which starts `bytes` further on.
  StepTensor As(const TensorSpec& spec, int64_t bytes = 0) const {
    return {spec, {place.home, place.index, place.offset + bytes}};
  }
  // Of a dense tensor.
  StepTensor Reshaped(const Shape& shape) const { return As({dtype(), shape}); }

  Place place;
};

// The first error sticks, and later calls give harmless values. Check ok()
// before computing with their shapes.
//
//   const StepTensor x = steps.Input(*op.input);
//   const StepTensor y = steps.Output(0);
//   steps.Add(PlanCast(x, y), {x}, {y});
class Steps {
 public:
  using Tensors = absl::Span<const StepTensor>;

  // `inputs` are the node's operands in Run's order, null for a skipped slot.
  // Run writes the first `wanted` of `outputs`.
  Steps(const Node& node, std::vector<const Operand*> inputs,
        std::vector<TensorType> outputs, size_t wanted)
      : node_(node), inputs_(std::move(inputs)), outputs_(std::move(outputs)) {
    plan_->name_ = {node.dialect, node.op};
    plan_->types_ = outputs_;
    plan_->types_.resize(wanted);
    plan_->outputs_.resize(wanted);
  }

  bool ok() const { return status_.ok(); }
  void Fail(const Status& status) {
    if (ok()) status_ = status;
  }

  // Fails unless `known`. `what` names an argument that planning needs.
  void Require(bool known, absl::string_view what) {
    if (known) return;
    Fail(Status(StatusCode::kFailedPrecondition,
                Concat(": ", std::string_view(what.data(), what.size()),
                       " is not known, but must be to run")));
  }

  // One of the node's inputs, whose address Run will take.
  StepTensor Input(const Operand& operand) {
    const std::optional<Shape> shape = operand.type.concrete_shape();
    Require(shape.has_value(), "the input's shape");
    if (!shape) return {};
    const size_t index =
        std::find(inputs_.begin(), inputs_.end(), &operand) - inputs_.begin();
    if (index == inputs_.size()) {
      return Harmless(
          Invalid("", "a tensor is an attribute, but must be an input to run"));
    }
    const TensorSpec spec =
        operand.strides
            ? TensorSpec(operand.type.dtype, *shape, *operand.strides)
            : TensorSpec(operand.type.dtype, *shape);
    if (plan_->inputs_.size() <= index) plan_->inputs_.resize(index + 1);
    StepPlan::Port& port = plan_->inputs_[index];
    for (size_t slot = 0; slot < node_.inputs.size(); ++slot) {
      const std::vector<Operand>& operands = node_.inputs[slot].operands;
      for (size_t item = 0; item < operands.size(); ++item) {
        if (&operands[item] != &operand) continue;
        port.slot = slot;
        port.item = item;
      }
    }
    return Open("input", {spec, {Place::kInput, index}}, port);
  }

  // Whether the caller takes that output. If not, a family may skip its work.
  bool Wants(size_t output) const { return output < plan_->outputs_.size(); }

  // Dense, with the inferred type. An unwanted one is a new temporary.
  StepTensor Output(size_t index) {
    const std::optional<Shape> shape = outputs_[index].concrete_shape();
    Require(shape.has_value(), "the output's shape");
    if (!shape) return {};
    const TensorSpec spec(outputs_[index].dtype, *shape);
    if (!Wants(index)) return Temporary(spec.dtype(), *shape);
    return Open("output", {spec, {Place::kOutput, index}},
                plan_->outputs_[index]);
  }

  // Dense, in scratch.
  StepTensor Temporary(DType dtype, const Shape& shape) {
    const TensorSpec spec(dtype, shape);
    const Result<ByteRange> bytes = RangeOf("a temporary", spec);
    if (!bytes.ok()) return Harmless(bytes.status());
    return {spec, {Place::kScratch, 0, Reserve(bytes->end)}};
  }

  // One element, broadcast to `shape`. `bits` are its low bytes, as the
  // kernels' targets are little-endian.
  StepTensor Constant(DType dtype, const Shape& shape, uint64_t bits) {
    std::memcpy(plan_->constants_.emplace_back().bytes, &bits, sizeof(bits));
    return {{dtype, shape, std::vector<int64_t>(shape.size(), 0)},
            {Place::kConstant, plan_->constants_.size() - 1}};
  }

  // Memory that lives as long as the plan, for a kernel's PlanStorage.
  void* Storage(size_t bytes) {
    return plan_->storage_.emplace_back(bytes / sizeof(int64_t) + 1).data();
  }

  // The tensors are in the order in which the kernel takes them.
  void Add(const Result<Plan>& kernel, Tensors inputs, Tensors outputs) {
    Fail(kernel.status());
    if (ok()) AddStep(inputs, outputs).kernel = *kernel;
  }
  void AddHost(HostStep host, Tensors inputs, Tensors outputs) {
    if (ok()) AddStep(inputs, outputs).host = std::move(host);
  }

  // Says that the first output has the very bytes of the first input, so there
  // is nothing to do if Run gets one address for both.
  void MarkAsView() { plan_->is_view_ = true; }

  absl::StatusOr<std::unique_ptr<const NodePlan>> Finish() && {
    if (!ok()) return NodeError(node_, status_);
    return std::unique_ptr<const NodePlan>(std::move(plan_));
  }

 private:
  StepTensor Harmless(const Status& error) {
    Fail(error);
    return {};
  }

  StepTensor Open(std::string_view name, const StepTensor& tensor,
                  StepPlan::Port& port) {
    const Result<ByteRange> bytes = RangeOf(name, tensor);
    if (!bytes.ok()) return Harmless(bytes.status());
    port.used = true;
    port.bytes = *bytes;
    if (ClassOf(tensor.dtype()) != TypeClass::kOpaque) {
      port.alignment = SizeOf(PartType(tensor.dtype()));
    }
    return tensor;
  }

  int64_t Reserve(size_t bytes) {
    if (uint64_t{plan_->reserved_} + bytes >= uint64_t{kMaxBytes}) {
      Fail(Invalid("", "scratch size overflows, but must be below 2^",
                   kSizeBits));
      return 0;
    }
    return static_cast<int64_t>(std::exchange(
        plan_->reserved_, plan_->reserved_ + StepPlan::Aligned(bytes)));
  }

  StepPlan::Step& AddStep(Tensors inputs, Tensors outputs) {
    const size_t number = plan_->steps_.size();
    StepPlan::Step& step = plan_->steps_.emplace_back();
    for (const StepTensor& tensor : inputs) {
      step.inputs.push_back(tensor.place);
      if (tensor.place.home != Place::kInput) continue;
      plan_->inputs_[tensor.place.index].step = number;
    }
    for (const StepTensor& tensor : outputs) {
      step.outputs.push_back(tensor.place);
      if (tensor.place.home != Place::kOutput) continue;
      std::optional<size_t>& first = plan_->outputs_[tensor.place.index].step;
      first = first.value_or(number);
    }
    if (std::max(inputs.size(), outputs.size()) > StepPlan::kAddressesOnStack) {
      step.table = Reserve((inputs.size() + outputs.size()) * sizeof(void*));
    }
    return step;
  }

  const Node& node_;
  const std::vector<const Operand*> inputs_;
  const std::vector<TensorType> outputs_;
  std::unique_ptr<StepPlan> plan_ = std::make_unique<StepPlan>();
  Status status_;
};

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_STEPS_H_
