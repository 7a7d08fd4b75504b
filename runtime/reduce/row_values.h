// Reads a row of float accumulators on the host, to find the rare results that
// need a second pass.
#ifndef AXIAL_RUNTIME_REDUCE_ROW_VALUES_H_
#define AXIAL_RUNTIME_REDUCE_ROW_VALUES_H_

#include <algorithm>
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

template <typename T, typename Excuse>
bool AllOrdinary(const T* values, int64_t count, T least,
                 const Excuse& excuse) {
  // In groups of a fixed size, which compilers vectorise.
  constexpr int kGroup = 32;
  for (int64_t first = 0; first < count; first += kGroup) {
    if (first + kGroup <= count) {
      int ordinary = 0;
      for (int i = 0; i < kGroup; ++i)
        ordinary += IsOrdinary(values[first + i], least);
      if (ordinary == kGroup) continue;
    }
    for (int64_t i = first; i < std::min(first + kGroup, count); ++i) {
      if (!IsOrdinary(values[i], least) && !excuse(i)) return false;
    }
  }
  return true;
}

// Whether each value is ordinary, or else `excuse` is true of its index.
template <typename Excuse>
bool AllOrdinary(const Block& row, int64_t count, double least,
                 const Excuse& excuse) {
  if (row.dtype == DType::kFloat32) {
    return AllOrdinary(reinterpret_cast<const float*>(row.data), count,
                       static_cast<float>(least), excuse);
  }
  return AllOrdinary(reinterpret_cast<const double*>(row.data), count, least,
                     excuse);
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_REDUCE_ROW_VALUES_H_
