#include "axial/bindings/python/threads.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string_view>

#include "axial/bindings/python/arguments.h"
#include "axial/runtime/pool/thread_pool.h"

namespace axial::python {
namespace {

// The pool of the latest request, guarded by the GIL. A running op shares it,
// so another thread may replace it at any time.
struct Cache {
  int64_t threads = 0;
  std::shared_ptr<ParallelFor> pool;
};

Cache& GetCache() {
  // Never destroyed: daemon threads may outlive static destructors.
  static Cache* const cache = [] {
    pthread_atfork(nullptr, nullptr, [] { GetCache().threads = 0; });
    return new Cache;
  }();
  return *cache;
}

int UsableCpus() {
  cpu_set_t cpus;
  return sched_getaffinity(0, sizeof(cpus), &cpus) == 0 ? CPU_COUNT(&cpus)
                                                        : CPU_SETSIZE;
}

}  // namespace

std::shared_ptr<ParallelFor> PoolFor(std::string_view op, nb::handle threads) {
  const int64_t count = ToInt({op, "threads"}, threads);
  if (count == 1) return nullptr;
  if (count < 1) {
    Refuse(PyExc_ValueError, {op, "threads"}, threads, "at least 1");
  }
  Cache& cache = GetCache();
  if (cache.threads != count) {
    cache.pool = std::make_shared<ThreadPool>(
        static_cast<int>(std::min<int64_t>(count, UsableCpus())));
    cache.threads = count;
  }
  return cache.pool;
}

}  // namespace axial::python
