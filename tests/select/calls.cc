#include "axial/tests/select/calls.h"

#include <algorithm>

#include "axial/ops/sample.h"
#include "axial/ops/topk.h"
#include "axial/tests/support/random.h"

namespace axial::test {

SelectionCalls::SelectionCalls(DType dtype, Pattern pattern)
    : values_(dtype, {kCount}), indices_(kCount) {
  Random random(Seed());
  input_ = Patterned(pattern, dtype, {kCount}, random);
}

bool SelectionCalls::Run(const Context& context) {
  const DType dtype = input_.dtype();
  bool fine = true;
  const auto check = [&](const Status& status, int64_t count, int64_t least,
                         int64_t length) {
    fine = fine && status.ok() &&
           std::all_of(
               indices_.begin(), indices_.begin() + count,
               [&](int64_t index) { return index >= least && index < length; });
  };
  const auto topk = [&](int64_t rows, int64_t k, int axis) {
    const Shape shape = {rows, kCount / rows};
    const Shape result = *InferTopKShape(shape, k, axis);
    check(TopK({input_.data(), dtype, shape}, k, axis,
               {values_.data(), dtype, result}, {indices_.data(), result}, {},
               context),
          result[0] * result[1], 0, shape[axis]);
  };
  topk(1, 1, 1);
  topk(1, 3000, 1);
  topk(400, 100, 1);
  topk(kCount / 2, 50, 0);
  topk(100, 9, 0);
  topk(kCount / 20, 3, 1);
  if (FamilyOf(dtype) != Family::kFloat) return fine;

  const float uniform[] = {0.3F, 0.8F};
  const int64_t counts[] = {7, 50000};
  for (const int64_t rows : {1, 2}) {
    const int64_t length = kCount / rows;
    for (const SampleOptions& options : {SampleOptions{},
                                         {1, 40},
                                         {1, INT64_MAX, 0.9},
                                         {30, 5000, 0.5},
                                         {1000, INT64_MAX, 0.7, 0.1},
                                         {9, TensorView(counts, {rows})}}) {
      // Two rows interleave.
      check(Sample({input_.data(), dtype, {rows, length}, {1, rows}},
                   {uniform, {rows}}, {indices_.data(), {rows}}, options,
                   context),
            rows, -1, length);
    }
  }
  return fine;
}

}  // namespace axial::test
