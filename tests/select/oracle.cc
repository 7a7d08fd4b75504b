#include "axial/tests/select/oracle.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace axial::test {
namespace {

// The indices of `line` in the order of a stable sort.
Dims Order(const std::vector<Real>& line, bool largest) {
  const auto less = [&](int64_t a, int64_t b) {
    return !std::isnan(line[a]) && (std::isnan(line[b]) || line[a] < line[b]);
  };
  Dims order(line.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int64_t a, int64_t b) {
    return largest ? less(b, a) : less(a, b);
  });
  return order;
}

}  // namespace

Ranking SortedTopK(const Tensor& input, int64_t k, int axis, bool largest,
                   DType index_dtype) {
  Dims shape = input.shape();
  const int64_t length = shape[axis];
  const int64_t outer = Product({shape.begin(), shape.begin() + axis});
  const int64_t inner = Product({shape.begin() + axis + 1, shape.end()});
  shape[axis] = k;
  Ranking result = {{input.dtype(), shape}, {index_dtype, shape}};
  if (result.values.size() == 0) return result;
  std::vector<Real> line(length);
  for (int64_t i = 0; i < outer * inner; ++i) {
    const auto at = [&](int64_t position, int64_t extent) {
      return (i / inner * extent + position) * inner + i % inner;
    };
    const bool is_bool = input.dtype() == DType::kBool;
    const auto bits = [&](int64_t j) -> uint64_t {
      return is_bool ? input.Bits(at(j, length)) != 0
                     : input.Bits(at(j, length));
    };
    for (int64_t j = 0; j < length; ++j)
      line[j] = is_bool ? bits(j) : input.Get(at(j, length));
    const Dims order = Order(line, largest);
    for (int64_t j = 0; j < k; ++j) {
      result.values.SetBits(at(j, k), bits(order[j]));
      result.indices.SetBits(at(j, k), order[j]);
    }
  }
  return result;
}

}  // namespace axial::test
