// A call of each strategy of Softmax and the norms, for the tests of their
// resources.
#ifndef AXIAL_TESTS_NORMALIZE_CALLS_H_
#define AXIAL_TESTS_NORMALIZE_CALLS_H_

#include <cstdint>

#include "axial/ops/norm.h"
#include "axial/ops/softmax.h"
#include "axial/ops/variance.h"
#include "axial/tests/reference/tensor.h"

namespace axial::test {

class NormalizeCalls {
 public:
  explicit NormalizeCalls(DType dtype)
      : input_(dtype, {kCount}, {1, 5, 2}), output_(input_) {}

  // Whether every call succeeds. This allocates nothing itself.
  bool Run(const Context& context) {
    const DType dtype = input_.dtype();
    bool fine = true;
    for (const int64_t length : {8, 32, 640, 2000, 80000}) {
      for (const int64_t inner : {1, 2, 5, 80}) {
        if (length * inner > kCount) continue;
        const Shape shape = {kCount / (length * inner), length, inner};
        const TensorView x(input_.data(), dtype, shape);
        const MutableTensorView y(output_.data(), dtype, shape);
        const MutableTensorView lines(output_.data(), dtype, {shape[0], inner});
        fine = fine && Softmax(x, {1}, y, {}, context).ok() &&
               LogSoftmax(x, {1}, y, {}, context).ok() &&
               LayerNorm(x, {1}, y, {}, context).ok() &&
               RmsNorm(x, {1}, y, {}, context).ok() &&
               GroupNorm(x, 1, Channels::kLast, y, {}, context).ok() &&
               Variance(x, {1}, lines, {}, context).ok();
      }
    }
    return fine;
  }

 private:
  static constexpr int64_t kCount = 160000;

  Tensor input_, output_;
};

}  // namespace axial::test

#endif  // AXIAL_TESTS_NORMALIZE_CALLS_H_
