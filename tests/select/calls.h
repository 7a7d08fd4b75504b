// A call of each strategy of TopK and Sample, for the tests of their resources.
#ifndef AXIAL_TESTS_SELECT_CALLS_H_
#define AXIAL_TESTS_SELECT_CALLS_H_

#include <cstdint>

#include "axial/ops/context.h"
#include "axial/tests/reference/tensor.h"
#include "axial/tests/select/trials.h"

namespace axial::test {

class SelectionCalls {
 public:
  static constexpr int64_t kCount = 160000;

  SelectionCalls(DType dtype, Pattern pattern);

  Tensor& input() { return input_; }
  // Whether every call succeeds and gives only indices in range. This allocates
  // nothing itself.
  bool Run(const Context& context);

 private:
  Tensor input_, values_;
  Dims indices_;
};

}  // namespace axial::test

#endif  // AXIAL_TESTS_SELECT_CALLS_H_
