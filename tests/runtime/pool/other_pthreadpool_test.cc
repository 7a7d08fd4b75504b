#include <pthreadpool.h>

#include <atomic>
#include <cstdint>

#include "axial/runtime/pool/thread_pool.h"
#include "gtest/gtest.h"

namespace axial {
namespace {

// This compiles only if <pthreadpool.h> is the program's, and not ours.
TEST(OtherPthreadpoolTest, EachSideCallsItsOwn) {
  std::atomic<int> runs{0};
  {
    ThreadPool pool(2);
    EXPECT_EQ(pool.workers(), 2);
    pool.Run(
        8,
        [](void* closure, int64_t /*task*/, int /*worker*/) {
          ++*static_cast<std::atomic<int>*>(closure);
        },
        &runs);
  }
  EXPECT_EQ(runs, 8);
  EXPECT_EQ(other_pthreadpool_calls, 0);
  pthreadpool_create();
  EXPECT_EQ(other_pthreadpool_calls, 1);
}

}  // namespace
}  // namespace axial
