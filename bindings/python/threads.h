// Runs an op without the GIL, on the module's cached pool.
#ifndef AXIAL_BINDINGS_PYTHON_THREADS_H_
#define AXIAL_BINDINGS_PYTHON_THREADS_H_

#include <memory>
#include <string_view>

#include "axial/bindings/python/errors.h"
#include "axial/ops/context.h"
#include "axial/ops/status.h"

namespace axial::python {

// Returns the pool for a `threads=` argument, or null for one thread.
std::shared_ptr<ParallelFor> PoolFor(std::string_view op, nb::handle threads);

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
