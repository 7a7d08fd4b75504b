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
  std::sort(order.begin(), order.end(), [&](int64_t a, int64_t b) {
    if (less(a, b)) return !largest;
    return less(b, a) ? largest : a < b;
  });
  return order;
}

// How many of the sorted `masses` stay, with each threshold moved by `slack`.
// The first `tops` have the very same logit.
size_t CountKept(const std::vector<Real>& masses, size_t tops,
                 const RowOptions& options, Real slack) {
  const size_t most = std::min<uint64_t>(options.top_k, masses.size());
  const Real total =
      std::accumulate(masses.begin(), masses.begin() + most, 0.0L);
  size_t kept = 1;
  for (Real sum = masses[0]; kept < most; sum += masses[kept++]) {
    if (options.top_p < 1 && sum >= (options.top_p + slack) * total) break;
    if (kept >= tops && masses[kept] < options.min_p * (1 - slack)) break;
  }
  return kept;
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

std::string JudgeToken(const std::vector<Real>& logits,
                       const RowOptions& options, int64_t token) {
  const Dims order = Order(logits, /*largest=*/true);
  const auto expect = [&](int64_t only) {
    return token == only ? "" : "it must be " + std::to_string(only);
  };
  if (order.empty() || !std::isfinite(logits[order[0]])) return expect(-1);
  if (options.temperature == 0) return expect(order[0]);
  std::vector<Real> masses;
  for (const int64_t i : order) {
    const Real depth = (logits[i] - logits[order[0]]) / options.temperature;
    masses.push_back(depth < -700 ? 0 : std::exp(static_cast<double>(depth)));
  }
  // Rounding leaves open which of the tokens between these two counts stay.
  const Real slack = 0x1p-20L + 0x1p-44L * logits.size();
  const size_t tops =
      std::count(logits.begin(), logits.end(), logits[order[0]]);
  const size_t surely = CountKept(masses, tops, options, -slack);
  const size_t perhaps = CountKept(masses, tops, options, slack);
  const size_t place =
      std::find(order.begin(), order.end(), token) - order.begin();
  if (place >= perhaps) return "it is not kept";
  if (masses[place] < 0x1p-46L) return "it has no mass";
  Real least_total = 0, most_total = 0, before = 0, through = 0;
  for (size_t i = 0; i < perhaps; ++i) {
    const Real sure = i < surely ? masses[i] : 0;
    least_total += sure;
    most_total += masses[i];
    if (order[i] < token) before += sure;
    if (order[i] <= token) through += masses[i];
  }
  if (before > (options.uniform + slack) * most_total) return "it is too late";
  if (through < (options.uniform - slack) * least_total)
    return "it is too early";
  return "";
}

}  // namespace axial::test
