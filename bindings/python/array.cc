#include "axial/bindings/python/array.h"

#include <cstdint>
#include <utility>

#include "axial/bindings/python/dlpack_import.h"
#include "axial/bindings/python/dtypes.h"
#include "axial/bindings/python/numpy_api.h"
#include "axial/bindings/python/result_memory.h"

namespace axial::python {
namespace {

nb::handle DTypeOfArray(nb::handle array) {
  return reinterpret_cast<PyObject*>(PyArray_DESCR(AsArray(array)));
}

// NumPy's constructors take over a reference to the dtype.
PyArray_Descr* NewReference(nb::handle dtype) {
  return reinterpret_cast<PyArray_Descr*>(dtype.inc_ref().ptr());
}

// Refuses a rank or a dtype that axial does not have.
DType CheckedDType(const Argument& argument, nb::handle array) {
  const int rank = PyArray_NDIM(AsArray(array));
  if (rank > kMaxRank) {
    Raise(internal::Invalid(argument.op, argument.name, " rank is ", rank,
                            ", but must be at most ", kMaxRank));
  }
  return FromNumpyDType(argument, DTypeOfArray(array));
}

bool HasPlainElements(const Argument& argument, nb::handle object) {
  const int size = SizeOf(CheckedDType(argument, object));
  PyArrayObject* const array = AsArray(object);
  if (!PyArray_ISNOTSWAPPED(array) || !PyArray_ISALIGNED(array)) return false;
  if (PyArray_IS_C_CONTIGUOUS(array)) return true;
  for (int axis = 0; axis < PyArray_NDIM(array); ++axis) {
    if (PyArray_DIM(array, axis) > 1 &&
        PyArray_STRIDE(array, axis) % size != 0) {
      return false;
    }
  }
  return true;
}

nb::object CopyToPlainElements(nb::handle array) {
  PyArray_Descr* const native =
      PyArray_ISNOTSWAPPED(AsArray(array))
          ? NewReference(DTypeOfArray(array))
          : PyArray_DescrNewByteorder(PyArray_DESCR(AsArray(array)),
                                      NPY_NATIVE);
  if (native == nullptr) throw nb::python_error();
  return StealOrRaise(PyArray_FromArray(
      AsArray(array), native, NPY_ARRAY_CARRAY | NPY_ARRAY_ENSURECOPY));
}

// `dtype` is the array's, or any one-byte type for strides in bytes.
MutableTensorView Describe(PyArrayObject* array, DType dtype) {
  const int rank = PyArray_NDIM(array);
  const int size = SizeOf(dtype);
  int64_t strides[kMaxRank];
  for (int axis = 0; axis < rank; ++axis) {
    strides[axis] = PyArray_STRIDE(array, axis) / size;
  }
  return {PyArray_DATA(array), dtype, IntSpan(PyArray_DIMS(array), rank),
          IntSpan(strides, rank)};
}

nb::object Import(const Argument& argument, nb::handle value, TensorRole role) {
  if (PyArray_CheckExact(value.ptr())) return nb::borrow(value);
  if (PyArray_Check(value.ptr())) {
    // Ignoring a mask would give a wrong result without a word.
    if (nb::isinstance(value,
                       nb::module_::import_("numpy.ma").attr("MaskedArray"))) {
      Refuse(PyExc_TypeError, argument, nb::str("a masked array"),
             "filled first");
    }
    return nb::borrow(value);
  }
  if (PyArray_IsScalar(value.ptr(), Generic)) {
    nb::object array = StealOrRaise(PyArray_FromScalar(value.ptr(), nullptr));
    // It is a copy, so a write would be lost.
    PyArray_CLEARFLAGS(AsArray(array), NPY_ARRAY_WRITEABLE);
    return array;
  }
  return ImportDlPack(argument, value, role);
}

}  // namespace

nb::object ToNumpy(const Argument& argument, nb::handle value) {
  return Import(argument, value, TensorRole::kInput);
}

nb::object FromArrayLike(nb::handle value) {
  if (PyArray_Check(value.ptr()) || nb::hasattr(value, "__dlpack__"))
    return nb::borrow(value);
  return StealOrRaise(PyArray_FROM_O(value.ptr()));
}

Array::Array(const Argument& argument, nb::object array)
    : array_(std::move(array)),
      view_(Describe(AsArray(array_), CheckedDType(argument, array_))) {}

Array Array::Input(const Argument& argument, nb::handle value) {
  nb::object array = ToNumpy(argument, value);
  if (!HasPlainElements(argument, array)) array = CopyToPlainElements(array);
  return {argument, std::move(array)};
}

Array Array::Output(const Argument& argument, nb::handle value) {
  nb::object array = Import(argument, value, TensorRole::kOutput);
  if (!PyArray_ISWRITEABLE(AsArray(array))) {
    Refuse(PyExc_ValueError, argument, nb::str("read-only"), "writable");
  }
  if (!HasPlainElements(argument, array)) {
    Refuse(PyExc_ValueError, argument, nb::str("byte-swapped or unaligned"),
           "aligned, in native byte order, with strides of whole elements");
  }
  return {argument, std::move(array)};
}

Array Array::Empty(nb::handle numpy_dtype, const Shape& shape) {
  return {{"Empty", "output"}, NewArray(numpy_dtype, shape)};
}

nb::handle Array::numpy_dtype() const { return DTypeOfArray(array_); }

nb::object Array::ArrayOrScalar() const {
  return StealOrRaise(PyArray_Return(AsArray(array_.inc_ref())));
}

MutableTensorView ByteLayout(const Argument& argument, nb::handle array) {
  CheckedDType(argument, array);
  return Describe(AsArray(array), OpaqueDType(1));
}

nb::object ViewOf(nb::handle array, const MutableTensorView& byte_layout) {
  // Strides that are never followed must still be whole elements for PyTorch.
  const Shape& shape = byte_layout.shape();
  const bool empty = internal::ElementCount(shape) == 0;
  Shape strides = byte_layout.strides();
  for (int axis = 0; axis < shape.rank(); ++axis) {
    if (empty || shape[axis] == 1) {
      strides[axis] = PyArray_ITEMSIZE(AsArray(array));
    }
  }
  nb::object view = StealOrRaise(PyArray_NewFromDescr(
      &PyArray_Type, NewReference(DTypeOfArray(array)), shape.rank(),
      shape.data(), strides.data(), byte_layout.data(),
      PyArray_FLAGS(AsArray(array)) & NPY_ARRAY_WRITEABLE, nullptr));
  if (PyArray_SetBaseObject(AsArray(view), array.inc_ref().ptr()) < 0) {
    throw nb::python_error();
  }
  return view;
}

}  // namespace axial::python
