// Reads one index of a tensor that another thread may be changing.
#ifndef AXIAL_RUNTIME_INDEX_INDICES_H_
#define AXIAL_RUNTIME_INDEX_INDICES_H_

#include <cstdint>

#include "axial/ops/shape/dtype.h"

namespace axial::internal {

// Volatile, so that the value that is checked or clamped is the one used.
inline int64_t ReadIndex(const char* address, DType dtype) {
  if (dtype == DType::kInt32)
    return *reinterpret_cast<const volatile int32_t*>(address);
  return *reinterpret_cast<const volatile int64_t*>(address);
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_INDEX_INDICES_H_
