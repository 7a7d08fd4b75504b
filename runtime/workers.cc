#include "axial/runtime/workers.h"

#include "axial/ops/plan/problem.h"
#include "axial/runtime/executors.h"

namespace axial::internal {
namespace {

// Flush-to-zero and rounding belong to a thread, so a pool's threads would
// otherwise give other bits than the caller's. <cfenv> would need libm, and
// takes far longer on x86.
#if defined(__x86_64__)
uint64_t FloatMode() { return __builtin_ia32_stmxcsr(); }
void SetFloatMode(uint64_t mode) { __builtin_ia32_ldmxcsr(mode); }
#else
uint64_t FloatMode() {
  uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void SetFloatMode(uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#endif

}  // namespace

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

void Launch(Executor executor, const Problem& problem, const Addresses& at,
            const Context& context, int offered) {
  alignas(kVectorBytes) char stack[kStackWorkspace];
  const bool lent = problem.ScratchSize(offered) > 0;
  executor(problem, at,
           Workers(context.parallel, problem.Workers(offered), offered,
                   lent ? static_cast<char*>(context.scratch) : stack,
                   lent ? problem.workspace_bytes : 0));
}

}  // namespace axial::internal
