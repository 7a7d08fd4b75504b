// Makes the tests' DLTensors.
#ifndef AXIAL_TESTS_C_DESCRIBE_H_
#define AXIAL_TESTS_C_DESCRIBE_H_

#include <cstdint>
#include <vector>

#include "axial/c_api.h"

namespace axial::c_test {

using Ints = std::vector<int64_t>;

inline constexpr DLDataType kFloat32 = {kDLFloat, 32, 1};
inline constexpr DLDataType kInt64 = {kDLInt, 64, 1};

// A dense tensor, which points into `shape`.
inline DLTensor Describe(void* data, Ints& shape, DLDataType dtype = kFloat32) {
  const auto rank = static_cast<int32_t>(shape.size());
  return {data, {kDLCPU, 0}, rank, dtype, shape.data(), nullptr, 0};
}

}  // namespace axial::c_test

#endif  // AXIAL_TESTS_C_DESCRIBE_H_
