#include "axial/runtime/pool/thread_pool.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <memory>
#include <thread>
#include <vector>

#include "gtest/gtest.h"

#if defined(_WIN32)
#include <windows.h>
#else
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace axial {
namespace {

template <typename Body>
void ForEach(ThreadPool& pool, int64_t count, Body body) {
  pool.Run(
      count,
      [](void* closure, int64_t task, int worker) {
        (*static_cast<Body*>(closure))(task, worker);
      },
      &body);
}

// The counts are plain integers, so TSan also checks that Run orders memory.
bool RunsEachTaskOnce(ThreadPool& pool, int64_t count) {
  std::vector<int> runs(count);
  ForEach(pool, count, [&](int64_t task, int /*worker*/) { ++runs[task]; });
  return std::count(runs.begin(), runs.end(), 1) == count;
}

TEST(ThreadPoolTest, RunsEachTaskOnce) {
  for (const int threads : {1, 2, 5}) {
    ThreadPool pool(threads);
    EXPECT_EQ(pool.workers(), threads);
    for (const int64_t count : {0, 1, 2, 7, 1000}) {
      EXPECT_TRUE(RunsEachTaskOnce(pool, count)) << threads << " " << count;
    }
  }
}

TEST(ThreadPoolTest, HasAtLeastOneWorker) {
  EXPECT_EQ(ThreadPool(0).workers(), 1);
  EXPECT_EQ(ThreadPool(-3).workers(), 1);
}

TEST(ThreadPoolTest, TasksThatRunTogetherHaveDifferentWorkers) {
  ThreadPool pool(3);
  std::atomic<int> arrived{0};
  std::vector<int> workers(3);
  ForEach(pool, 3, [&](int64_t task, int worker) {
    workers[task] = worker;
    ++arrived;
    while (arrived < 3) std::this_thread::yield();
  });
  std::sort(workers.begin(), workers.end());
  EXPECT_EQ(workers, (std::vector<int>{0, 1, 2}));
}

TEST(ThreadPoolTest, NestedCallRunsOnItsOwnThread) {
  ThreadPool pool(2);
  std::atomic<int> inline_tasks{0};
  ForEach(pool, 4, [&](int64_t /*task*/, int /*worker*/) {
    const std::thread::id outer = std::this_thread::get_id();
    ForEach(pool, 5, [&](int64_t /*task*/, int /*worker*/) {
      if (std::this_thread::get_id() == outer) ++inline_tasks;
    });
  });
  EXPECT_EQ(inline_tasks, 20);
}

TEST(ThreadPoolTest, ServesManyCallersAtOnce) {
  ThreadPool pool(2);
  std::vector<std::thread> callers(4);
  for (std::thread& caller : callers) {
    caller = std::thread([&] {
      for (int i = 0; i < 20; ++i) EXPECT_TRUE(RunsEachTaskOnce(pool, 64));
    });
  }
  for (std::thread& caller : callers) caller.join();
}

// std::clock counts the wall's time on Windows.
double CpuMilliseconds() {
#if defined(_WIN32)
  FILETIME unused, kernel, user;
  GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
  return 1e-4 * (kernel.dwLowDateTime + user.dwLowDateTime);
#else
  return 1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
#endif
}

// Other load on the machine takes time from the process, and adds none to it.
TEST(ThreadPoolTest, IdleWorkersSleep) {
  constexpr int kCalls = 10;
  ThreadPool pool(2);
  ASSERT_TRUE(RunsEachTaskOnce(pool, 8));
  const double start = CpuMilliseconds();
  for (int call = 0; call < kCalls; ++call) {
    ASSERT_TRUE(RunsEachTaskOnce(pool, 8));
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  EXPECT_LT((CpuMilliseconds() - start) / kCalls, 8);
}

TEST(ThreadPoolTest, ForkedChildCanUseAndDestroyThePool) {
#if defined(_WIN32)
  GTEST_SKIP() << "Windows does not fork";
#else
  auto pool = std::make_unique<ThreadPool>(2);
  ASSERT_TRUE(RunsEachTaskOnce(*pool, 8));
  const pid_t child = fork();
  ASSERT_GE(child, 0);
  if (child == 0) {
    const bool ran = RunsEachTaskOnce(*pool, 8);
    pool.reset();
    _exit(ran ? 0 : 1);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
  EXPECT_TRUE(RunsEachTaskOnce(*pool, 8));
#endif
}

}  // namespace
}  // namespace axial
