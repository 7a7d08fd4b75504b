// TopK and Sample by a full sort of each line. It shares no code with the
// library.
#ifndef AXIAL_TESTS_SELECT_ORACLE_H_
#define AXIAL_TESTS_SELECT_ORACLE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "axial/tests/reference/tensor.h"

namespace axial::test {

struct Ranking {
  Tensor values, indices;
};

// `axis` is not negative.
Ranking SortedTopK(const Tensor& input, int64_t k, int axis, bool largest,
                   DType index_dtype);

struct RowOptions {
  double uniform = 0;
  double temperature = 1;
  int64_t top_k = INT64_MAX;
  double top_p = 1;
  double min_p = 0;
};

// Empty if the contract allows `token`, and otherwise why it does not.
std::string JudgeToken(const std::vector<Real>& logits,
                       const RowOptions& options, int64_t token);

}  // namespace axial::test

#endif  // AXIAL_TESTS_SELECT_ORACLE_H_
