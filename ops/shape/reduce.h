// Inference for the reductions.
#ifndef AXIAL_OPS_SHAPE_REDUCE_H_
#define AXIAL_OPS_SHAPE_REDUCE_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/widening.h"
#include "axial/ops/status.h"

namespace axial {

enum class ReduceKind : uint8_t {
  kSum,
  kMean,
  kProd,
  kMax,
  kMin,
  kL1,
  kL2,
  kSumSquare,
  kLogSum,
  kLogSumExp,
  kAll,
  kAny,
};

namespace internal {

struct ReduceFacts {
  std::string_view name;
  // As Python's `reduce` takes it.
  std::string_view short_name;
  Domain domain;
};

// In the order of ReduceKind.
inline constexpr ReduceFacts kReductions[] = {
    {"ReduceSum", "sum", Domain::kSummable},
    {"ReduceMean", "mean", Domain::kSummable},
    {"ReduceProd", "prod", Domain::kNumbers},
    {"ReduceMax", "max", Domain::kOrdered},
    {"ReduceMin", "min", Domain::kOrdered},
    {"ReduceL1", "l1", Domain::kNumbers},
    {"ReduceL2", "l2", Domain::kNumbers},
    {"ReduceSumSquare", "sum_square", Domain::kNumbers},
    {"ReduceLogSum", "log_sum", Domain::kFloats},
    {"ReduceLogSumExp", "log_sum_exp", Domain::kFloats},
    {"ReduceAll", "all", Domain::kOrdered},
    {"ReduceAny", "any", Domain::kOrdered},
};
inline constexpr auto kLastReduceKind =
    static_cast<ReduceKind>(std::size(kReductions) - 1);

constexpr bool IsValid(ReduceKind kind) { return kind <= kLastReduceKind; }

constexpr std::string_view OpName(ReduceKind kind) {
  return IsValid(kind) ? kReductions[static_cast<int>(kind)].name : "Reduce";
}

constexpr bool IsLogical(ReduceKind kind) {
  return kind == ReduceKind::kAll || kind == ReduceKind::kAny;
}

constexpr Status CheckReduceDTypes(ReduceKind kind, DType input, DType output) {
  const std::string_view op = OpName(kind);
  if (!IsValid(kind)) {
    return Invalid(op, "kind is ", static_cast<int>(kind),
                   ", but must be a ReduceKind");
  }
  if (!IsLogical(kind)) {
    return CheckDTypes(op, kReductions[static_cast<int>(kind)].domain, input,
                       output);
  }
  if (output != DType::kBool) {
    return Invalid(op, "output dtype is ", output, ", but must be bool");
  }
  return CheckRealDType(op, "input", input);
}

// Checks `input`, and sets `set` to the axes that a reduction removes.
template <typename Dim>
constexpr Status CollectReducedAxes(std::string_view op, const Axes& axes,
                                    const BasicShape<Dim>& input,
                                    AxisSet& set) {
  AXIAL_RETURN_IF_ERROR(CheckShape(op, "input", input));
  if (!axes.all()) {
    return CollectAxes(op, "axes", axes.list(), input.rank(), input, set);
  }
  set = EveryAxis(input.rank());
  return {};
}

template <typename Dim>
constexpr BasicShape<Dim> ReducedShape(const BasicShape<Dim>& input,
                                       AxisSet reduced, KeepDims keep_dims) {
  BasicShape<Dim> output;
  for (int axis = 0; axis < input.rank(); ++axis) {
    if (!Contains(reduced, axis)) {
      output.push_back(input[axis]);
    } else if (keep_dims == KeepDims::kYes) {
      output.push_back(Dim(1));
    }
  }
  return output;
}

// Refuses a reduced axis of extent 0, for ops that have no identity.
template <typename Dim>
constexpr Status CheckNotEmpty(std::string_view op,
                               const BasicShape<Dim>& input, AxisSet reduced) {
  for (int axis = 0; axis < input.rank(); ++axis) {
    if (Contains(reduced, axis) && DimTraits<Dim>::Known(input[axis]) == 0) {
      return Invalid<Misuse::kExtent>(
          op, "axis ", axis,
          " has extent 0, but must have at least one element in input shape ",
          input);
    }
  }
  return {};
}

}  // namespace internal

// The dtype that a reduction gives unless the caller asks for a wider one.
constexpr DType InferReduceDType(ReduceKind kind, DType input) {
  return internal::IsLogical(kind) ? DType::kBool : input;
}

// Returns a reduction's shape. InvalidArgument if an axis is out of range or
// repeated. `kind` names the op in errors.
//
//   InferReduceShape(Shape{8, 21, 4}, {0, -1}, KeepDims::kYes)  // {1, 21, 1}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferReduceShape(
    const BasicShape<Dim>& input, const Axes& axes,
    KeepDims keep_dims = KeepDims::kNo, ReduceKind kind = ReduceKind::kSum) {
  internal::AxisSet reduced = 0;
  AXIAL_RETURN_IF_ERROR(internal::CollectReducedAxes(internal::OpName(kind),
                                                     axes, input, reduced));
  return internal::ReducedShape(input, reduced, keep_dims);
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_REDUCE_H_
