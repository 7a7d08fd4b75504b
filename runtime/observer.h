// Lets tests and benchmarks see which strategies and kernels run.
#ifndef AXIAL_RUNTIME_OBSERVER_H_
#define AXIAL_RUNTIME_OBSERVER_H_

#include <atomic>
#include <string_view>

namespace axial::internal {

using KernelFunction = int (*)(void** arguments);

// Any thread that runs an op may call these.
class Observer {
 public:
  virtual void SeeStrategy(std::string_view name) = 0;
  // Returns the function to call: `tuned`, or another that does the same.
  virtual KernelFunction SeeKernel(const char* name, KernelFunction tuned) = 0;

 protected:
  ~Observer() = default;
};

// Null, unless a test or a benchmark has set it while no op was running.
inline std::atomic<Observer*> current_observer{nullptr};

inline Observer* CurrentObserver() {
  return current_observer.load(std::memory_order_relaxed);
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_OBSERVER_H_
