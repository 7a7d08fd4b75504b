// Reads a value from memory of any type and alignment.
#ifndef AXIAL_RUNTIME_LOAD_H_
#define AXIAL_RUNTIME_LOAD_H_

#include <cstring>

namespace axial::internal {

template <typename T>
T Load(const void* address) {
  T value;
  std::memcpy(&value, address, sizeof(value));
  return value;
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_LOAD_H_
