#include "axial/tests/support/values.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace axial::test {
namespace {

// What the fillers below need to know.
struct Recipe {
  Op op;
  // Whether the op computes in floating point.
  bool into_float;
  // The elements that one result covers; at least 1.
  int64_t length;
  // Picks among a filler's kinds of data.
  int64_t style;
};

double Signed(Random& random) { return 2 * random.Unit() - 1; }

void FillLogical(const Recipe& recipe, Tensor& tensor, Random& random) {
  const int bits = 8 * BytesOf(tensor.dtype());
  for (int64_t i = 0; i < tensor.size(); ++i) {
    if (random.OneIn(recipe.length + 1) != (recipe.op == Op::kAll)) {
      // One bit, so that a test of only some of them fails. The sign bit alone
      // makes a float -0.0, which is false.
      tensor.SetBits(i, tensor.dtype() == DType::kBool
                            ? 1
                            : uint64_t{1} << random.Below(bits));
    }
  }
}

void FillFactors(const Recipe& recipe, Tensor& tensor, Random& random) {
  const Family family = FamilyOf(tensor.dtype());
  const double noise =
      std::min(0.5, 2 / std::sqrt(static_cast<double>(recipe.length)));
  for (int64_t i = 0; i < tensor.size(); ++i) {
    const bool rare = random.OneIn(recipe.length / 4 + 1);
    const int sign = family != Family::kUnsigned && random.OneIn(2) ? -1 : 1;
    if (family == Family::kBool) {
      tensor.SetBits(i, random.OneIn(recipe.length + 1) ? 0 : 1);
    } else if (!recipe.into_float) {
      tensor.SetBits(i, random.Bits() | 1);  // Odd, so never stuck at 0.
    } else if (family != Family::kFloat) {
      tensor.SetBits(i, rare ? 3 * sign : sign);
    } else if (recipe.style % 2 == 0) {
      tensor.Set(i, sign * (1 + noise * Signed(random)));
    } else {
      tensor.Set(i, rare ? sign * (0.5 + 1.5 * random.Unit()) : sign);
    }
  }
}

// Few distinct values at an end of the range, or a noisy slope.
void FillRanked(const Recipe& recipe, Tensor& tensor, Random& random) {
  const DType dtype = tensor.dtype();
  const bool is_float = FamilyOf(dtype) == Family::kFloat;
  const Real ends[] = {Lowest(dtype), Highest(dtype), 0, -0.0L};
  const Real common = random.Pick(ends);
  const double range = is_float ? 100 : static_cast<double>(Highest(dtype));
  for (int64_t i = 0; i < tensor.size(); ++i) {
    const double along =
        static_cast<double>(i) / static_cast<double>(tensor.size());
    if (recipe.style == 0) {
      tensor.Set(
          i, random.OneIn(recipe.length / 2 + 1) ? random.Pick(ends) : common);
    } else if (recipe.style == 1) {
      tensor.Set(i, random.Between(-1, 2));
    } else {
      const double slope = recipe.style == 2 ? along : 1 - along;
      tensor.Set(i, range * (0.9 * slope + 0.01 * random.Unit()));
    }
  }
}

void FillIntegers(const Recipe& recipe, Tensor& tensor, Random& random) {
  const bool is_signed = FamilyOf(tensor.dtype()) == Family::kSigned;
  const bool narrow = recipe.style % 2 == 0;
  // Squares of 40 bits cannot overflow a float.
  const int spare = narrow ? 60 : recipe.into_float ? 24 : 0;
  for (int64_t i = 0; i < tensor.size(); ++i) {
    const uint64_t bits = random.Bits();
    if (tensor.dtype() == DType::kBool) {
      tensor.SetBits(i, bits & 1);
    } else if (is_signed && recipe.op != Op::kLogSum) {
      tensor.SetBits(i, static_cast<int64_t>(bits) >> spare);
    } else {
      tensor.SetBits(i, bits >> spare);
    }
  }
}

void FillFloats(const Recipe& recipe, Tensor& tensor, Random& random) {
  const double scale = random.Pick(std::array{0.01, 1.0, 1.0, 8.0, 200.0});
  for (int64_t i = 0; i < tensor.size(); ++i) {
    double value = scale * Signed(random);
    if (recipe.style == 0) value = static_cast<double>(random.Between(-3, 4));
    if (recipe.style == 1) value /= 1 << random.Below(12);
    if (recipe.style == 2 || recipe.op == Op::kLogSum) value = std::fabs(value);
    tensor.Set(i, value);
  }
}

void AddSpecials(const Recipe& recipe, Tensor& tensor, Random& random) {
  constexpr Real kSpecials[] = {NAN, -NAN, INFINITY, -INFINITY, 0, -0.0L};
  for (int64_t left = tensor.size() / recipe.length + 1; left > 0; --left) {
    const int64_t i = random.Below(tensor.size());
    tensor.Set(i, random.Pick(kSpecials));
  }
}

}  // namespace

Tensor RandomBits(DType dtype, const Dims& shape, Random& random) {
  Tensor tensor(dtype, shape);
  const uint64_t mask = dtype == DType::kBool ? 1 : ~uint64_t{0};
  for (int64_t i = 0; i < tensor.size(); ++i) {
    tensor.SetBits(i, random.Bits() & mask);
  }
  return tensor;
}

Tensor RandomInput(const Call& call, DType dtype, const Dims& shape,
                   Random& random, bool specials) {
  const int rank = static_cast<int>(shape.size());
  const DType output = call.OutputDType(dtype);
  Recipe recipe = {call.op, FamilyOf(output) == Family::kFloat, 1,
                   random.Below(6)};
  for (int axis = 0; axis < rank; ++axis) {
    if (call.Covers(axis, rank)) recipe.length *= shape[axis];
  }
  Tensor tensor(dtype, shape);
  if (tensor.size() == 0) return tensor;
  const bool is_float = FamilyOf(PartOf(dtype)) == Family::kFloat;
  if (IsMove(call.op) && (output == dtype || recipe.style < 3)) {
    return RandomBits(dtype, shape, random);
  }
  if (IsLogical(call.op)) {
    FillLogical(recipe, tensor, random);
  } else if (IsProduct(call.op)) {
    FillFactors(recipe, tensor, random);
  } else if (IsExtremum(call.op) && recipe.style < 4) {
    FillRanked(recipe, tensor, random);
  } else if (is_float) {
    FillFloats(recipe, tensor, random);
  } else {
    FillIntegers(recipe, tensor, random);
  }
  if (is_float && specials && random.OneIn(4)) {
    AddSpecials(recipe, tensor, random);
  }
  return tensor;
}

}  // namespace axial::test
