// Translates between NumPy's dtypes and axial's.
#ifndef AXIAL_BINDINGS_PYTHON_DTYPES_H_
#define AXIAL_BINDINGS_PYTHON_DTYPES_H_

#include "axial/bindings/python/errors.h"
#include "axial/ops/shape/dtype.h"

namespace axial::python {

// The DType of a numpy.dtype, whatever its byte order. Any other plain type of
// 1 to 16 bytes is opaque; the rest raise TypeError.
DType FromNumpyDType(const Argument& argument, nb::handle dtype);

// The numpy.dtype of a DType that is not opaque.
nb::object ToNumpyDType(DType dtype);

// The numpy.dtype of ml_dtypes' type `name`.
nb::object MlDType(const char* name);

// Reads a `dtype=` argument: what numpy.dtype() takes, or "bfloat16". Raises
// TypeError for None, an opaque type and a byte order that is not native.
DType ToNumericDType(const Argument& argument, nb::handle value);

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_DTYPES_H_
