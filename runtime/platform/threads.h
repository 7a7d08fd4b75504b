// What a pool needs to know of the system's threads.
#ifndef AXIAL_RUNTIME_PLATFORM_THREADS_H_
#define AXIAL_RUNTIME_PLATFORM_THREADS_H_

#include <cstdint>

namespace axial::internal {

inline constexpr int kMaxThreads = 256;

// How many of `wanted` more threads, at most kMaxThreads, can run at once.
int CountStartableThreads(int wanted);

// The CPUs that this process may run on, or 0 if the system does not tell.
int CountUsableCpus();

// ForkDepth is one greater in each child that is forked after WatchForks.
void WatchForks();
uint64_t ForkDepth();

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_PLATFORM_THREADS_H_
