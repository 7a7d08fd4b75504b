#include "axial/runtime/pool/thread_pool.h"

#include <axial_pthreadpool.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "axial/runtime/platform/threads.h"

namespace axial {
namespace {

// pthreadpool waits forever for a thread that failed to start, so find out
// first how many can. At the system's limit, leave the program some room.
int CountHelpers(int threads) {
  const int wanted = std::clamp(threads, 1, internal::kMaxThreads) - 1;
  const int startable = internal::CountStartableThreads(wanted);
  return startable == wanted ? startable : startable / 2;
}

struct Job {
  ParallelFor::Task run;
  void* closure;
};

void RunTask(void* context, size_t worker, size_t task) {
  const Job& job = *static_cast<const Job*>(context);
  job.run(job.closure, static_cast<int64_t>(task), static_cast<int>(worker));
}

}  // namespace

ThreadPool::ThreadPool(int threads) : fork_depth_(internal::ForkDepth()) {
  internal::WatchForks();
  const int helpers = CountHelpers(threads);
  if (helpers > 0) pool_ = axial_internal_pthreadpool_create(helpers + 1);
  if (pool_ != nullptr) workers_ = helpers + 1;
  // A spinning worker would take the CPU from one that has work.
  const int cpus = internal::CountUsableCpus();
  if (cpus > 0 && workers_ > cpus) flags_ = PTHREADPOOL_FLAG_YIELD_WORKERS;
}

ThreadPool::~ThreadPool() {
  if (HasThreads()) axial_internal_pthreadpool_destroy(pool_);
}

bool ThreadPool::HasThreads() const {
  return pool_ != nullptr && fork_depth_ == internal::ForkDepth();
}

void ThreadPool::Run(int64_t count, Task run, void* closure) {
  if (count < 2 || !HasThreads() ||
      busy_.exchange(true, std::memory_order_acquire)) {
    for (int64_t task = 0; task < count; ++task) run(closure, task, 0);
    return;
  }
  Job job{run, closure};
  axial_internal_pthreadpool_parallelize_1d_with_thread(
      pool_, RunTask, &job, static_cast<size_t>(count), flags_);
  busy_.store(false, std::memory_order_release);
}

}  // namespace axial
