// NumPy's C API. The buffer protocol and DLPack cannot describe the ml_dtypes
// types of a NumPy array, and cost more per call than a small op does.
#ifndef AXIAL_BINDINGS_PYTHON_NUMPY_API_H_
#define AXIAL_BINDINGS_PYTHON_NUMPY_API_H_

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define PY_ARRAY_UNIQUE_SYMBOL axial_numpy_api
// One file holds the table of NumPy's functions.
#ifndef AXIAL_DEFINE_NUMPY_API
#define NO_IMPORT_ARRAY
#endif

#include <nanobind/nanobind.h>
#include <numpy/arrayobject.h>

namespace axial::python {

inline PyArrayObject* AsArray(nanobind::handle array) {
  return reinterpret_cast<PyArrayObject*>(array.ptr());
}

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_NUMPY_API_H_
