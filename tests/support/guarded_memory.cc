#include "axial/tests/support/guarded_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>
#include <vector>

namespace axial::test {
namespace {

constexpr size_t kMargin = 256;
// Mapping pages costs more than most trials, so those of this size are reused.
constexpr size_t kReusedBytes = size_t{16} << 20;

size_t PageSize() { return sysconf(_SC_PAGESIZE); }

std::vector<std::unique_ptr<Pages>>& SparePages() {
  thread_local std::vector<std::unique_ptr<Pages>> spare;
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
    : size_((std::max<size_t>(bytes, 1) + PageSize() - 1) & -PageSize()) {
  void* mapping = mmap(nullptr, size_ + 2 * PageSize(), PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  begin_ = static_cast<uint8_t*>(mapping) + PageSize();
  if (mapping == MAP_FAILED ||
      mprotect(begin_, size_, PROT_READ | PROT_WRITE) != 0) {
    std::perror("Mapping a test's memory");
    std::abort();
  }
}

Pages::~Pages() { munmap(begin_ - PageSize(), size_ + 2 * PageSize()); }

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
