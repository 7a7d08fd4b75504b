// Translates between NumPy's dtypes and axial's.
#ifndef AXIAL_BINDINGS_PYTHON_DTYPES_H_
#define AXIAL_BINDINGS_PYTHON_DTYPES_H_

#include <optional>

#include "axial/bindings/python/errors.h"
#include "axial/ops/shape/dtype.h"

namespace axial::python {

// The DType of a numpy.dtype, whatever its byte order. Any other plain type of
// 1 to 16 bytes is opaque; the rest raise TypeError.
DType FromNumpyDType(const Argument& argument, nb::handle dtype);

// Whether a numpy.dtype is complex, though not one of axial's complex types.
bool IsOpaqueComplex(nb::handle dtype);

// A numpy.dtype of `size` bytes of void, which remembers if they are complex.
nb::object OpaqueNumpyDType(int size, bool is_complex);

// The numpy.dtype of a DType that is not opaque.
nb::object ToNumpyDType(DType dtype);

// The numpy.dtype of ml_dtypes' type `name`.
nb::object MlDType(const char* name);

// Reads a `dtype=` argument: what numpy.dtype() takes, or the name of bfloat16
// or a float8 type. Nothing for None and for a byte order that is not native.
std::optional<DType> FindDType(const Argument& argument, nb::handle value);

// The same, but raises TypeError unless the ops can compute in the dtype.
DType ToNumericDType(const Argument& argument, nb::handle value);

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_DTYPES_H_
