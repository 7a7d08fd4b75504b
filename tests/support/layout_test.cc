// The bounds checks must be able to fail.
#include "axial/tests/support/layout.h"

#include <gtest/gtest.h>

#include <cstdint>

#include "axial/tests/support/guarded_memory.h"

namespace axial::test {
namespace {

TEST(GuardedMemoryDeathTest, OneByteTooFarFaults) {
  const auto read = [](const volatile uint8_t* address) { return *address; };
  const GuardedMemory front(10, Edge::kFront, 0, 7);
  const GuardedMemory back(10, Edge::kBack, 0, 7);
  EXPECT_EQ(read(front.data()), 7);
  EXPECT_EQ(read(back.data() + 9), 7);
#if defined(__wasm__)
  GTEST_SKIP() << "WebAssembly has no guard pages";
#else
  EXPECT_DEATH(read(front.data() - 1), "");
  EXPECT_DEATH(read(back.data() + 10), "");
#endif
}

TEST(PlacedTensorTest, NoticesAWriteToAGap) {
  const Tensor values(DType::kUInt8, {2, 2}, {1, 2, 3, 4});
  PlacedTensor placed(DType::kUInt8, {2, 2}, {Dims{-3, 1}}, Edge::kBack, 9);
  auto* origin = static_cast<uint8_t*>(placed.view().data());
  placed.Write(values);
  EXPECT_EQ(origin[-2], 4);
  EXPECT_EQ(placed.Read(), values);
  EXPECT_TRUE(placed.EraseAndCheckGaps());
  origin[-1] = 0;
  EXPECT_FALSE(placed.EraseAndCheckGaps());
}

}  // namespace
}  // namespace axial::test
