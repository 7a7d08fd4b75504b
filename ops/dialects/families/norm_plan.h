// Plans the norms.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_NORM_PLAN_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_NORM_PLAN_H_

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "axial/ops/dialects/families/cast_plan.h"
#include "axial/ops/dialects/families/formulas.h"
#include "axial/ops/dialects/families/norm.h"
#include "axial/ops/dialects/families/requantize_plan.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/norm.h"
#include "axial/ops/reduce.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/normalize.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/tensor.h"
#include "axial/ops/variance.h"

namespace axial::internal::dialects {

// One kernel does the usual norm. The steps before it give what that lacks.
class NormPlanner {
 public:
  NormPlanner(const NormOp& op, Steps& steps) : op_(op), steps_(steps) {}

  void Plan() {
    x_ = steps_.Input(*op_.input);
    steps_.Require(has_channels() || op_.axes.resolved, op_.axes.list.name);
    steps_.Require(op_.groups.values().has_value(), op_.groups.name);
    const StepTensor y = steps_.Output(0);
    if (!steps_.ok()) return;
    if (has_channels()) {
      groups_ = op_.groups.empty() ? x_.shape()[op_.channel_axis()]
                                   : op_.groups.values()->front();
    }
    Operands operands = {Parameter(op_.scale), Parameter(op_.bias)};
    if (op_.residual != nullptr)
      operands.residual = steps_.Input(*op_.residual);
    if (!steps_.ok()) return;
    if (op_.residual_bias != nullptr) TakeResidual(operands);
    for (size_t i = 0; i < op_.extras.size() && steps_.Wants(i + 1); ++i)
      AddExtra(op_.extras[i], steps_.Output(i + 1), operands);
    if (op_.quantization) Centre();
    if (op_.epsilon_is_floor && op_.epsilon > 0) operands.scale = Shortfalls();
    AddKernel(operands, op_.quantization ? x_ : y);
    if (op_.quantization) AddRequantization(steps_, x_, *op_.quantization, y);
    if (!op_.activation) return;
    AddHostMap<float>(steps_, y, [range = *op_.activation](float value) {
      return std::clamp(value, range.first, range.second);
    });
  }

 private:
  using Optional = std::optional<StepTensor>;

  // The kernel's, besides its input and its output.
  struct Operands {
    Optional scale = {};
    Optional bias = {};
    Optional residual = {};
    Optional sum = {};
    Optional mean = {};
    Optional inverse = {};
  };

  bool has_channels() const { return op_.channels != NormOp::kNoChannels; }

  // The shape with an element for each line.
  Shape Lines() const {
    if (has_channels()) return {x_.shape()[0], groups_};
    return *InferReduceShape(x_.shape(), *op_.axes.resolved, KeepDims::kYes);
  }

  Optional Parameter(const Operand* operand) {
    if (operand == nullptr) return std::nullopt;
    StepTensor tensor = steps_.Input(*operand);
    if (!steps_.ok()) return std::nullopt;
    if (op_.fit == NormOp::kPerChannelOrOne && tensor.shape()[0] == 1)
      return tensor.As({tensor.dtype(), Shape{groups_}, Shape{0}});
    if (op_.fit != NormOp::kFlat) return tensor;
    Shape shape;
    for (int axis = op_.first_parameter_axis(); axis < x_.rank(); ++axis)
      shape.push_back(x_.shape()[axis]);
    if (tensor.shape() == shape) return tensor;
    if (tensor.strides() !=
        TensorSpec(tensor.dtype(), tensor.shape()).strides())
      tensor = CastInScratch(steps_, tensor, tensor.dtype());
    return tensor.Reshaped(shape);
  }

  // The kernel adds one tensor, so a first pass is run only for its sum.
  void TakeResidual(Operands& operands) {
    Operands first;
    first.residual = operands.residual;
    first.sum = steps_.Temporary(x_.dtype(), x_.shape());
    AddKernel(first, steps_.Temporary(x_.dtype(), x_.shape()));
    if (steps_.ok()) x_ = *first.sum;
    operands.residual = steps_.Input(*op_.residual_bias);
  }

  void AddExtra(NormOp::Extra extra, const StepTensor& output,
                Operands& operands) {
    if (!steps_.ok()) return;
    if (extra == NormOp::kSum) {
      if (operands.residual) operands.sum = output;
      if (!operands.residual) AddCast(steps_, x_, output);
      return;
    }
    const StepTensor lines = output.Reshaped(Lines());
    if (extra == NormOp::kMean) operands.mean = lines;
    if (extra == NormOp::kInverseDivisor) operands.inverse = lines;
    if (extra == NormOp::kVariance) AddVariance(lines);
    if (extra != NormOp::kDivisor) return;
    // std::hypot would not give the same bits everywhere.
    const auto with_epsilon = [epsilon = op_.epsilon](double norm) {
      if (epsilon == 0 || norm > 0x1p500) return norm;
      return std::sqrt(std::fma(norm, norm, epsilon));
    };
    AddCast(steps_, OfL2Norms(with_epsilon), lines);
  }

  void AddVariance(const StepTensor& lines) {
    const auto add = [&](const StepTensor& x, const Ints& axes, KeepDims keep) {
      steps_.Add(PlanVariance(x, axes, lines, {0, keep}), {x}, {lines});
    };
    if (!has_channels()) return add(x_, *op_.axes.resolved, KeepDims::kYes);
    if (groups_ == 0) return;
    // The groups get an axis, after the batch.
    const int channel = op_.channel_axis();
    const int64_t each = x_.shape()[channel] / groups_;
    const bool followed = groups_ > 1 && ElementCount(x_.shape()) > 0;
    Shape shape = {x_.shape()[0], groups_};
    Shape strides = {x_.strides()[0],
                     followed ? each * x_.strides()[channel] : 0};
    Ints axes;
    for (int axis = 1; axis < x_.rank(); ++axis) {
      shape.push_back(axis == channel ? each : x_.shape()[axis]);
      strides.push_back(x_.strides()[axis]);
      axes.push_back(axis + 1);
    }
    add(x_.As({x_.dtype(), shape, strides}), axes, KeepDims::kNo);
  }

  // A temporary that holds `function` of each line's L2 norm.
  template <typename Function>
  StepTensor OfL2Norms(Function function) {
    const StepTensor norms = steps_.Temporary(FormulaType(x_.dtype()), Lines());
    steps_.Add(PlanReduce(ReduceKind::kL2, x_, *op_.axes.resolved, norms,
                          KeepDims::kYes),
               {x_}, {norms});
    if (norms.dtype() == DType::kFloat64) {
      AddHostMap<double>(steps_, norms, function);
    } else {
      AddHostMap<float>(steps_, norms, [function](float norm) {
        return static_cast<float>(function(norm));
      });
    }
    return norms;
  }

  // x / max(norm, floor) is x / norm, times this.
  StepTensor Shortfalls() {
    return OfL2Norms([floor = std::sqrt(op_.epsilon)](double norm) {
      return std::min(1.0, norm / floor);
    });
  }

  // The input's scale cancels, but its zero point does not.
  void Centre() {
    x_ = CastInScratch(steps_, x_, DType::kFloat64);
    const double zero_point = op_.input->type.quantization->zero_point;
    AddHostMap<double>(
        steps_, x_, [zero_point](double value) { return value - zero_point; });
  }

  void AddKernel(const Operands& operands, const StepTensor& y) {
    if (!steps_.ok()) return;
    const StepTensor tensors[] = {x_,
                                  operands.scale.value_or(StepTensor()),
                                  operands.bias.value_or(StepTensor()),
                                  operands.residual.value_or(StepTensor()),
                                  y,
                                  operands.sum.value_or(StepTensor()),
                                  operands.mean.value_or(StepTensor()),
                                  operands.inverse.value_or(StepTensor())};
    // Planning reads no address.
    const TensorView inputs[] = {
        {nullptr, tensors[1]}, {nullptr, tensors[2]}, {nullptr, tensors[3]}};
    const MutableTensorView outputs[] = {
        {nullptr, tensors[5]}, {nullptr, tensors[6]}, {nullptr, tensors[7]}};
    const NormOptions options = {op_.epsilon_is_floor ? 0 : op_.epsilon,
                                 operands.scale ? &inputs[0] : nullptr,
                                 operands.bias ? &inputs[1] : nullptr,
                                 operands.residual ? &inputs[2] : nullptr,
                                 operands.sum ? &outputs[0] : nullptr,
                                 operands.mean ? &outputs[1] : nullptr,
                                 operands.inverse ? &outputs[2] : nullptr};
    constexpr NormKind kKinds[] = {NormKind::kLayer, NormKind::kRms,
                                   NormKind::kL1, NormKind::kL2};
    const Channels channels =
        op_.channels == NormOp::kLast ? Channels::kLast : Channels::kFirst;
    steps_.Add(
        has_channels()
            ? PlanGroupNorm(x_, op_.groups.empty() ? kEachChannel : groups_,
                            channels, y, options)
            : PlanNorm(kKinds[op_.kind], x_, *op_.axes.resolved, y, options),
        {tensors, 4}, {tensors + 4, 4});
  }

  const NormOp& op_;
  Steps& steps_;
  StepTensor x_;
  int64_t groups_ = 1;
};

inline void PlanOp(const NormOp& op, Steps& steps) {
  NormPlanner(op, steps).Plan();
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_NORM_PLAN_H_
