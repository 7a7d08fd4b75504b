#include "axial/runtime/pool/thread_pool.h"

#include <axial_pthreadpool.h>
#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace axial {
namespace {

constexpr int kMaxThreads = 256;

// Grows by one in each forked child. Reading it is cheaper than getpid().
std::atomic<uint64_t> fork_depth{0};

uint64_t WatchForks() {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once,
               [] { pthread_atfork(nullptr, nullptr, [] { ++fork_depth; }); });
  return fork_depth;
}

// pthreadpool waits forever for a thread that failed to start, so find out
// first how many of `wanted` can run at once.
int CountStartableThreads(int wanted) {
  pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
  const auto pass_gate = [](void* mutex) -> void* {
    pthread_mutex_lock(static_cast<pthread_mutex_t*>(mutex));
    pthread_mutex_unlock(static_cast<pthread_mutex_t*>(mutex));
    return nullptr;
  };
  pthread_t threads[kMaxThreads];
  int started = 0;
  pthread_mutex_lock(&gate);
  while (started < wanted &&
         pthread_create(&threads[started], nullptr, pass_gate, &gate) == 0) {
    ++started;
  }
  pthread_mutex_unlock(&gate);
  for (int i = 0; i < started; ++i) pthread_join(threads[i], nullptr);
  // At the system's limit, leave the rest of the program some room.
  return started == wanted ? started : started / 2;
}

bool ExceedsCpus(int threads) {
  cpu_set_t cpus;
  return sched_getaffinity(0, sizeof(cpus), &cpus) == 0 &&
         threads > CPU_COUNT(&cpus);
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

ThreadPool::ThreadPool(int threads) : fork_depth_(WatchForks()) {
  const int helpers =
      CountStartableThreads(std::clamp(threads, 1, kMaxThreads) - 1);
  if (helpers > 0) pool_ = axial_internal_pthreadpool_create(helpers + 1);
  if (pool_ != nullptr) workers_ = helpers + 1;
  // A spinning worker would take the CPU from one that has work.
  if (ExceedsCpus(workers_)) flags_ = PTHREADPOOL_FLAG_YIELD_WORKERS;
}

ThreadPool::~ThreadPool() {
  if (HasThreads()) axial_internal_pthreadpool_destroy(pool_);
}

bool ThreadPool::HasThreads() const {
  return pool_ != nullptr &&
         fork_depth_ == fork_depth.load(std::memory_order_relaxed);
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
