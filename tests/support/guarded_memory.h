// Memory that touches an inaccessible page. Sanitizers cannot see into the
// kernels, so this is what catches a stray load or store.
#ifndef AXIAL_TESTS_SUPPORT_GUARDED_MEMORY_H_
#define AXIAL_TESTS_SUPPORT_GUARDED_MEMORY_H_

#include <cstddef>
#include <cstdint>
#include <memory>

namespace axial::test {

// Zeroed pages between two inaccessible ones. On Linux, untouched pages cost
// nothing.
class Pages {
 public:
  explicit Pages(size_t bytes);
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  uint8_t* begin() const { return begin_; }
  uint8_t* end() const { return begin_ + size_; }
  size_t size() const { return size_; }

 private:
  size_t size_;
  uint8_t* begin_;
};

enum class Edge { kFront, kBack };

// `bytes` bytes that lie `distance` bytes from the guard page at `edge`. They
// and a margin around them start as `filler`.
class GuardedMemory {
 public:
  GuardedMemory(size_t bytes, Edge edge, size_t distance, uint8_t filler);
  GuardedMemory(const GuardedMemory&) = delete;
  GuardedMemory& operator=(const GuardedMemory&) = delete;
  ~GuardedMemory();

  uint8_t* data() const { return data_; }
  bool MarginsAreFiller() const;
  bool IsAllFiller() const;

 private:
  bool IsFiller(const uint8_t* begin, const uint8_t* end) const;

  std::unique_ptr<Pages> pages_;
  size_t bytes_;
  uint8_t filler_;
  uint8_t* data_;
  uint8_t* margin_begin_;
  uint8_t* margin_end_;
};

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_GUARDED_MEMORY_H_
