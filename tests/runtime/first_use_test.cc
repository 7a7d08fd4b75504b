// A program of its own, so that nothing has picked an instruction set yet.
#include <gtest/gtest.h>

#include <atomic>
#include <thread>
#include <vector>

#include "axial/ops/cumsum.h"

namespace axial {
namespace {

TEST(FirstUseTest, ManyThreadsRaceToDispatch) {
  constexpr int kThreads = 8;
  std::atomic<int> waiting = kThreads;
  std::vector<std::thread> threads(kThreads);
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      std::vector<float> x(100, 1);
      const MutableTensorView view(x.data(), {100});
      for (--waiting; waiting > 0;) std::this_thread::yield();
      EXPECT_TRUE(CumSum(view, 0, view).ok());
      EXPECT_EQ(x.back(), 100);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace
}  // namespace axial
