// Inference for ArgMax and ArgMin.
#ifndef AXIAL_OPS_SHAPE_ARG_H_
#define AXIAL_OPS_SHAPE_ARG_H_

#include <cstdint>
#include <string_view>

#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {

enum class ArgKind : bool { kMax, kMin };

namespace internal {

constexpr std::string_view OpName(ArgKind kind) {
  return kind == ArgKind::kMax ? "ArgMax" : "ArgMin";
}

}  // namespace internal

// Returns the shape of ArgMax or ArgMin. InvalidArgument if `axis` is out of
// range or has extent 0. `kind` names the op in errors.
//
//   InferArgShape(Shape{8, 21, 4}, -2)  // {8, 4}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferArgShape(
    const BasicShape<Dim>& input, Axis axis, KeepDims keep_dims = KeepDims::kNo,
    ArgKind kind = ArgKind::kMax) {
  const std::string_view op = internal::OpName(kind);
  internal::AxisSet reduced = 0;
  AXIAL_RETURN_IF_ERROR(internal::CollectAxis(op, axis, input, reduced));
  AXIAL_RETURN_IF_ERROR(internal::CheckNotEmpty(op, input, reduced));
  return internal::ReducedShape(input, reduced, keep_dims);
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_ARG_H_
