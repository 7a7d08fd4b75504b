// Measures the stack that a call uses.
#ifndef AXIAL_TESTS_RUNTIME_STACK_H_
#define AXIAL_TESTS_RUNTIME_STACK_H_

#include <gtest/gtest.h>
#include <pthread.h>

#include <algorithm>
#include <climits>
#include <cstdint>
#include <cstring>
#include <functional>

#include "axial/tests/support/guarded_memory.h"

namespace axial::test {

// Runs `body` on a thread with a small stack, and returns the bytes it used.
inline size_t StackUsedBy(const std::function<void()>& body) {
  constexpr uint8_t kPaint = 0xC7;
  // 16 KiB more than a call may use, for the thread's own records.
  const Pages stack(std::max<size_t>(PTHREAD_STACK_MIN, 80 << 10));
  std::memset(stack.begin(), kPaint, stack.size());
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack.begin(), stack.size());
  const auto start = [](void* function) {
    (*static_cast<const std::function<void()>*>(function))();
    return __builtin_frame_address(0);
  };
  pthread_t thread;
  void* top = stack.end();
  EXPECT_EQ(pthread_create(&thread, &attributes, start,
                           const_cast<std::function<void()>*>(&body)),
            0);
  pthread_join(thread, &top);
  pthread_attr_destroy(&attributes);
  return static_cast<uint8_t*>(top) -
         std::find_if(stack.begin(), stack.end(),
                      [](uint8_t byte) { return byte != kPaint; });
}

}  // namespace axial::test

#endif  // AXIAL_TESTS_RUNTIME_STACK_H_
