// Calls of TopK and Sample with their inputs and layouts, and their checking.
#ifndef AXIAL_TESTS_SELECT_TRIALS_H_
#define AXIAL_TESTS_SELECT_TRIALS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "axial/tests/reference/tensor.h"
#include "axial/tests/select/oracle.h"
#include "axial/tests/support/layout.h"
#include "axial/tests/support/random.h"

namespace axial::test {

inline constexpr DType kKeyedDTypes[] = {
    DType::kBool,   DType::kInt8,    DType::kInt16,    DType::kInt32,
    DType::kInt64,  DType::kUInt8,   DType::kUInt16,   DType::kUInt32,
    DType::kUInt64, DType::kFloat16, DType::kBFloat16, DType::kFloat32,
    DType::kFloat64};

// What a tensor holds, in row-major order. Each defeats some shortcut.
enum class Pattern {
  kBell,
  kAnyBits,
  kRising,
  kFalling,
  kConstant,
  kFewValues,
  // The ends of the range, zeros and NaNs of both signs, and infinities.
  kExtremes,
  // Every 128th element is large, so few groups hold all the best.
  kPeriodic,
  // Close values and a few far ones, so that a sort's buckets are crowded.
  kClustered,
};
inline constexpr int kPatterns = 9;

Tensor Patterned(Pattern pattern, DType dtype, const Dims& shape,
                 Random& random);

struct TopKTrial {
  Tensor input;
  int64_t k;
  int axis;
  bool largest = true;
  bool has_values = true;
  std::optional<DType> index_dtype = DType::kInt64;
  LayoutKind input_layout = LayoutKind::kDense;
  LayoutKind output_layout = LayoutKind::kDense;
  uint64_t seed = 1;
};

// Draws the pattern, the options and the outputs' layouts.
TopKTrial DrawTopK(DType dtype, const Dims& shape, int64_t k, int axis,
                   Random& random);

struct TopKOutcome {
  Ranking ranking;
  std::string strategy;
  // Empty if every setting agreed with the oracle, and damaged nothing.
  std::string error;
};

TopKOutcome Check(const TopKTrial& trial);

inline constexpr DType kLogitDTypes[] = {DType::kFloat16, DType::kBFloat16,
                                         DType::kFloat32, DType::kFloat64};

struct SampleTrial {
  Tensor logits;
  // One for each row.
  std::vector<RowOptions> rows;
  // Otherwise all rows have the first one's options, which are given as
  // numbers.
  bool by_row = false;
  LayoutKind layout = LayoutKind::kDense;
  uint64_t seed = 1;
};

// Draws the logits and the options.
SampleTrial DrawSample(DType dtype, const Dims& shape, Random& random);

struct SampleOutcome {
  Dims tokens;
  std::string strategy;
  // Empty if every setting gave the same tokens, which the oracle allows.
  std::string error;
};

SampleOutcome Check(const SampleTrial& trial);

}  // namespace axial::test

#endif  // AXIAL_TESTS_SELECT_TRIALS_H_
