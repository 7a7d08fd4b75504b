#include "axial/runtime/platform/threads.h"

#include <atomic>

#include "axial/ops/builtins.h"

#if defined(_WIN32)
#include <windows.h>
#elif !defined(__wasm__)
#include <pthread.h>
#include <sched.h>
#include <unistd.h>
#endif

namespace axial::internal {
namespace {

// Reading it is cheaper than getpid().
std::atomic<uint64_t> fork_depth{0};

}  // namespace

uint64_t ForkDepth() { return fork_depth.load(std::memory_order_relaxed); }

#if defined(_WIN32)

int CountStartableThreads(int wanted) {
  const LPTHREAD_START_ROUTINE leave = [](void*) -> DWORD { return 0; };
  HANDLE threads[kMaxThreads];
  int started = 0;
  for (; started < wanted; ++started) {
    threads[started] =
        CreateThread(nullptr, 0, leave, nullptr, CREATE_SUSPENDED, nullptr);
    if (threads[started] == nullptr) break;
  }
  for (int i = 0; i < started; ++i) {
    ResumeThread(threads[i]);
    WaitForSingleObject(threads[i], INFINITE);
    CloseHandle(threads[i]);
  }
  return started;
}

int CountUsableCpus() {
  DWORD_PTR own = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
  return CountOnes(own);
}

void WatchForks() {}

#elif defined(__wasm__)

// The module has no shared memory.
int CountStartableThreads(int /*wanted*/) { return 0; }
int CountUsableCpus() { return 1; }
void WatchForks() {}

#else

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
  return started;
}

int CountUsableCpus() {
#if defined(__linux__)
  cpu_set_t cpus;
  return sched_getaffinity(0, sizeof(cpus), &cpus) == 0 ? CPU_COUNT(&cpus) : 0;
#else
  const auto cpus = sysconf(_SC_NPROCESSORS_ONLN);
  return cpus > 0 ? static_cast<int>(cpus) : 0;
#endif
}

void WatchForks() {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once,
               [] { pthread_atfork(nullptr, nullptr, [] { ++fork_depth; }); });
}

#endif

}  // namespace axial::internal
