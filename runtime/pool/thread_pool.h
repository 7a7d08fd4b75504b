// A ready-made ParallelFor, for callers that have no threads of their own.
#ifndef AXIAL_RUNTIME_POOL_THREAD_POOL_H_
#define AXIAL_RUNTIME_POOL_THREAD_POOL_H_

#include <atomic>
#include <cstdint>

#include "axial/ops/context.h"

struct pthreadpool;

namespace axial {

// Threads that spin for under a millisecond after each call, then sleep. The
// workers serve one call at a time. A call that cannot have them runs on its
// own thread instead of waiting: one from inside a task, one while another
// thread's is running, and any in a child that was forked after the pool was
// made.
//
//   ThreadPool pool(4);
//   Status status = CumSum(input, /*axis=*/1, output, {}, Context{&pool});
class ThreadPool final : public ParallelFor {
 public:
  // `threads` counts the caller, and is clamped to [1, 256]. The pool is
  // smaller if the system cannot start that many.
  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool() override;

  int workers() const override { return workers_; }
  void Run(int64_t count, Task run, void* closure) override;

 private:
  bool HasThreads() const;

  pthreadpool* pool_ = nullptr;
  int workers_ = 1;
  uint32_t flags_ = 0;
  uint64_t fork_depth_;
  std::atomic<bool> busy_{false};
};

}  // namespace axial

#endif  // AXIAL_RUNTIME_POOL_THREAD_POOL_H_
