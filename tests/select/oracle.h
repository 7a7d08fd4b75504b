// TopK by a full sort of each line. It shares no code with the library.
#ifndef AXIAL_TESTS_SELECT_ORACLE_H_
#define AXIAL_TESTS_SELECT_ORACLE_H_

#include <cstdint>

#include "axial/tests/reference/tensor.h"

namespace axial::test {

struct Ranking {
  Tensor values, indices;
};

// `axis` is not negative.
Ranking SortedTopK(const Tensor& input, int64_t k, int axis, bool largest,
                   DType index_dtype);

}  // namespace axial::test

#endif  // AXIAL_TESTS_SELECT_ORACLE_H_
