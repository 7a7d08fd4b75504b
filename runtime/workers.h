// The threads of one call, each with its workspace.
#ifndef AXIAL_RUNTIME_WORKERS_H_
#define AXIAL_RUNTIME_WORKERS_H_

#include <algorithm>
#include <cstdint>

#include "axial/ops/context.h"
#include "axial/ops/plan/tiling.h"

namespace axial::internal {

// Workers write runs of at least this many bytes, where the shape allows.
inline constexpr int64_t kApartBytes = 4096;

class Workers {
 public:
  // One worker, on the calling thread.
  explicit Workers(char* workspace) : memory_(workspace) {}
  // `count` of the `offered` workers, whose workspaces lie `each` bytes apart.
  Workers(ParallelFor* parallel, int count, int offered, char* memory,
          int64_t each)
      : parallel_(parallel),
        count_(count),
        offered_(offered),
        memory_(memory),
        each_(each) {}

  int count() const { return count_; }
  char* workspace(int worker = 0) const { return memory_ + worker * each_; }

  // Calls `work(first, end, workspace)` for ranges that cover [0, total).
  template <typename Work>
  void Share(int64_t total, const Work& work) const {
    if (count_ == 1 || total == 1) return work(0, total, memory_);
    // Spare tasks even out slow cores, but need a workspace for every worker.
    const int64_t tasks = std::min<int64_t>(
        total, count_ == offered_ ? kTasksEach * count_ : count_);
    RunTasks(tasks, [&](int64_t task, int worker) {
      work(ShareStart(total, tasks, task), ShareStart(total, tasks, task + 1),
           workspace(tasks <= count_ ? static_cast<int>(task) : worker));
    });
  }

  // Calls `work(i)` for each i below count(), which may use workspace(i).
  template <typename Work>
  void Each(const Work& work) const {
    RunTasks(count_, [&](int64_t task, int /*worker*/) {
      work(static_cast<int>(task));
    });
  }

  static constexpr int64_t kTasksEach = 4;

 private:
  template <typename Task>
  void RunTasks(int64_t tasks, Task task) const {
    Dispatch(
        tasks,
        [](void* closure, int64_t index, int worker) {
          (*static_cast<Task*>(closure))(index, worker);
        },
        &task);
  }

  // Runs the tasks in the calling thread's floating-point mode, without which
  // a pool's threads would give other bits.
  void Dispatch(int64_t tasks, ParallelFor::Task run, void* closure) const;

  ParallelFor* parallel_ = nullptr;
  int count_ = 1;
  int offered_ = 1;
  char* memory_;
  int64_t each_ = 0;
};

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_WORKERS_H_
