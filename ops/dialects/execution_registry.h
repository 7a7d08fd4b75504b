// The built-in dialects with their kernels. This links every op family.
#ifndef AXIAL_OPS_DIALECTS_EXECUTION_REGISTRY_H_
#define AXIAL_OPS_DIALECTS_EXECUTION_REGISTRY_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/substitute.h"
#include "axial/ops/argmax.h"
#include "axial/ops/cast.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/finish.h"
#include "axial/ops/dialects/inference_registry.h"
#include "axial/ops/dialects/registry.h"
#include "axial/ops/plan.h"
#include "axial/ops/reduce.h"
#include "axial/ops/reshape_copy.h"
#include "axial/ops/scan.h"
#include "axial/ops/transpose.h"

namespace axial {
namespace internal::dialects {

// Most nodes are one kernel. The others cast their input into scratch first,
// or finish a result in scratch and cast it to the output.
class BuiltinPlan final : public NodePlan {
 public:
  static absl::StatusOr<std::unique_ptr<const NodePlan>> Make(
      const CanonicalOp& op) {
    auto plan = std::make_unique<BuiltinPlan>();
    const Status status = plan->Configure(op);
    if (!status.ok()) return NodeError(*op.node, status);
    return std::unique_ptr<const NodePlan>(std::move(plan));
  }

  const std::vector<TensorType>& outputs() const override { return outputs_; }

  size_t scratch_size(int workers) const override {
    size_t most = 0;
    for (const std::optional<Plan>* plan : {&before_, &kernel_, &after_}) {
      if (*plan) most = std::max(most, (*plan)->scratch_size(workers));
    }
    return reserved_ + most;
  }

  absl::Status Run(absl::Span<const void* const> inputs,
                   absl::Span<void* const> outputs,
                   const Context& context) const override {
    if (inputs.empty() || outputs.size() != outputs_.size()) {
      return NodeError(
          name_,
          absl::Substitute("Run has $0 inputs and $1 outputs, but must "
                           "have at least 1 and exactly $2",
                           inputs.size(), outputs.size(), outputs_.size()));
    }
    // A runtime often gives a shape op one buffer for both sides.
    if (is_dense_view_ && inputs[0] != nullptr && inputs[0] == outputs[0]) {
      return {};
    }
    const size_t size =
        scratch_size(context.parallel ? context.parallel->workers() : 1);
    std::unique_ptr<void, decltype(&std::free)> owned(nullptr, std::free);
    Context lent = context;
    if (size > 0 && context.scratch == nullptr) {
      owned.reset(std::aligned_alloc(kAlignment, Aligned(size)));
      if (!owned) {
        return NodeError(name_,
                         absl::Substitute("cannot allocate $0 bytes", size),
                         absl::StatusCode::kResourceExhausted);
      }
      lent.scratch = owned.get();
      lent.scratch_size = size;
    }
    const bool aligned =
        reinterpret_cast<uintptr_t>(lent.scratch) % kAlignment == 0;
    if (size > 0 && (lent.scratch_size < size || !aligned)) {
      return NodeError(
          name_, absl::Substitute("scratch has $0 bytes$1, but must have $2, "
                                  "aligned to $3",
                                  lent.scratch_size,
                                  aligned ? "" : " and is misaligned", size,
                                  kAlignment));
    }
    return NodeError(name_,
                     Execute(inputs[0], outputs[0],
                             outputs.size() > 1 ? outputs[1] : nullptr, lent));
  }

 private:
  static constexpr size_t kAlignment = Plan::scratch_alignment();

  static size_t Aligned(size_t bytes) {
    return (bytes + kAlignment - 1) / kAlignment * kAlignment;
  }

  static Status Take(const Result<Plan>& plan, std::optional<Plan>& into) {
    if (plan.ok()) into = *plan;
    return plan.status();
  }

  // Returns the offset in scratch of a dense tensor that a plan has checked.
  size_t Reserve(const TensorSpec& spec) {
    const size_t bytes = ElementCount(spec.shape()) * SizeOf(spec.dtype());
    return std::exchange(reserved_, reserved_ + Aligned(bytes));
  }

  Status Configure(const CanonicalOp& op) {
    const TensorType& type = op.input->type;
    const std::optional<Shape> shape = type.concrete_shape();
    if (!shape) return Unknown("the input's shape");
    if (op.family == Family::kReshape ? !op.list.values() : !op.axes) {
      return Unknown(std::string(op.list.name));
    }
    name_ = {op.node->dialect, op.node->op};
    outputs_ = op.outputs;
    TensorSpec input = op.input->strides
                           ? TensorSpec(type.dtype, *shape, *op.input->strides)
                           : TensorSpec(type.dtype, *shape);
    Shape extents = *outputs_[0].concrete_shape();
    if (op.family == Family::kScan && op.axes->empty()) {
      extents = {ElementCount(*shape)};
    } else if (op.scalar_as_vector && shape->size() * op.keep_dims == 0 &&
               (op.axes->empty() || op.axes->size() == shape->size())) {
      extents = {};
    }
    const TensorSpec output(outputs_[0].dtype, extents);
    count_ = ElementCount(extents);

    const bool in_float64 = op.logs_in_float64() || op.top_k > 1;
    const bool kernel_casts =
        op.family == Family::kCast || op.dtype == type.dtype ||
        (IsSameOrWider(type.dtype, op.dtype) && !IsLogical(op.reduce));
    if (in_float64 || !kernel_casts) {
      const TensorSpec cast(in_float64 ? DType::kFloat64 : op.dtype, *shape);
      AXIAL_RETURN_IF_ERROR(Take(PlanCast(input, cast), before_));
      Reserve(cast);
      input = cast;
    }
    TensorSpec result = output;
    if (in_float64 || op.rescales()) {
      result = {in_float64 ? DType::kFloat64 : DType::kInt64, extents};
      AXIAL_RETURN_IF_ERROR(Take(PlanCast(result, output), after_));
      result_offset_ = Reserve(result);
    }
    if (op.rescales() && count_ > 0) {
      rescaling_.emplace(op, ElementCount(*shape) / count_);
    }
    coefficient_ = op.coefficient;
    if (op.top_k > 1) return ConfigureTopK(op, *shape);
    AXIAL_RETURN_IF_ERROR(Take(PlanKernel(op, input, result), kernel_));
    if (!op.starts_at_lowest || !op.exclusive || count_ == 0) return {};
    return ConfigureStart(op, output);
  }

  static Status Unknown(const std::string& what) {
    return Status(StatusCode::kFailedPrecondition,
                  Concat(": ", what, " is not known, but must be to run"));
  }

  Result<Plan> PlanKernel(const CanonicalOp& op, const TensorSpec& input,
                          const TensorSpec& output) {
    const Axis axis =
        op.axes && !op.axes->empty() ? Axis(op.axes->front()) : kFlatten;
    const auto keep = static_cast<KeepDims>(op.keep_dims);
    const auto ties = static_cast<Ties>(op.last);
    switch (op.family) {
      case Family::kScan: {
        const TensorSpec indices(outputs_.back().dtype, output.shape());
        return PlanScan(op.scan, input, axis, output,
                        op.index_dtype ? &indices : nullptr,
                        {op.exclusive, op.reverse, ties});
      }
      case Family::kReduce:
        return PlanReduce(op.rescales() ? ReduceKind::kSum : op.reduce, input,
                          *op.axes, output, keep);
      case Family::kArg:
        return PlanArg(op.arg, input, axis, output, {keep, ties});
      case Family::kTranspose:
        return PlanTranspose(input, *op.axes, output,
                             static_cast<Conjugate>(op.conjugate));
      case Family::kCast:
        return PlanCast(input, output);
      default:
        is_dense_view_ = input.strides() ==
                         TensorSpec(input.dtype(), input.shape()).strides();
        return PlanReshapeCopy(input, output);
    }
  }

  Status ConfigureTopK(const CanonicalOp& op, const Shape& shape) {
    if (IsInteger(op.dtype) && SizeOf(op.dtype) == 8) {
      return Invalid("", "input dtype is ", op.dtype,
                     ", but must not be a 64-bit integer if top_k is above 1");
    }
    TopK& top = top_k_.emplace();
    const int64_t along = op.axes->front();
    for (int axis = 0; axis < shape.rank(); ++axis) {
      (axis < along   ? top.outer
       : axis > along ? top.inner
                      : top.length) *= shape[axis];
    }
    if (op.index_dtype == DType::kInt32 && top.length - 1 > INT32_MAX) {
      return Invalid("", "index dtype is int32, but must be int64 for an axis ",
                     "of extent ", top.length);
    }
    top.k = op.top_k;
    top.largest = op.arg == ArgKind::kMax;
    top.indices = op.index_dtype.has_value();
    if (count_ > 0) order_offset_ = Reserve({DType::kInt64, {top.length}});
    return {};
  }

  // Plans to overwrite the first element of each line of a scan.
  Status ConfigureStart(const CanonicalOp& op, const TensorSpec& output) {
    const int axis = op.axes->empty() ? 0 : static_cast<int>(op.axes->front());
    Shape first = output.shape();
    const int64_t length = std::exchange(first[axis], 1);
    const DType dtype = output.dtype();
    start_bits_ = LowestFiniteBits(dtype);
    if (op.reverse) {
      start_offset_ = (length - 1) * output.strides()[axis] * SizeOf(dtype);
    }
    return Take(PlanReshapeCopy({dtype, first, Ints(first.size(), 0)},
                                {dtype, first, output.strides()}),
                after_);
  }

  Status Execute(const void* input, void* output, void* indices,
                 Context context) const {
    char* const scratch = static_cast<char*>(context.scratch);
    if (reserved_ > 0) {
      context.scratch = scratch + reserved_;
      context.scratch_size -= reserved_;
    }
    if (before_) {
      AXIAL_RETURN_IF_ERROR(before_->Run(input, scratch, context));
      input = scratch;
    }
    void* const result = result_offset_ ? scratch + *result_offset_ : output;
    if (kernel_) {
      AXIAL_RETURN_IF_ERROR(
          kernel_->RunWithIndices(input, result, indices, context));
    } else if (count_ > 0) {
      top_k_->Apply(static_cast<const double*>(input),
                    reinterpret_cast<int64_t*>(scratch + order_offset_),
                    static_cast<double*>(result));
    }
    if (rescaling_) rescaling_->Apply(static_cast<int64_t*>(result), count_);
    for (int64_t i = 0; coefficient_ != 1 && i < count_; ++i) {
      static_cast<float*>(result)[i] *= coefficient_;
    }
    if (!after_) return {};
    if (result_offset_) return after_->Run(result, output, context);
    return after_->Run(&start_bits_, static_cast<char*>(output) + start_offset_,
                       context);
  }

  Node name_;  // Only the dialect and the op, for errors.
  std::vector<TensorType> outputs_;
  int64_t count_ = 0;  // Of the first output's elements.
  bool is_dense_view_ = false;

  std::optional<Plan> before_;
  std::optional<Plan> kernel_;
  std::optional<TopK> top_k_;  // In the place of a kernel.
  std::optional<Rescaling> rescaling_;
  float coefficient_ = 1;
  std::optional<Plan> after_;
  uint64_t start_bits_ = 0;  // The kernels' targets are little-endian.
  int64_t start_offset_ = 0;

  // Scratch holds the cast input, then these, then what the kernels need.
  std::optional<size_t> result_offset_;
  size_t order_offset_ = 0;
  size_t reserved_ = 0;
};

}  // namespace internal::dialects

// Returns InferenceRegistry()'s ops, which here also plan and run.
inline Registry ExecutionRegistry() {
  return internal::dialects::BuiltinRegistry(
      internal::dialects::BuiltinPlan::Make);
}

}  // namespace axial

#endif  // AXIAL_OPS_DIALECTS_EXECUTION_REGISTRY_H_
