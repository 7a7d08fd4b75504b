// Checks on the tensors that a plan is made for.
#ifndef AXIAL_OPS_PLAN_CHECKS_H_
#define AXIAL_OPS_PLAN_CHECKS_H_

#include <cstdint>
#include <string_view>

#include "axial/ops/address_space.h"
#include "axial/ops/builtins.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/widening.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial::internal {

// The bytes that a tensor may touch, relative to its address.
struct Footprint {
  int64_t begin;
  int64_t end;

  constexpr bool empty() const { return begin == end; }
};

// Checks a tensor's dtype, shape and strides, and sets its footprint.
constexpr Status CheckSpec(std::string_view op, const ArgumentName& argument,
                           const TensorSpec& spec, Footprint& footprint) {
  const int size = SizeOf(spec.dtype());
  if (size == 0) {
    if (IsSubByte(spec.dtype())) {
      return Invalid(op, argument, " dtype is ", spec.dtype(),
                     ", but must fill whole bytes");
    }
    return Invalid(op, argument, " dtype is ", static_cast<int>(spec.dtype()),
                   ", but must be a DType or an OpaqueDType of 1 to 16 bytes");
  }
  AXIAL_RETURN_IF_ERROR(CheckShape(op, argument, spec.shape()));
  if (spec.strides().rank() != spec.rank()) {
    return Invalid(op, argument, " has ", spec.strides().rank(),
                   " strides, but must have ", spec.rank(), " for shape ",
                   spec.shape());
  }
  footprint = {};
  int64_t bytes = 0;
  if (MulOverflows(ElementCount(spec.shape()), size, &bytes) ||
      bytes >= kMaxBytes) {
    return Invalid(op, argument, " byte count overflows, but must be below 2^",
                   kSizeBits, "; it is ", spec.dtype(), " with shape ",
                   spec.shape());
  }
  if (bytes == 0) return {};
  footprint.end = size;
  for (int axis = 0; axis < spec.rank(); ++axis) {
    int64_t reach = 0;
    const bool overflows = MulOverflows((spec.shape()[axis] - 1) * size,
                                        spec.strides()[axis], &reach);
    const int64_t room = kMaxBytes - (footprint.end - footprint.begin);
    if (overflows || reach >= room || reach <= -room) {
      return Invalid(op, argument, " span overflows, but must be below 2^",
                     kSizeBits, " bytes; its strides are ", spec.strides(),
                     " for shape ", spec.shape());
    }
    (reach < 0 ? footprint.begin : footprint.end) += reach;
  }
  return {};
}

constexpr Status CheckSpec(std::string_view op, std::string_view argument,
                           const TensorSpec& spec) {
  Footprint unused = {};
  return CheckSpec(op, ArgumentName{argument}, spec, unused);
}

// Refuses an index dtype that cannot count a line of `length`.
constexpr Status CheckIndices(std::string_view op, std::string_view argument,
                              DType dtype, int64_t length) {
  if (dtype == DType::kInt32 && length - 1 > INT32_MAX) {
    return Invalid(op, argument, " dtype is int32, but must be int64 for ",
                   length, " positions");
  }
  return CheckIndexDType(op, argument, dtype);
}

constexpr Status CheckSameDType(std::string_view op, DType input,
                                DType output) {
  if (input == output) return {};
  return Invalid(op, "output dtype is ", output,
                 ", but must be the input's dtype, ", input);
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_CHECKS_H_
