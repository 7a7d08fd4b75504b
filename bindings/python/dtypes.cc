#include "axial/bindings/python/dtypes.h"

#include <nanobind/stl/string_view.h>

#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "axial/bindings/python/numpy_api.h"

namespace axial::python {
namespace {

constexpr char kComplexMark[] = "axial_complex";

PyArray_Descr* AsDescr(nb::handle dtype) {
  return reinterpret_cast<PyArray_Descr*>(dtype.ptr());
}

constexpr DType kMlDTypes[] = {DType::kBFloat16,       DType::kFloat8E4M3FN,
                               DType::kFloat8E4M3FNUZ, DType::kFloat8E5M2,
                               DType::kFloat8E5M2FNUZ, DType::kFloat8E8M0};

// The dtype that ml_dtypes knows by `name`, if axial computes with it.
std::optional<DType> FindMlDType(std::string_view name) {
  for (const DType dtype : kMlDTypes) {
    if (name == DTypeName(dtype)) return dtype;
  }
  return std::nullopt;
}

// The full name of a user-defined dtype's scalar type. NumPy never gives such
// a type's number to another, so each name is looked up once, under the GIL.
std::string_view UserTypeName(const PyArray_Descr* descr) {
  static auto* const names = new std::map<int, std::string>;
  auto found = names->find(descr->type_num);
  if (found == names->end()) {
    const nb::str name =
        nb::type_name(reinterpret_cast<PyObject*>(descr->typeobj));
    found = names->emplace(descr->type_num, name.c_str()).first;
  }
  return found->second;
}

std::optional<DType> FindMlDType(const PyArray_Descr* descr) {
  constexpr std::string_view kModule = "ml_dtypes.";
  if (!PyTypeNum_ISUSERDEF(descr->type_num)) return std::nullopt;
  const std::string_view name = UserTypeName(descr);
  if (name.substr(0, kModule.size()) != kModule) return std::nullopt;
  return FindMlDType(name.substr(kModule.size()));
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
  if (const std::optional<DType> found = FindMlDType(descr)) return *found;
  if (size < 1 || size > internal::kMaxElementSize ||
      PyDataType_REFCHK(descr)) {
    Refuse(PyExc_TypeError, argument, nb::str("of dtype {}").format(dtype),
           "of a dtype that is 1 to 16 bytes of plain data");
  }
  return OpaqueDType(static_cast<int>(size));
}

bool IsOpaqueComplex(nb::handle dtype) {
  const PyArray_Descr* const descr = AsDescr(dtype);
  // ml_dtypes has complex32 and bcomplex32.
  if (PyTypeNum_ISUSERDEF(descr->type_num)) {
    return UserTypeName(descr).find("complex") != std::string_view::npos;
  }
  PyObject* const metadata = PyDataType_METADATA(descr);
  return metadata != nullptr &&
         PyDict_GetItemString(metadata, kComplexMark) != nullptr;
}

nb::object OpaqueNumpyDType(int size, bool is_complex) {
  const nb::object make = nb::module_::import_("numpy").attr("dtype");
  const nb::str name = nb::str("V{}").format(size);
  if (!is_complex) return make(name);
  nb::dict metadata;
  metadata[kComplexMark] = true;
  return make(name, nb::arg("metadata") = metadata);
}

nb::object ToNumpyDType(DType dtype) {
  if (dtype == DType::kBFloat16 || dtype > DType::kComplex128) {
    // Guarded by the GIL. A static's own lock could deadlock with an import's.
    static PyObject* cache[std::size(internal::kNumericTypes)] = {};
    PyObject*& cached = cache[static_cast<int>(dtype)];
    if (cached == nullptr)
      cached = MlDType(std::string(DTypeName(dtype)).c_str()).release().ptr();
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

std::optional<DType> FindDType(const Argument& argument, nb::handle value) {
  // NumPy parses names slowly, and knows ml_dtypes' only after that has loaded.
  if (std::string_view name;
      PyUnicode_Check(value.ptr()) && nb::try_cast(value, name)) {
    for (const DType common :
         {DType::kInt64, DType::kFloat32, DType::kFloat64}) {
      if (name == DTypeName(common)) return common;
    }
    if (const std::optional<DType> found = FindMlDType(name)) return found;
  }
  PyArray_Descr* descr = nullptr;
  if (PyArray_DescrConverter2(value.ptr(), &descr) == 0) PyErr_Clear();
  const nb::object owner = nb::steal(reinterpret_cast<PyObject*>(descr));
  if (descr == nullptr || !PyDataType_ISNOTSWAPPED(descr)) return std::nullopt;
  return FromNumpyDType(argument, owner);
}

DType ToNumericDType(const Argument& argument, nb::handle value) {
  const std::optional<DType> dtype = FindDType(argument, value);
  if (dtype && *dtype <= DType::kComplex128) return *dtype;
  Refuse(PyExc_TypeError, argument, nb::repr(value),
         "a NumPy bool, integer, float or complex type in native byte order, "
         "or bfloat16");
}

}  // namespace axial::python
