// Runs an op without the GIL, on the module's cached pool.
#ifndef AXIAL_BINDINGS_PYTHON_THREADS_H_
#define AXIAL_BINDINGS_PYTHON_THREADS_H_

#include <cstdint>
#include <memory>
#include <string_view>

#include "axial/bindings/python/errors.h"
#include "axial/ops/context.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial::python {

// Returns the pool for a `threads=` argument, or null for one thread.
std::shared_ptr<ParallelFor> PoolFor(std::string_view op, nb::handle threads);

// An op on so few is over sooner than the GIL could be handed to another thread
// and back.
inline constexpr int64_t kMostSmallElements = 4096;
inline bool IsSmall(const Shape& shape) {
  return internal::ElementCount(shape) <= kMostSmallElements;
}

// Calls `body(const Context&)` without the GIL, and raises its Status.
template <typename Body>
void RunWithoutGil(ParallelFor* pool, const Body& body) {
  RaiseIfError([&] {
    const nb::gil_scoped_release release;
    return body(Context{pool});
  }());
}

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_THREADS_H_
