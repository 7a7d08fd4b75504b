// The two ways in which a C call ends: by running now, or by storing a plan.
#ifndef AXIAL_BINDINGS_C_EXECUTION_H_
#define AXIAL_BINDINGS_C_EXECUTION_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "axial/bindings/c/call.h"
#include "axial/c_api.h"
#include "axial/ops/context.h"
#include "axial/ops/plan.h"
#include "axial/ops/status.h"

namespace axial::internal {

// An axial_context, or null, as a Context.
class CContext final : private ParallelFor {
 public:
  Status Read(std::string_view op, const axial_context* context);
  // Lives as long as this object.
  Context get() {
    return {fields_.parallel_for != nullptr ? static_cast<ParallelFor*>(this)
                                            : nullptr,
            fields_.scratch, fields_.scratch_size};
  }

  // Never called. It keeps the virtual destructor from needing libstdc++.
  static void operator delete(void* /*memory*/) {}
  static void* operator new(size_t size) = delete;

 private:
  int workers() const override { return fields_.workers; }
  void Run(int64_t count, Task run, void* closure) override;

  axial_context fields_ = {};
};

// Ends `call` with the Status of `run(const Context&)`.
template <typename Run>
axial_status RunOnce(CCall& call, const axial_context* context,
                     axial_error* error, const Run& run) {
  CContext lent;
  call.Check(lent.Read(call.op(), context));
  if (call.ok()) call.Check(run(lent.get()));
  return call.Finish(error);
}

// Ends `call` by copying `plan` into the caller's memory.
axial_status StorePlan(CCall& call, const Result<Plan>& plan,
                       axial_plan* memory, size_t size, axial_error* error);

}  // namespace axial::internal

#endif  // AXIAL_BINDINGS_C_EXECUTION_H_
