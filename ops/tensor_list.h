// Lists of tensors, and the memory that a plan for one needs.
#ifndef AXIAL_OPS_TENSOR_LIST_H_
#define AXIAL_OPS_TENSOR_LIST_H_

#include <cstddef>

#include "axial/ops/addresses.h"
#include "axial/ops/tensor.h"

namespace axial {

// Borrowed lists, for use as parameters: braces, a std::vector or a std::array
// converts to each.
using TensorSpecs = internal::List<TensorSpec>;
using TensorViews = internal::List<TensorView>;
using MutableTensorViews = internal::List<MutableTensorView>;

// Memory of the caller's, aligned as an int64_t, where a plan keeps what it
// knows of each tensor in a list. Planning overwrites it, even if that fails.
// It must then stay where it is, unchanged, while any copy of the plan is used.
struct PlanStorage {
  // The bytes that a list of `count` tensors needs.
  static constexpr size_t SizeFor(size_t count) { return (count + 1) * 1024; }

  void* data = nullptr;
  size_t size = 0;
};

}  // namespace axial

#endif  // AXIAL_OPS_TENSOR_LIST_H_
