// The arithmetic that stands in for what some compilers and platforms lack.
#include <gtest/gtest.h>

#include <cstdint>
#include <vector>

#include "absl/numeric/int128.h"
#include "axial/ops/builtins.h"
#include "axial/ops/plan/operands.h"
#include "axial/runtime/uint128.h"

namespace axial::internal {
namespace {

// Each power of two and its neighbours, with both signs, and some mixed bits.
std::vector<uint64_t> Edges() {
  std::vector<uint64_t> edges;
  for (int bit = 0; bit < 64; ++bit) {
    const uint64_t power = uint64_t{1} << bit;
    for (const uint64_t edge :
         {power - 1, power, power + 1, uint64_t{0xB504F333F9DE6484} >> bit}) {
      edges.insert(edges.end(), {edge, 0 - edge});
    }
  }
  return edges;
}

absl::uint128 Wide(UInt128 x) { return absl::MakeUint128(x.high(), x.low()); }

TEST(PortableTest, PlainOverflowChecksAreExact) {
  const std::vector<uint64_t> edges = Edges();
  for (const int64_t a : edges) {
    for (const int64_t b : edges) {
      int64_t sum = 0;
      int64_t product = 0;
      const bool sum_overflows = plain::AddOverflows(a, b, &sum);
      const bool product_overflows = plain::MulOverflows(a, b, &product);
      ASSERT_EQ(sum_overflows, absl::int128(a) + b != sum) << a << " " << b;
      ASSERT_EQ(product_overflows, absl::int128(a) * b != product)
          << a << " " << b;
      ASSERT_EQ(sum, static_cast<int64_t>(absl::int128(a) + b));
      ASSERT_EQ(product, static_cast<int64_t>(absl::int128(a) * b));
    }
  }
}

TEST(PortableTest, BitsAreCounted) {
  for (const uint64_t x : Edges()) {
    std::vector<int> ones;
    for (int bit = 0; bit < 64; ++bit) {
      if ((x >> bit & 1) != 0) ones.push_back(bit);
    }
    ASSERT_EQ(CountOnes(x), ones.size()) << x;
    ASSERT_EQ(plain::CountOnes(x), ones.size()) << x;
    if (x == 0) continue;
    ASSERT_EQ(TrailingZeros(x), ones.front()) << x;
    ASSERT_EQ(BitWidth(x), ones.back() + 1) << x;
  }
}

TEST(PortableTest, UInt128AgreesWithAbseil) {
  const std::vector<uint64_t> edges = Edges();
  size_t turn = 0;
  for (const uint64_t x : edges) {
    const auto as_signed = static_cast<int64_t>(x);
    ASSERT_EQ(Wide(x), absl::uint128(x));
    ASSERT_EQ(Wide(as_signed), absl::uint128(as_signed));
    for (const uint64_t y : edges) {
      const uint64_t z = edges[++turn % 509];
      const int bits = static_cast<int>(turn % 131 % 128);
      const UInt128 a(x, y);
      for (const UInt128 b : {UInt128(x, z), UInt128(z, y), UInt128(y, z)}) {
        ASSERT_EQ(Wide(a + b), Wide(a) + Wide(b));
        ASSERT_EQ(Wide(a - b), Wide(a) - Wide(b));
        ASSERT_EQ(a < b, Wide(a) < Wide(b));
        ASSERT_EQ(a == b, Wide(a) == Wide(b));
      }
      ASSERT_EQ(Wide(a * z), Wide(a) * z);
      ASSERT_EQ(Wide(a << bits), Wide(a) << bits);
      ASSERT_EQ(Wide(a >> bits), Wide(a) >> bits);
      if (z == 0 || z > uint64_t{1} << 63) continue;
      ASSERT_EQ(a.LowQuotient(z), absl::Uint128Low64(Wide(a) / z))
          << Wide(a) << " / " << z;
    }
  }
}

TEST(PortableTest, OverlapIsFoundOnEitherSideAndOnlyThere) {
  const auto at = [](uintptr_t address) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed.
    return reinterpret_cast<const void*>(address);
  };
  constexpr Footprint kBytes = {0, 64};
  for (const uintptr_t base : {0x1000U, 0x80000000U, 0xFFFFF000U}) {
    for (const int gap : {-64, -63, 0, 63, 64}) {
      EXPECT_EQ(Overlap(at(base), kBytes, at(base + gap), kBytes),
                gap > -64 && gap < 64)
          << base << " " << gap;
    }
  }
}

TEST(PortableTest, SizesAreHeldToTheAddressSpace) {
  const auto check = [](const TensorSpec& spec) {
    return CheckSpec("Op", "input", spec).ok();
  };
  constexpr int64_t kTwoGiB = int64_t{1} << 31;
  constexpr bool kIsWide = sizeof(void*) == 8;
  EXPECT_TRUE(check({DType::kUInt8, {kTwoGiB - 1}}));
  EXPECT_EQ(check({DType::kUInt8, {kTwoGiB}}), kIsWide);
  EXPECT_EQ(check({DType::kFloat32, {kTwoGiB / 2}}), kIsWide);
  EXPECT_EQ(check({DType::kUInt8, {2}, {2 * kTwoGiB}}), kIsWide);
  EXPECT_EQ(check({DType::kUInt8, {2}, {-2 * kTwoGiB}}), kIsWide);
}

}  // namespace
}  // namespace axial::internal
