// The threads and the memory that a caller lends to an op.
#ifndef AXIAL_OPS_CONTEXT_H_
#define AXIAL_OPS_CONTEXT_H_

#include <cstddef>
#include <cstdint>

namespace axial {

// Runs tasks on the caller's threads. Results never depend on the number of
// workers or on the order of the tasks.
class ParallelFor {
 public:
  using Task = void (*)(void* closure, int64_t task, int worker);

  virtual ~ParallelFor() = default;

  // How many tasks can run at once, counting the calling thread.
  virtual int workers() const = 0;

  // Calls `run(closure, task, worker)` once for each task in [0, count), and
  // returns when all are done. `worker` is in [0, workers()), and no two tasks
  // of this call run with the same one at the same time.
  virtual void Run(int64_t count, Task run, void* closure) = 0;
};

struct Context {
  // Null runs the op on the calling thread.
  ParallelFor* parallel = nullptr;
  // At least Plan::scratch_size() bytes, aligned to Plan::scratch_alignment().
  // One call uses it at a time.
  void* scratch = nullptr;
  size_t scratch_size = 0;
};

}  // namespace axial

#endif  // AXIAL_OPS_CONTEXT_H_
