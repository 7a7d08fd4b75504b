#include "axial/tests/support/guarded_memory.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>
#include <vector>

#if defined(_WIN32)
#include <windows.h>
#elif !defined(__wasm__)
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace axial::test {
namespace {

constexpr size_t kMargin = 256;
// Mapping pages costs more than most trials, so those of this size are reused.
// WebAssembly has no room for thousands of large ones.
constexpr size_t kReusedBytes =
    sizeof(void*) == 8 ? size_t{16} << 20 : 16 << 10;

// Map returns `bytes` with a guard page on each side, or null.
#if defined(_WIN32)

size_t PageSize() { return 4096; }
void* Map(size_t bytes) {
  auto* const first = static_cast<uint8_t*>(VirtualAlloc(
      nullptr, bytes + 2 * PageSize(), MEM_RESERVE, PAGE_NOACCESS));
  if (first == nullptr) return nullptr;
  return VirtualAlloc(first + PageSize(), bytes, MEM_COMMIT, PAGE_READWRITE);
}
void Unmap(uint8_t* begin, size_t /*bytes*/) {
  VirtualFree(begin - PageSize(), 0, MEM_RELEASE);
}

#elif defined(__wasm__)

// No page can be protected, so only the margins show a stray store.
size_t PageSize() { return 4096; }
void* Map(size_t bytes) {
  void* const memory = std::aligned_alloc(PageSize(), bytes);
  return memory != nullptr ? std::memset(memory, 0, bytes) : nullptr;
}
void Unmap(uint8_t* begin, size_t /*bytes*/) { std::free(begin); }

#else

size_t PageSize() { return sysconf(_SC_PAGESIZE); }
void* Map(size_t bytes) {
  void* const first = mmap(nullptr, bytes + 2 * PageSize(), PROT_NONE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (first == MAP_FAILED) return nullptr;
  void* const begin = static_cast<uint8_t*>(first) + PageSize();
  return mprotect(begin, bytes, PROT_READ | PROT_WRITE) == 0 ? begin : nullptr;
}
void Unmap(uint8_t* begin, size_t bytes) {
  munmap(begin - PageSize(), bytes + 2 * PageSize());
}

#endif

std::vector<std::unique_ptr<Pages>>& SparePages() {
#if defined(__MINGW64__)
  // Never destroyed: MinGW frees a thread's variables before their destructors.
  thread_local auto& spare = *new std::vector<std::unique_ptr<Pages>>;
#else
  thread_local std::vector<std::unique_ptr<Pages>> spare;
#endif
  return spare;
}

std::unique_ptr<Pages> TakePages(size_t bytes) {
  if (bytes > kReusedBytes || SparePages().empty()) {
    return std::make_unique<Pages>(std::max(bytes, kReusedBytes));
  }
  std::unique_ptr<Pages> pages = std::move(SparePages().back());
  SparePages().pop_back();
  return pages;
}

}  // namespace

// At least one page, since qemu refuses to protect none.
Pages::Pages(size_t bytes)
    : size_((std::max<size_t>(bytes, 1) + PageSize() - 1) & -PageSize()),
      begin_(static_cast<uint8_t*>(Map(size_))) {
  if (begin_ == nullptr) {
    std::perror("Mapping a test's memory");
    std::abort();
  }
}

Pages::~Pages() { Unmap(begin_, size_); }

GuardedMemory::GuardedMemory(size_t bytes, Edge edge, size_t distance,
                             uint8_t filler)
    : pages_(TakePages(distance + bytes + kMargin)),
      bytes_(bytes),
      filler_(filler) {
  const bool front = edge == Edge::kFront;
  data_ = front ? pages_->begin() + distance : pages_->end() - distance - bytes;
  margin_begin_ = front ? pages_->begin() : data_ - kMargin;
  margin_end_ = front ? data_ + bytes + kMargin : pages_->end();
  std::memset(margin_begin_, filler, margin_end_ - margin_begin_);
}

GuardedMemory::~GuardedMemory() {
  if (pages_->size() == kReusedBytes) SparePages().push_back(std::move(pages_));
}

bool GuardedMemory::IsFiller(const uint8_t* begin, const uint8_t* end) const {
  return begin == end || (*begin == filler_ &&
                          std::memcmp(begin, begin + 1, end - begin - 1) == 0);
}

bool GuardedMemory::MarginsAreFiller() const {
  return IsFiller(margin_begin_, data_) &&
         IsFiller(data_ + bytes_, margin_end_);
}

bool GuardedMemory::IsAllFiller() const {
  return IsFiller(margin_begin_, margin_end_);
}

}  // namespace axial::test
