// Implementations of ParallelFor that use all the freedom that it allows.
#ifndef AXIAL_TESTS_SUPPORT_PARALLEL_H_
#define AXIAL_TESTS_SUPPORT_PARALLEL_H_

#include <cstdint>
#include <thread>
#include <vector>

#include "axial/ops/context.h"
#include "axial/tests/support/random.h"

namespace axial::test {

// Runs the tasks on the calling thread, in a seeded order and as any worker.
class ShuffledFor : public ParallelFor {
 public:
  ShuffledFor(int workers, uint64_t seed) : workers_(workers), random_(seed) {}

  int workers() const override { return workers_; }
  void Run(int64_t count, Task run, void* closure) override {
    for (const int64_t task : random_.Order(count)) {
      run(closure, task, static_cast<int>(random_.Below(workers_)));
    }
    tasks_ += count;
  }

  int64_t tasks() const { return tasks_; }

 private:
  int workers_;
  Random random_;
  int64_t tasks_ = 0;
};

// Starts a thread for each worker, and hands out the tasks from the last.
class ThreadedFor : public ParallelFor {
 public:
  explicit ThreadedFor(int workers) : workers_(workers) {}

  int workers() const override { return workers_; }
  void Run(int64_t count, Task run, void* closure) override {
    std::vector<std::thread> threads;
    threads.reserve(workers_);
    // Fixed shares: a shared counter would order the tasks, and so hide races.
    for (int worker = 0; worker < workers_; ++worker) {
      threads.emplace_back([this, count, run, closure, worker] {
        for (int64_t task = count - 1 - worker; task >= 0; task -= workers_) {
          run(closure, task, worker);
        }
      });
    }
    for (std::thread& thread : threads) thread.join();
  }

 private:
  int workers_;
};

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_PARALLEL_H_
