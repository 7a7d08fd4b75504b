// The numbers that Sample reads for each row, and what is valid for each.
#ifndef AXIAL_OPS_PLAN_SAMPLE_NUMBERS_H_
#define AXIAL_OPS_PLAN_SAMPLE_NUMBERS_H_

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>

#include "axial/ops/builtins.h"
#include "axial/ops/plan/number.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/sample.h"
#include "axial/ops/status.h"

namespace axial::internal {

// In the order of their tensors among the inputs, after the logits.
enum RowNumber : uint8_t { kUniform, kTemperature, kKeptCount, kTopP, kMinP };
inline constexpr int kRowNumbers = 5;

struct RowNumberFacts {
  const char* name;
  double least, most;
  const char* valid;
};

inline constexpr RowNumberFacts kRowNumberFacts[kRowNumbers] = {
    {"uniform", 0, 1 - 0x1p-53, "in [0, 1)"},
    {"temperature", 0, std::numeric_limits<double>::max(),
     "finite and at least 0"},
    {"top_k", 1, 0x1p63, "at least 1"},
    {"top_p", 0, 1, "in [0, 1]"},
    {"min_p", 0, 1, "in [0, 1]"}};

// `dtype` is a 32- or 64-bit float or signed integer. No row is so long that
// rounding a count matters.
inline double ReadNumber(const void* address, DType dtype) {
  const auto read = [address](auto value) {
    std::memcpy(&value, address, sizeof(value));
    return static_cast<double>(value);
  };
  if (IsFloat(dtype))
    return dtype == DType::kFloat32 ? read(float{}) : read(double{});
  return dtype == DType::kInt32 ? read(int32_t{}) : read(int64_t{});
}

// The nearest valid number; the least for a NaN.
inline double Clamped(RowNumber which, double value) {
  const RowNumberFacts& facts = kRowNumberFacts[which];
  return value > facts.least ? std::min(value, facts.most) : facts.least;
}

inline bool IsValid(RowNumber which, double value) {
  return Clamped(which, value) == value;
}

AXIAL_COLD inline Status RefuseNumber(RowNumber which,
                                      const ArgumentName& argument,
                                      double value) {
  const char* const valid = kRowNumberFacts[which].valid;
  if (which == kKeptCount) {
    return Invalid(kSample, argument, " is ", static_cast<int64_t>(value),
                   ", but must be ", valid);
  }
  return Invalid(kSample, argument, " is ", Number{value}, ", but must be ",
                 valid);
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_SAMPLE_NUMBERS_H_
