#include "axial/bindings/python/threads.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string_view>

#include "axial/bindings/python/arguments.h"
#include "axial/runtime/platform/threads.h"
#include "axial/runtime/pool/thread_pool.h"

namespace axial::python {
namespace {

// The pool of the latest request, guarded by the GIL. A running op shares it,
// so another thread may replace it at any time.
struct Cache {
  int64_t threads = 0;
  uint64_t fork_depth = 0;
  std::shared_ptr<ParallelFor> pool;
};

Cache& GetCache() {
  // Never destroyed: daemon threads may outlive static destructors.
  static Cache* const cache = new Cache;
  return *cache;
}

}  // namespace

std::shared_ptr<ParallelFor> PoolFor(std::string_view op, nb::handle threads) {
  const int64_t count = ToInt({op, "threads"}, threads);
  if (count == 1) return nullptr;
  if (count < 1) {
    Refuse(PyExc_ValueError, {op, "threads"}, threads, "at least 1");
  }
  Cache& cache = GetCache();
  // A pool watches for forks, and has no threads in a child.
  if (cache.threads != count || cache.fork_depth != internal::ForkDepth()) {
    const int cpus = internal::CountUsableCpus();
    const auto pool = std::make_shared<ThreadPool>(static_cast<int>(
        std::min<int64_t>(count, cpus > 0 ? cpus : internal::kMaxThreads)));
    cache = {count, internal::ForkDepth(), pool};
  }
  return cache.pool;
}

}  // namespace axial::python
