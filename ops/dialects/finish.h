// The steps that some dialects add around a kernel, and no kernel has.
#ifndef AXIAL_OPS_DIALECTS_FINISH_H_
#define AXIAL_OPS_DIALECTS_FINISH_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "axial/ops/dialects/canonical.h"

namespace axial::internal::dialects {

// Turns exact sums of quantised values into quantised results.
struct Rescaling {
  // `terms` is the number of elements in each sum.
  Rescaling(const CanonicalOp& op, int64_t terms)
      : offset(static_cast<double>(terms) *
               op.input->type.quantization->zero_point),
        divisor(op.reduce == ReduceKind::kMean ? static_cast<double>(terms)
                                               : 1),
        factor(op.rescale_factor()),
        zero_point(op.quantization->zero_point),
        lowest(static_cast<double>(Lowest(op.dtype))),
        highest(static_cast<double>(Highest(op.dtype))) {}

  void Apply(int64_t* sums, int64_t count) const {
    for (int64_t i = 0; i < count; ++i) {
      const double steps =
          (static_cast<double>(sums[i]) - offset) / divisor * factor;
      sums[i] = static_cast<int64_t>(
          std::clamp(std::nearbyint(steps) + zero_point, lowest, highest));
    }
  }

  double offset;
  double divisor;
  double factor;
  double zero_point;
  double lowest;
  double highest;
};

// The first `k` of each line of a dense outer x length x inner tensor, ranked
// as ArgMax or ArgMin would pick them.
struct TopK {
  // `order` has room for `length` indices.
  void Apply(const double* input, int64_t* order, double* output) const {
    for (int64_t line = 0; line < outer * inner; ++line) {
      const int64_t block = line / inner;
      const double* const x = input + block * length * inner + line % inner;
      double* const y = output + block * k * inner + line % inner;
      std::iota(order, order + length, 0);
      std::partial_sort(order, order + k, order + length,
                        [&](int64_t i, int64_t j) {
                          const double a = x[i * inner];
                          const double b = x[j * inner];
                          if (std::isnan(a) != std::isnan(b))
                            return std::isnan(a);
                          if (a < b || a > b) return (a > b) == largest;
                          return i < j;
                        });
      for (int64_t i = 0; i < k; ++i) {
        y[i * inner] =
            indices ? static_cast<double>(order[i]) : x[order[i] * inner];
      }
    }
  }

  int64_t outer = 1;
  int64_t length = 1;
  int64_t inner = 1;
  int64_t k = 1;
  bool largest = true;
  bool indices = true;
};

// The bits of a float type's lowest finite value.
constexpr uint64_t LowestFiniteBits(DType dtype) {
  if (dtype == DType::kFloat16) return 0xFBFF;
  if (dtype == DType::kBFloat16) return 0xFF7F;
  return dtype == DType::kFloat32 ? 0xFF7FFFFF : 0xFFEFFFFFFFFFFFFF;
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FINISH_H_
