// The built-in dialects with their kernels. This links every op family.
#ifndef AXIAL_OPS_DIALECTS_EXECUTION_REGISTRY_H_
#define AXIAL_OPS_DIALECTS_EXECUTION_REGISTRY_H_

#include <cstdint>
#include <memory>
#include <utility>

#include "absl/status/statusor.h"
#include "axial/ops/argmax.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/cast_plan.h"
#include "axial/ops/dialects/finish.h"
#include "axial/ops/dialects/inference_registry.h"
#include "axial/ops/dialects/registry.h"
#include "axial/ops/dialects/steps.h"
#include "axial/ops/reduce.h"
#include "axial/ops/reshape_copy.h"
#include "axial/ops/scan.h"
#include "axial/ops/transpose.h"

namespace axial {
namespace internal::dialects {

inline void AddKernel(const CanonicalOp& op, const StepTensor& x,
                      const StepTensor& y, Steps& steps) {
  const Axis axis =
      op.axes && !op.axes->empty() ? Axis(op.axes->front()) : kFlatten;
  const auto keep = static_cast<KeepDims>(op.keep_dims);
  const auto ties = static_cast<Ties>(op.last);
  const ScanOptions options = {op.exclusive, op.reverse, ties};
  switch (op.family) {
    case Family::kScan: {
      if (!op.index_dtype) {
        return steps.Add(PlanScan(op.scan, x, axis, y, nullptr, options), {x},
                         {y});
      }
      const StepTensor indices = steps.Output(1).Reshaped(y.shape());
      return steps.Add(PlanScan(op.scan, x, axis, y, &indices, options), {x},
                       {y, indices});
    }
    case Family::kReduce:
      return steps.Add(PlanReduce(op.rescales() ? ReduceKind::kSum : op.reduce,
                                  x, *op.axes, y, keep),
                       {x}, {y});
    case Family::kArg:
      return steps.Add((op.arg == ArgKind::kMax ? PlanArgMax : PlanArgMin)(
                           x, axis, y, {keep, ties}),
                       {x}, {y});
    case Family::kTranspose:
      return steps.Add(
          PlanTranspose(x, *op.axes, y, static_cast<Conjugate>(op.conjugate)),
          {x}, {y});
    case Family::kCast:
      return AddCast(steps, x, y, op.cast);
    default:
      if (x.strides() == TensorSpec(x.dtype(), x.shape()).strides()) {
        steps.MarkAsView();
      }
      return steps.Add(PlanReshapeCopy(x, y), {x}, {y});
  }
}

inline void AddTopK(const CanonicalOp& op, const StepTensor& x,
                    const StepTensor& y, Steps& steps) {
  if (IsInteger(op.dtype) && SizeOf(op.dtype) == 8) {
    return steps.Fail(
        Invalid("", "input dtype is ", op.dtype,
                ", but must not be a 64-bit integer if top_k is above 1"));
  }
  TopK top;
  const int64_t along = op.axes->front();
  for (int axis = 0; axis < x.rank(); ++axis) {
    (axis < along   ? top.outer
     : axis > along ? top.inner
                    : top.length) *= x.shape()[axis];
  }
  if (op.index_dtype == DType::kInt32 && top.length - 1 > INT32_MAX) {
    return steps.Fail(
        Invalid("", "index dtype is int32, but must be int64 for an axis ",
                "of extent ", top.length));
  }
  top.k = op.top_k;
  top.largest = op.arg == ArgKind::kMax;
  top.indices = op.index_dtype.has_value();
  if (ElementCount(y.shape()) == 0) return;
  steps.AddHost(
      [top](InputAddresses from, OutputAddresses to) {
        top.Apply(static_cast<const double*>(from[0]),
                  static_cast<int64_t*>(to[0]), static_cast<double*>(to[1]));
      },
      {x}, {steps.Temporary(DType::kInt64, {top.length}), y});
}

// Overwrites the first element of each line of a scan.
inline void AddLowestStart(const CanonicalOp& op, const StepTensor& y,
                           Steps& steps) {
  const int axis = op.axes->empty() ? 0 : static_cast<int>(op.axes->front());
  Shape shape = y.shape();
  const int64_t last = std::exchange(shape[axis], 1) - 1;
  const DType dtype = y.dtype();
  const StepTensor starts =
      y.As({dtype, shape, y.strides()},
           op.reverse ? last * y.strides()[axis] * SizeOf(dtype) : 0);
  AddCast(steps, steps.Constant(dtype, shape, LowestFiniteBits(dtype)), starts);
}

// Most nodes are one kernel. The others cast their input into scratch first,
// or finish a result in scratch and cast it to the output.
inline void AddSteps(const CanonicalOp& op, Steps& steps) {
  StepTensor x = steps.Input(*op.input);
  if (op.family == Family::kReshape ? !op.list.values() : !op.axes) {
    return steps.Fail(NotKnown({op.list.name.data(), op.list.name.size()}));
  }
  StepTensor y = steps.Output(0);
  if (!steps.ok()) return;
  if (op.family == Family::kScan && op.axes->empty()) {
    y = y.Reshaped({ElementCount(x.shape())});
  } else if (op.scalar_as_vector && x.rank() * op.keep_dims == 0 &&
             (op.axes->empty() || op.axes->size() == x.shape().size())) {
    y = y.Reshaped({});
  }
  const int64_t count = ElementCount(y.shape());
  const bool in_float64 = op.logs_in_float64() || op.top_k > 1;
  const bool kernel_casts =
      op.family == Family::kCast || op.dtype == x.dtype() ||
      (IsSameOrWider(x.dtype(), op.dtype) && !IsLogical(op.reduce));
  if (in_float64 || !kernel_casts) {
    x = CastInScratch(steps, x, in_float64 ? DType::kFloat64 : op.dtype,
                      op.cast);
  }
  const bool casts_result = in_float64 || op.rescales();
  const StepTensor result =
      casts_result
          ? steps.Temporary(in_float64 ? DType::kFloat64 : DType::kInt64,
                            y.shape())
          : y;
  (op.top_k > 1 ? AddTopK : AddKernel)(op, x, result, steps);
  if (count > 0 && op.rescales()) {
    const Rescaling rescaling(op, ElementCount(x.shape()) / count);
    steps.AddHost(
        [rescaling, count](InputAddresses, OutputAddresses to) {
          rescaling.Apply(static_cast<int64_t*>(to[0]), count);
        },
        {}, {result});
  }
  if (op.coefficient != 1) {
    steps.AddHost(
        [factor = op.coefficient, count](InputAddresses, OutputAddresses to) {
          for (int64_t i = 0; i < count; ++i)
            static_cast<float*>(to[0])[i] *= factor;
        },
        {}, {result});
  }
  if (casts_result) AddCast(steps, result, y);
  if (count > 0 && op.starts_at_lowest && op.exclusive)
    AddLowestStart(op, y, steps);
}

inline absl::StatusOr<std::unique_ptr<const NodePlan>> PlanNode(
    const CanonicalOp& op) {
  Steps steps(*op.node, {op.input}, op.outputs, op.outputs.size());
  AddSteps(op, steps);
  return std::move(steps).Finish();
}

}  // namespace internal::dialects

// Returns InferenceRegistry()'s ops, which here also plan and run.
inline Registry ExecutionRegistry() {
  return internal::dialects::BuiltinRegistry(internal::dialects::PlanNode);
}

}  // namespace axial

#endif  // AXIAL_OPS_DIALECTS_EXECUTION_REGISTRY_H_
