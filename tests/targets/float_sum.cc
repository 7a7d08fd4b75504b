// A program that needs only the sum of float32s. With an argument, it asks for
// a sum of float64s instead.
#include <cstdio>

#include "axial/ops/reduce.h"

namespace {

constexpr int kLength = 1000;

template <typename T>
axial::Status Sum(bool& is_right) {
  static T input[kLength];
  for (int i = 0; i < kLength; ++i) input[i] = static_cast<T>(i);
  T sum = -1;
  const axial::Status status =
      axial::Reduce(axial::ReduceKind::kSum, {input, {kLength}}, {0},
                    axial::MutableTensorView(&sum, {}));
  is_right = sum == (status.ok() ? 499500 : -1);
  return status;
}

}  // namespace

int main(int argc, char** /*argv*/) {
  bool is_right = false;
  const axial::Status status =
      argc > 1 ? Sum<double>(is_right) : Sum<float>(is_right);
  const std::string_view text = status.ok() ? "summed" : status.message();
  std::printf("%.*s\n", static_cast<int>(text.size()), text.data());
  return is_right ? 0 : 1;
}
