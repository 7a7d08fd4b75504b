// A framework's numbers for the dtypes.
#ifndef AXIAL_OPS_DIALECTS_DTYPE_CODES_H_
#define AXIAL_OPS_DIALECTS_DTYPE_CODES_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <utility>

#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects {

// A framework's number for each DType, in that order; -1 if it has none.
using DTypeCodes = std::array<int8_t, std::size(kNumericTypes)>;

constexpr DTypeCodes CodesOf(
    std::initializer_list<std::pair<DType, int8_t>> pairs) {
  DTypeCodes codes = {};
  for (int8_t& code : codes) code = -1;
  for (const auto& pair : pairs)
    codes[static_cast<size_t>(pair.first)] = pair.second;
  return codes;
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_DTYPE_CODES_H_
