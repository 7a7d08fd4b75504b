// Reads a row of float accumulators on the host, to find the rare results that
// need a second pass.
#ifndef AXIAL_RUNTIME_REDUCE_ROW_VALUES_H_
#define AXIAL_RUNTIME_REDUCE_ROW_VALUES_H_

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#include "axial/runtime/block.h"

namespace axial::internal {

inline double ValueAt(const Block& row, int64_t i) {
  if (row.dtype == DType::kFloat32)
    return reinterpret_cast<const float*>(row.data)[i];
  return reinterpret_cast<const double*>(row.data)[i];
}

inline void CopyValue(const Block& from, int64_t i, const Block& to,
                      int64_t j) {
  std::memcpy(to.data + j * to.size, from.data + i * from.size, to.size);
}

// Whether `x` is finite, with a magnitude of at least `least`.
template <typename T>
bool IsOrdinary(T x, T least) {
  const T magnitude = std::fabs(x);
  return (magnitude >= least) & (magnitude <= std::numeric_limits<T>::max());
}

template <typename T>
bool AllOrdinary(const T* values, int64_t count, T least) {
  // In groups of a fixed size, which compilers vectorise.
  constexpr int kGroup = 32;
  int64_t i = 0;
  int ordinary = 0;
  for (; i + kGroup <= count; i += kGroup) {
    for (int j = 0; j < kGroup; ++j)
      ordinary += IsOrdinary(values[i + j], least);
  }
  for (; i < count; ++i) ordinary += IsOrdinary(values[i], least);
  return ordinary == count;
}

inline bool AllOrdinary(const Block& row, int64_t count, double least) {
  if (row.dtype == DType::kFloat32) {
    return AllOrdinary(reinterpret_cast<const float*>(row.data), count,
                       static_cast<float>(least));
  }
  return AllOrdinary(reinterpret_cast<const double*>(row.data), count, least);
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_REDUCE_ROW_VALUES_H_
