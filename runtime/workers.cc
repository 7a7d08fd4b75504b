#include "axial/runtime/workers.h"

#include "axial/runtime/platform/float_mode.h"

namespace axial::internal {

void Workers::Dispatch(int64_t tasks, ParallelFor::Task run,
                       void* closure) const {
  struct Job {
    ParallelFor::Task run;
    void* closure;
    uint64_t mode;
  } job = {run, closure, FloatMode()};
  parallel_->Run(
      tasks,
      [](void* opaque, int64_t task, int worker) {
        const Job& shared = *static_cast<Job*>(opaque);
        const uint64_t own = FloatMode();
        SetFloatMode(shared.mode);
        shared.run(shared.closure, task, worker);
        SetFloatMode(own);
      },
      &job);
}

}  // namespace axial::internal
