#include "pthreadpool.h"

int other_pthreadpool_calls = 0;

// What the pool calls, and what the real library's files call in one another.
extern "C" {
void* pthreadpool_create() {
  ++other_pthreadpool_calls;
  return nullptr;
}
void pthreadpool_destroy() { ++other_pthreadpool_calls; }
void pthreadpool_parallelize_1d_with_thread() { ++other_pthreadpool_calls; }
void pthreadpool_parallelize() { ++other_pthreadpool_calls; }
void pthreadpool_allocate() { ++other_pthreadpool_calls; }
void pthreadpool_deallocate() { ++other_pthreadpool_calls; }
}
