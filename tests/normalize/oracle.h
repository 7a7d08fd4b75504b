// Softmax, the norms and Variance as bare loops in long double.
#ifndef AXIAL_TESTS_NORMALIZE_ORACLE_H_
#define AXIAL_TESTS_NORMALIZE_ORACLE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "axial/tests/reference/tensor.h"

namespace axial::test {

enum class Normalization {
  kSoftmax,
  kLogSoftmax,
  kLayer,
  kRms,
  kL1,
  kL2,
  kGroup,
  kVariance,
  kDeviation
};
inline constexpr int kNormalizations = 9;

constexpr bool IsSoftmax(Normalization op) {
  return op <= Normalization::kLogSoftmax;
}
constexpr bool IsVariance(Normalization op) {
  return op >= Normalization::kVariance;
}
constexpr bool IsNorm(Normalization op) {
  return !IsSoftmax(op) && !IsVariance(op);
}

struct NormalizeCall {
  Normalization op;
  Tensor input;
  // Not negative. For kGroup, only the channels' axis.
  Dims axes;
  // Softmax's scale, a norm's epsilon, or a variance's correction.
  double number = IsSoftmax(op) ? 1 : 0;
  DType output = input.dtype();
  // A mask or a residual.
  std::optional<Tensor> addend = std::nullopt;
  std::optional<Tensor> scale = std::nullopt;
  std::optional<Tensor> bias = std::nullopt;
  int64_t groups = 1;
};

// Exact values, and how far from each the contract lets a result be before it
// is rounded to its dtype.
struct Allowed {
  Dims shape;
  std::vector<Real> value, error;
};

struct AllowedOutputs {
  Allowed output, sum, mean, inverse_deviation;
};

AllowedOutputs Oracle(const NormalizeCall& call);

// Describes the first element that is wrong; empty if none is.
std::string FirstError(const Allowed& allowed, const Tensor& actual);

}  // namespace axial::test

#endif  // AXIAL_TESTS_NORMALIZE_ORACLE_H_
