// Casts to and from float8, against a list of each type's values.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "axial/ops/cast.h"
#include "axial/tests/support/cases.h"
#include "axial/tests/support/expect.h"
#include "axial/tests/support/values.h"

namespace axial::test {
namespace {

struct Format {
  DType dtype;
  int fraction_bits;
  int bias;
  Real largest;
  bool has_negative_zero = true;
  bool has_infinity = false;

  bool is_exponent() const { return fraction_bits == 0; }

  // As if the codes went on past the largest.
  Real MagnitudeOf(int code) const {
    if (is_exponent()) return std::ldexp(1.0L, code - bias);
    const int exponent = code >> fraction_bits, unit = 1 << fraction_bits;
    return std::ldexp(
        static_cast<Real>(code % unit + (exponent > 0 ? unit : 0)),
        std::max(exponent, 1) - bias - fraction_bits);
  }

  Real ValueOf(int byte) const {
    const int code = is_exponent() ? byte : byte & 0x7F;
    const Real sign = code == byte ? 1 : -1;
    if (byte == 0x80 && !has_negative_zero) return kNan;
    if (MagnitudeOf(code) <= largest) return sign * MagnitudeOf(code);
    return has_infinity && MagnitudeOf(code - 1) == largest ? sign * kInf
                                                            : kNan;
  }

  // ONNX's tables for Cast.
  Real Round(Real x, const CastOptions& options) const {
    if (std::isnan(x)) return x;
    const Real size = std::fabs(x);
    // The last code that is not above it, or one past the range.
    int code = 0;
    for (int step = 128; step > 0; step /= 2) {
      if (MagnitudeOf(code + step) <= std::min(size, 2 * largest)) code += step;
    }
    const Real low = MagnitudeOf(code), high = MagnitudeOf(code + 1);
    if (is_exponent()) {
      if (size > largest || size < low)
        return options.saturate ? std::min(low, largest) : kNan;
      const bool up = options.rounding == ExponentRounding::kUp
                          ? size > low
                          : options.rounding == ExponentRounding::kNearest &&
                                2 * size >= low + high;
      return up ? high : low;
    }
    const bool up =
        2 * size > low + high || (2 * size == low + high && code % 2 == 1);
    Real rounded = up ? high : low;
    if (rounded > largest)
      rounded = options.saturate ? largest : has_infinity ? kInf : kNan;
    return rounded == 0 && !has_negative_zero ? 0 : std::copysign(rounded, x);
  }
};

const Format kFormats[] = {{DType::kFloat8E4M3FN, 3, 7, 448},
                           {DType::kFloat8E4M3FNUZ, 3, 8, 240, false},
                           {DType::kFloat8E5M2, 2, 15, 57344, true, true},
                           {DType::kFloat8E5M2FNUZ, 2, 16, 57344, false},
                           {DType::kFloat8E8M0, 0, 127, 0x1p127L}};

std::vector<CastOptions> OptionsFor(const Format& format) {
  std::vector<CastOptions> all = {{true}, {false}};
  for (const auto rounding :
       {ExponentRounding::kDown, ExponentRounding::kNearest}) {
    if (format.is_exponent())
      all.insert(all.end(), {{true, rounding}, {false, rounding}});
  }
  return all;
}

// The tests' tensors hold float8 as bytes. Every setting must give one result.
Tensor CastAs(DType from, const Tensor& input, DType to,
              const CastOptions& options = {}) {
  std::vector<Tensor> results;
  for (const Setting& setting : SettingsFor(input.size())) {
    const Adoption adoption(setting, Seed());
    Tensor& output = results.emplace_back(
        SizeOf(to) == 1 && to > DType::kComplex128 ? DType::kUInt8 : to,
        input.shape());
    EXPECT_EQ(CastWith({input.data(), from, input.shape()},
                       {output.data(), to, input.shape()}, options)
                  .message(),
              "");
    EXPECT_EQ(output, results.front()) << ToString(setting);
  }
  return results.front();
}

bool Same(Real a, Real b) {
  return std::isnan(a) ? std::isnan(b)
                       : a == b && std::signbit(a) == std::signbit(b);
}

Tensor EveryByte() {
  Tensor bytes(DType::kUInt8, {256});
  for (int i = 0; i < 256; ++i) bytes.SetBits(i, i);
  return bytes;
}

// Each value and each half-way point, with its neighbours in `dtype`: there a
// second rounding would show.
Tensor HardValues(const Format& format, DType dtype) {
  Random random(Seed());
  Tensor values = RandomBits(dtype, {3400}, random);
  if (dtype == DType::kBool) return values;
  std::vector<Real> centres = {0, kInf, kNan};
  for (int code = 0; format.MagnitudeOf(code) <= format.largest; ++code) {
    const Real low = format.MagnitudeOf(code);
    centres.insert(centres.end(),
                   {low, (low + format.MagnitudeOf(code + 1)) / 2});
  }
  int64_t i = 0;
  for (const Real centre : centres) {
    for (const Real value : {centre, -centre}) {
      values.Set(i, value);
      values.SetBits(i + 1, values.Bits(i) - 1);
      values.SetBits(i + 2, values.Bits(i) + 1);
      i += 3;
    }
  }
  return values;
}

TEST(Float8Test, EveryRealDTypeRoundsOnce) {
  for (const Format& format : kFormats) {
    for (const DType dtype : EveryDType()) {
      if (FamilyOf(dtype) > Family::kFloat) continue;
      const Tensor input = HardValues(format, dtype);
      for (const CastOptions& options : OptionsFor(format)) {
        const Tensor bytes = CastAs(dtype, input, format.dtype, options);
        for (int64_t i = 0; i < input.size(); ++i) {
          ASSERT_PRED2(Same, format.ValueOf(bytes.data()[i]),
                       format.Round(input.Get(i), options))
              << NameOf(dtype) << " " << input.Get(i) << " to "
              << DTypeName(format.dtype) << ", saturate " << options.saturate
              << ", seed " << Seed();
        }
      }
    }
  }
}

TEST(Float8Test, EveryByteToEveryDType) {
  for (const Format& format : kFormats) {
    for (const DType dtype : EveryDType()) {
      if (FamilyOf(dtype) > Family::kFloat) continue;
      Tensor expected(dtype, {256});
      for (int i = 0; i < 256; ++i) expected.Set(i, format.ValueOf(i));
      EXPECT_EQ(CastAs(format.dtype, EveryByte(), dtype), expected)
          << DTypeName(format.dtype);
    }
    for (const Format& other : kFormats) {
      const Tensor bytes = CastAs(format.dtype, EveryByte(), other.dtype);
      for (int i = 0; i < 256; ++i) {
        const Real x = format.ValueOf(i);
        ASSERT_PRED2(Same, other.ValueOf(bytes.data()[i]),
                     &other == &format ? x : other.Round(x, {}))
            << DTypeName(format.dtype) << " to " << DTypeName(other.dtype);
      }
    }
  }
}

TEST(Float8Test, TakesAnyStridesAndRefusesTheNarrowerTypes) {
  const double x[] = {1, 0, 500, 0, -0.3, 0};
  uint8_t y[3] = {};
  ASSERT_TRUE(
      Cast({x, {3}, {2}}, {y + 2, DType::kFloat8E4M3FN, {3}, {-1}}).ok());
  EXPECT_EQ(std::vector<int>(y, y + 3), (std::vector<int>{0xAA, 0x7E, 0x38}));
  EXPECT_EQ(Cast({x, {3}}, {y, DType::kInt4, {3}}).message(),
            "Cast: output dtype is int4, but must be bool, an integer or a "
            "float type");
  EXPECT_EQ(Cast({x, DType::kInt4, {3}}, {y, {3}}).message(),
            "Cast: input dtype is int4, but must fill whole bytes");
}

}  // namespace
}  // namespace axial::test
