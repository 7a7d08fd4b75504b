// Heap memory with an alignment. Windows has no std::aligned_alloc, nor has
// Android before version 9.
#ifndef AXIAL_RUNTIME_PLATFORM_ALIGNED_MEMORY_H_
#define AXIAL_RUNTIME_PLATFORM_ALIGNED_MEMORY_H_

#include <cstddef>
#include <cstdlib>

#if defined(_WIN32)
#include <malloc.h>
#endif

namespace axial::internal {

// AllocateAligned returns null if there is no room.
#if defined(_WIN32)
inline void* AllocateAligned(size_t alignment, size_t bytes) {
  return _aligned_malloc(bytes, alignment);
}
inline void FreeAligned(void* memory) { _aligned_free(memory); }
#else
inline void* AllocateAligned(size_t alignment, size_t bytes) {
  void* memory = nullptr;
  return posix_memalign(&memory, alignment, bytes) == 0 ? memory : nullptr;
}
inline void FreeAligned(void* memory) { std::free(memory); }
#endif

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_PLATFORM_ALIGNED_MEMORY_H_
