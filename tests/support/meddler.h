// A thread that keeps changing a tensor while an op reads it.
#ifndef AXIAL_TESTS_SUPPORT_MEDDLER_H_
#define AXIAL_TESTS_SUPPORT_MEDDLER_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <thread>

namespace axial::test {

// Inverts the bytes over and over, for as long as it lives.
class Meddler {
 public:
  Meddler(void* data, size_t size)
      : thread_([this, bytes = static_cast<volatile uint8_t*>(data), size] {
          for (started_ = true; !done_;) {
            for (size_t i = 0; i < size; ++i) bytes[i] = ~bytes[i];
          }
        }) {
    while (!started_) std::this_thread::yield();
  }
  Meddler(const Meddler&) = delete;
  Meddler& operator=(const Meddler&) = delete;
  ~Meddler() {
    done_ = true;
    thread_.join();
  }

 private:
  std::atomic<bool> started_{false}, done_{false};
  std::thread thread_;
};

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_MEDDLER_H_
