// Allocates results.
#ifndef AXIAL_BINDINGS_PYTHON_RESULT_MEMORY_H_
#define AXIAL_BINDINGS_PYTHON_RESULT_MEMORY_H_

#include "axial/bindings/python/errors.h"
#include "axial/ops/shape/shape.h"

namespace axial::python {

// A new, dense, uninitialised NumPy array that owns its memory. A large one
// starts on a cache line, unless the program has an allocator of its own.
nb::object NewArray(nb::handle numpy_dtype, const Shape& shape);

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_RESULT_MEMORY_H_
