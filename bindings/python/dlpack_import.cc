#include "axial/bindings/python/dlpack_import.h"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>

#include "axial/bindings/dlpack/dl_tensor.h"
#include "axial/bindings/python/dtypes.h"
#include "axial/bindings/python/numpy_api.h"
#include "dlpack/dlpack.h"

namespace axial::python {
namespace {

// DLPack 1.1's flag that each value of fewer than 8 bits has a byte to itself.
constexpr uint64_t kSubbyteTypePadded = 4;

// DLPack 1.1 numbers these types from kFirstFloat8Code.
constexpr int kFirstFloat8Code = 7;
constexpr const char* kFloat8Names[] = {
    "float8_e3m4",     "float8_e4m3", "float8_e4m3b11fnuz", "float8_e4m3fn",
    "float8_e4m3fnuz", "float8_e5m2", "float8_e5m2fnuz",    "float8_e8m0fnu"};

nb::object NumpyDTypeOf(DLDataType type, DType dtype) {
  if (dtype <= DType::kComplex128) return ToNumpyDType(dtype);
  const int float8 = type.code - kFirstFloat8Code;
  if (type.bits == 8 && type.lanes == 1 && float8 >= 0 &&
      float8 < static_cast<int>(std::size(kFloat8Names))) {
    return MlDType(kFloat8Names[float8]);
  }
  return OpaqueNumpyDType(SizeOf(dtype), internal::IsOpaqueComplex(type));
}

// Whether `tensor` has the attribute or method `name`, and it gives true.
bool Says(nb::handle tensor, nb::handle name) {
  const nb::object attribute = nb::getattr(tensor, name, nb::none());
  return static_cast<bool>(nb::bool_(
      PyCallable_Check(attribute.ptr()) != 0 ? attribute() : attribute));
}

// The start of DLPack 1.3's DLPackExchangeAPI.
struct ExchangeApi {
  DLPackVersion version;
  void* previous;
  void* allocate;
  int (*export_tensor)(void* object, DLManagedTensorVersioned** managed);
};

// Exports through the type's C functions, which spares the microseconds that
// PyTorch's __dlpack__ takes. Null leaves the tensor, and any error, to that.
DLManagedTensorVersioned* ExportQuickly(nb::handle tensor) {
  static PyObject* const kApi =
      PyUnicode_InternFromString("__dlpack_c_exchange_api__");
  static PyObject* const kDict = PyUnicode_InternFromString("__dict__");
  static PyObject* const kIsConj = PyUnicode_InternFromString("is_conj");
  static PyObject* const kRequiresGrad =
      PyUnicode_InternFromString("requires_grad");
  // Not an inherited table, since a subclass may export in its own way.
  const nb::object attributes = nb::getattr(tensor.type(), kDict);
  if (PySequence_Contains(attributes.ptr(), kApi) != 1) return nullptr;
  const nb::object entry = attributes[nb::handle(kApi)];
  PyObject* const capsule = entry.ptr();
  constexpr const char* kName = "dlpack_exchange_api";
  if (PyCapsule_IsValid(capsule, kName) == 0) return nullptr;
  const auto* const api =
      static_cast<const ExchangeApi*>(PyCapsule_GetPointer(capsule, kName));
  // PyTorch refuses these two only in __dlpack__.
  if (api->version.major != DLPACK_MAJOR_VERSION || Says(tensor, kIsConj) ||
      Says(tensor, kRequiresGrad)) {
    return nullptr;
  }
  DLManagedTensorVersioned* managed = nullptr;
  if (api->export_tensor(tensor.ptr(), &managed) == 0) return managed;
  PyErr_Clear();
  return nullptr;
}

nb::object CallExport(nb::handle tensor) {
  const nb::object method = tensor.attr("__dlpack__");
  try {
    return method(nb::arg("max_version") = nb::make_tuple(1, 1));
  } catch (const nb::python_error& error) {
    // Producers from before DLPack 1.0 do not know the keyword.
    if (!error.matches(PyExc_TypeError)) throw;
  }
  return method();
}

nb::object Export(const Argument& argument, nb::handle tensor) {
  if (!nb::hasattr(tensor, "__dlpack__")) {
    RefuseType(argument, tensor, "a NumPy array or a DLPack tensor");
  }
  try {
    return CallExport(tensor);
  } catch (nb::python_error& error) {
    if (!error.matches(PyExc_BufferError)) throw;
    const nb::object reason = nb::borrow(error.value());
    nb::raise_from(error, PyExc_ValueError, "%s: %s cannot be exported: %S",
                   std::string(argument.op).c_str(),
                   std::string(argument.name).c_str(), reason.ptr());
  }
}

// Moves the tensor out of `capsule`, which the protocol marks by renaming it.
template <typename Managed>
Managed* Consume(nb::handle capsule, const char* used_name) {
  void* const managed =
      PyCapsule_GetPointer(capsule.ptr(), PyCapsule_GetName(capsule.ptr()));
  PyCapsule_SetName(capsule.ptr(), used_name);
  return static_cast<Managed*>(managed);
}

// An object that deletes `managed` when it dies.
template <typename Managed>
nb::object OwnerOf(Managed* managed) {
  return nb::capsule(managed, [](void* pointer) noexcept {
    auto* const self = static_cast<Managed*>(pointer);
    if (self->deleter != nullptr) self->deleter(self);
  });
}

nb::object Wrap(const Argument& argument, const DLTensor& tensor, bool writable,
                nb::object owner) {
  MutableTensorView view;
  RaiseIfError(
      internal::ReadDlTensor(argument.op, argument.name, &tensor, view));
  const bool empty = internal::ElementCount(view.shape()) == 0;
  if (view.data() == nullptr && !empty) {
    Refuse(PyExc_ValueError, argument, nb::str("a tensor with null data"),
           "in memory");
  }
  // The strides that ReadDlTensor has not bounded are never followed.
  npy_intp strides[kMaxRank] = {};
  for (int axis = 0; axis < view.rank() && !empty; ++axis) {
    if (view.shape()[axis] > 1) {
      strides[axis] = view.strides()[axis] * SizeOf(view.dtype());
    }
  }
  // Given null, NumPy would allocate, and read the flags as a memory order.
  static std::max_align_t nowhere;
  void* const data = view.data() != nullptr ? view.data() : &nowhere;
  nb::object dtype = NumpyDTypeOf(tensor.dtype, view.dtype());
  nb::object array = StealOrRaise(PyArray_NewFromDescr(
      &PyArray_Type, reinterpret_cast<PyArray_Descr*>(dtype.release().ptr()),
      view.rank(), view.shape().data(), strides, data,
      writable ? NPY_ARRAY_WRITEABLE : 0, nullptr));
  if (PyArray_SetBaseObject(AsArray(array), owner.release().ptr()) < 0) {
    throw nb::python_error();
  }
  return array;
}

nb::object WrapVersioned(const Argument& argument,
                         DLManagedTensorVersioned& managed) {
  const nb::object owner = OwnerOf(&managed);
  if (managed.version.major != DLPACK_MAJOR_VERSION) {
    Raise(internal::Invalid(argument.op, argument.name, " has DLPack version ",
                            managed.version.major, ", but must have version ",
                            DLPACK_MAJOR_VERSION));
  }
  if ((managed.flags & kSubbyteTypePadded) != 0 &&
      managed.dl_tensor.dtype.bits < 8) {
    Refuse(PyExc_ValueError, argument, nb::str("padded"),
           "packed, since its values have fewer than 8 bits");
  }
  // Writing to a copy would leave the caller's tensor as it was.
  constexpr uint64_t kUnwritable =
      DLPACK_FLAG_BITMASK_READ_ONLY | DLPACK_FLAG_BITMASK_IS_COPIED;
  return Wrap(argument, managed.dl_tensor, (managed.flags & kUnwritable) == 0,
              owner);
}

}  // namespace

nb::object ImportDlPack(const Argument& argument, nb::handle tensor,
                        TensorRole role) {
  // PyTorch exports the memory of a lazily negated tensor, without the sign.
  static PyObject* const kIsNeg = PyUnicode_InternFromString("is_neg");
  if (Says(tensor, kIsNeg)) {
    Refuse(PyExc_ValueError, argument, nb::str("lazily negated"),
           "resolved first, with resolve_neg()");
  }
  if (auto* const managed = ExportQuickly(tensor)) {
    return WrapVersioned(argument, *managed);
  }
  const nb::object capsule = Export(argument, tensor);
  if (PyCapsule_IsValid(capsule.ptr(), "dltensor") != 0) {
    auto* const managed = Consume<DLManagedTensor>(capsule, "used_dltensor");
    return Wrap(argument, managed->dl_tensor,
                /*writable=*/role == TensorRole::kOutput, OwnerOf(managed));
  }
  if (PyCapsule_IsValid(capsule.ptr(), "dltensor_versioned") == 0) {
    RefuseType(argument, tensor, "one whose __dlpack__ gives a DLPack capsule");
  }
  return WrapVersioned(argument, *Consume<DLManagedTensorVersioned>(
                                     capsule, "used_dltensor_versioned"));
}

}  // namespace axial::python
