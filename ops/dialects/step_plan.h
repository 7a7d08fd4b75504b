// The plan of a built-in op: a list of steps, which Run takes in order.
#ifndef AXIAL_OPS_DIALECTS_STEP_PLAN_H_
#define AXIAL_OPS_DIALECTS_STEP_PLAN_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "axial/ops/address_space.h"
#include "axial/ops/context.h"
#include "axial/ops/dialects/byte_range.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/registry.h"
#include "axial/ops/plan.h"
#include "axial/ops/shape/tensor_type.h"
#include "axial/ops/status.h"
#include "axial/runtime/platform/aligned_memory.h"

namespace axial::internal::dialects {

using InputSpan = absl::Span<const void* const>;
using OutputSpan = absl::Span<void* const>;

// Work that no kernel does. It gets the addresses of its step's tensors.
using HostStep = std::function<void(InputSpan, OutputSpan)>;

// Where a step's tensor starts, once Run has its addresses.
struct Place {
  enum Home : uint8_t { kNowhere, kInput, kOutput, kScratch, kConstant };

  Home home = kNowhere;
  size_t index = 0;    // Which input, output or constant.
  int64_t offset = 0;  // In bytes.
};

// Steps builds one. A kernel checks only its own tensors, so Run first checks
// what spans several steps, and a bad address is refused before any write.
class StepPlan final : public NodePlan {
 public:
  const std::vector<TensorType>& outputs() const override { return types_; }

  size_t scratch_size(int workers) const override {
    size_t most = 0;
    for (const Step& step : steps_) {
      if (step.kernel)
        most = std::max(most, step.kernel->scratch_size(workers));
    }
    return SaturatedSize(uint64_t{reserved_} + most);
  }

  absl::Status Run(InputSpan inputs, OutputSpan outputs,
                   const Context& context) const override {
    return NodeError(name_, CheckAndRun(inputs, outputs, context));
  }

  // The operand of `node`, the planned one, whose address is each of Run's
  // inputs. Null where no step reads it.
  std::vector<const Operand*> InputsIn(const Node& node) const {
    std::vector<const Operand*> operands;
    operands.reserve(inputs_.size());
    for (const Port& port : inputs_) {
      operands.push_back(port.used ? &node.inputs[port.slot].operands[port.item]
                                   : nullptr);
    }
    return operands;
  }

 private:
  friend class Steps;

  static constexpr size_t kAlignment = Plan::scratch_alignment();
  // A step with more inputs or outputs lists their addresses in scratch.
  static constexpr size_t kAddressesOnStack = 16;

  struct Step {
    std::optional<Plan> kernel;
    HostStep host;
    std::vector<Place> inputs;
    std::vector<Place> outputs;
    size_t table = 0;  // The offset of that list.
  };

  // One of Run's inputs or outputs.
  struct Port {
    bool used = false;
    ByteRange bytes;
    uintptr_t alignment = 1;
    // The last step to read an input, or the first to write an output.
    std::optional<size_t> step;
    // An input's place in the node.
    size_t slot = 0;
    size_t item = 0;
  };

  struct alignas(16) Constant {
    char bytes[16];
  };

  static size_t Aligned(size_t bytes) {
    return (bytes + kAlignment - 1) / kAlignment * kAlignment;
  }

  Status CheckAndRun(InputSpan inputs, OutputSpan outputs,
                     Context context) const {
    if (inputs.size() < inputs_.size() || outputs.size() != outputs_.size()) {
      return Invalid("", "Run has ", inputs.size(), " inputs and ",
                     outputs.size(), " outputs, but must have at least ",
                     inputs_.size(), " and exactly ", outputs_.size());
    }
    // A runtime often gives a shape op one buffer for both sides.
    if (is_view_ && inputs[0] != nullptr && inputs[0] == outputs[0]) return {};
    const size_t size =
        scratch_size(context.parallel ? context.parallel->workers() : 1);
    std::unique_ptr<void, decltype(&FreeAligned)> owned(nullptr, FreeAligned);
    if (size > 0 && context.scratch == nullptr) {
      owned.reset(AllocateAligned(kAlignment, size));
      if (!owned) {
        return Status(StatusCode::kResourceExhausted,
                      Concat(": cannot allocate ", size, " bytes"));
      }
      context.scratch = owned.get();
      context.scratch_size = size;
    }
    const bool aligned =
        reinterpret_cast<uintptr_t>(context.scratch) % kAlignment == 0;
    if (size > 0 && (context.scratch_size < size || !aligned)) {
      return Invalid("", "scratch has ", context.scratch_size, " bytes",
                     aligned ? "" : " and is misaligned", ", but must have ",
                     size, ", aligned to ", kAlignment);
    }
    AXIAL_RETURN_IF_ERROR(CheckAddresses(inputs, outputs, context.scratch,
                                         {0, static_cast<int64_t>(size)}));
    for (const Step& step : steps_) {
      AXIAL_RETURN_IF_ERROR(RunStep(step, inputs, outputs, context));
    }
    return {};
  }

  Status CheckAddresses(InputSpan inputs, OutputSpan outputs,
                        const void* scratch, const ByteRange& lent) const {
    const auto check = [&](std::string_view side, size_t i, const Port& port,
                           const void* data) -> Status {
      if (port.bytes.empty()) return {};
      if (data == nullptr) {
        return Invalid("", side, " ", i, " is null, but must be the address ",
                       "of its elements");
      }
      if (reinterpret_cast<uintptr_t>(data) % port.alignment != 0) {
        return Invalid("", side, " ", i, " is misaligned, but must be at a ",
                       "multiple of ", port.alignment);
      }
      if (!Intersect(data, port.bytes, scratch, lent)) return {};
      return Invalid("", "scratch overlaps ", side, " ", i,
                     ", but their byte ranges must be apart");
    };
    const auto overlap = [](size_t output, std::string_view side, size_t i) {
      return Invalid("", "output ", output, " overlaps ", side, " ", i,
                     ", but their byte ranges must be apart");
    };
    for (size_t i = 0; i < inputs_.size(); ++i) {
      AXIAL_RETURN_IF_ERROR(check("input", i, inputs_[i], inputs[i]));
    }
    for (size_t o = 0; o < outputs_.size(); ++o) {
      const Port& port = outputs_[o];
      AXIAL_RETURN_IF_ERROR(check("output", o, port, outputs[o]));
      for (size_t i = 0; i < o; ++i) {
        if (Intersect(outputs[o], port.bytes, outputs[i], outputs_[i].bytes)) {
          return overlap(o, "output", i);
        }
      }
      for (size_t i = 0; port.step && i < inputs_.size(); ++i) {
        // The first kernel knows whether it may run in place.
        const bool is_free =
            inputs_[i].step < port.step ||
            (inputs_[i].step == size_t{0} && steps_.front().kernel);
        if (!is_free &&
            Intersect(outputs[o], port.bytes, inputs[i], inputs_[i].bytes)) {
          return overlap(o, "input", i);
        }
      }
    }
    return {};
  }

  Status RunStep(const Step& step, InputSpan inputs, OutputSpan outputs,
                 Context context) const {
    char* const scratch = static_cast<char*>(context.scratch);
    const auto writable = [&](const Place& place) -> void* {
      if (place.home == Place::kNowhere) return nullptr;
      char* const base = place.home == Place::kOutput
                             ? static_cast<char*>(outputs[place.index])
                             : scratch;
      return base != nullptr ? base + place.offset : nullptr;
    };
    const auto readable = [&](const Place& place) -> const void* {
      if (place.home == Place::kConstant) return constants_[place.index].bytes;
      if (place.home != Place::kInput) return writable(place);
      const auto* const base = static_cast<const char*>(inputs[place.index]);
      return base != nullptr ? base + place.offset : nullptr;
    };
    const void* few_from[kAddressesOnStack] = {};
    void* few_to[kAddressesOnStack] = {};
    const void** from = few_from;
    void** to = few_to;
    if (std::max(step.inputs.size(), step.outputs.size()) > kAddressesOnStack) {
      from = reinterpret_cast<const void**>(scratch + step.table);
      to = reinterpret_cast<void**>(scratch + step.table) + step.inputs.size();
    }
    std::transform(step.inputs.begin(), step.inputs.end(), from, readable);
    std::transform(step.outputs.begin(), step.outputs.end(), to, writable);
    const InputSpan sources(from, step.inputs.size());
    const OutputSpan targets(to, step.outputs.size());
    if (!step.kernel) {
      step.host(sources, targets);
      return {};
    }
    if (reserved_ > 0) {
      context.scratch = scratch + reserved_;
      context.scratch_size -= reserved_;
    }
    return step.kernel->RunWith(sources, targets, context);
  }

  Node name_;  // Only the dialect and the op, for errors.
  std::vector<TensorType> types_;
  std::vector<Port> inputs_;
  std::vector<Port> outputs_;
  std::vector<Step> steps_;
  std::vector<Constant> constants_;
  // Kernels point into these.
  std::vector<std::vector<int64_t>> storage_;
  // Scratch holds this many bytes of temporaries, then what the kernels need.
  size_t reserved_ = 0;
  bool is_view_ = false;
};

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_STEP_PLAN_H_
