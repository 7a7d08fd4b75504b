#include "axial/ops/cumsum.h"

#include <array>

int main() {
  const std::array<float, 4> input = {1, 2, 3, 4};
  std::array<float, 4> output = {};
  const axial::Status status =
      axial::CumSum(axial::TensorView(input.data(), {4}), /*axis=*/0,
                    axial::MutableTensorView(output.data(), {4}));
  return status.ok() && output == std::array<float, 4>{1, 3, 6, 10} ? 0 : 1;
}
