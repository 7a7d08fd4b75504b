// The consumer's side of Python's DLPack protocol.
#ifndef AXIAL_BINDINGS_PYTHON_DLPACK_IMPORT_H_
#define AXIAL_BINDINGS_PYTHON_DLPACK_IMPORT_H_

#include "axial/bindings/python/errors.h"

namespace axial::python {

// A capsule from before DLPack 1.0, such as JAX's, cannot say that it is
// read-only. So it counts as writable only if the caller gave it as an output.
enum class TensorRole : bool { kInput, kOutput };

// Returns a NumPy array over the memory of `tensor`, or raises TypeError if it
// has no __dlpack__. Unlike numpy.from_dlpack, it takes bfloat16 and float8.
nb::object ImportDlPack(const Argument& argument, nb::handle tensor,
                        TensorRole role);

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_DLPACK_IMPORT_H_
