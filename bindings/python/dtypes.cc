#include "axial/bindings/python/dtypes.h"

#include <string_view>

#include "axial/bindings/python/numpy_api.h"

namespace axial::python {
namespace {

PyArray_Descr* AsDescr(nb::handle dtype) {
  return reinterpret_cast<PyArray_Descr*>(dtype.ptr());
}

bool IsBFloat16(const PyArray_Descr* descr) {
  return PyTypeNum_ISUSERDEF(descr->type_num) &&
         std::string_view(descr->typeobj->tp_name) == "ml_dtypes.bfloat16";
}

int TypeNumber(DType dtype) {
  // In the order of DType.
  constexpr int kNumbers[] = {
      NPY_BOOL,   NPY_INT8,    NPY_INT16,   NPY_INT32,     NPY_INT64,
      NPY_UINT8,  NPY_UINT16,  NPY_UINT32,  NPY_UINT64,    NPY_FLOAT16,
      NPY_NOTYPE, NPY_FLOAT32, NPY_FLOAT64, NPY_COMPLEX64, NPY_COMPLEX128};
  return kNumbers[static_cast<int>(dtype)];
}

}  // namespace

DType FromNumpyDType(const Argument& argument, nb::handle dtype) {
  PyArray_Descr* const descr = AsDescr(dtype);
  const npy_intp size = PyDataType_ELSIZE(descr);
  const int number = descr->type_num;
  if (number == NPY_FLOAT32) return DType::kFloat32;
  if (number == NPY_FLOAT64) return DType::kFloat64;
  if (number == NPY_FLOAT16) return DType::kFloat16;
  if (number == NPY_BOOL) return DType::kBool;
  if (number == NPY_COMPLEX64) return DType::kComplex64;
  if (number == NPY_COMPLEX128) return DType::kComplex128;
  if (PyTypeNum_ISINTEGER(number)) {
    return internal::IntegerType(static_cast<int>(size),
                                 PyTypeNum_ISSIGNED(number));
  }
  if (IsBFloat16(descr)) return DType::kBFloat16;
  if (size < 1 || size > internal::kMaxElementSize ||
      PyDataType_REFCHK(descr)) {
    Refuse(PyExc_TypeError, argument, nb::str("of dtype {}").format(dtype),
           "of a dtype that is 1 to 16 bytes of plain data");
  }
  return OpaqueDType(static_cast<int>(size));
}

nb::object ToNumpyDType(DType dtype) {
  if (dtype == DType::kBFloat16) {
    // Guarded by the GIL. A static's own lock could deadlock with an import's.
    static PyObject* cached = nullptr;
    if (cached == nullptr) cached = MlDType("bfloat16").release().ptr();
    return nb::borrow(cached);
  }
  return StealOrRaise(
      reinterpret_cast<PyObject*>(PyArray_DescrFromType(TypeNumber(dtype))));
}

nb::object MlDType(const char* name) {
  const nb::object type = nb::module_::import_("ml_dtypes").attr(name);
  return StealOrRaise(
      reinterpret_cast<PyObject*>(PyArray_DescrFromTypeObject(type.ptr())));
}

DType ToNumericDType(const Argument& argument, nb::handle value) {
  // NumPy parses names slowly, and knows "bfloat16" only after ml_dtypes loads.
  if (PyUnicode_Check(value.ptr())) {
    const auto is = [&](const char* name) {
      return PyUnicode_CompareWithASCIIString(value.ptr(), name) == 0;
    };
    if (is("int64")) return DType::kInt64;
    if (is("bfloat16")) return DType::kBFloat16;
  }
  PyArray_Descr* descr = nullptr;
  if (PyArray_DescrConverter2(value.ptr(), &descr) == 0) PyErr_Clear();
  const nb::object owner = nb::steal(reinterpret_cast<PyObject*>(descr));
  if (descr != nullptr && PyDataType_ISNOTSWAPPED(descr)) {
    const DType dtype = FromNumpyDType(argument, owner);
    if (dtype <= DType::kComplex128) return dtype;
  }
  Refuse(PyExc_TypeError, argument, nb::repr(value),
         "a NumPy bool, integer, float or complex type in native byte order, "
         "or bfloat16");
}

}  // namespace axial::python
