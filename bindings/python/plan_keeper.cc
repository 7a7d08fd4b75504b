// The type of a function that keeps its plans. Like the wrapper of
// functools.lru_cache, it otherwise passes for the function inside.
#include <nanobind/nanobind.h>
#include <structmember.h>

#include <cstddef>
#include <cstdint>

#include "axial/bindings/python/errors.h"
#include "axial/bindings/python/kept_plans.h"
#include "axial/bindings/python/module.h"

namespace axial::python {
namespace {

struct PlanKeeper {
  PyObject base;
  vectorcallfunc vectorcall;
  uintptr_t id;
  PyObject* function;
  PyObject* dict;
  PyObject* weak_references;
};

PlanKeeper& Self(PyObject* self) {
  return *reinterpret_cast<PlanKeeper*>(self);
}

PyObject* Vectorcall(PyObject* self, PyObject* const* values, size_t count,
                     PyObject* keywords) {
  return CallKeepingPlan(
      Self(self).id, Self(self).function,
      {values, count & ~PY_VECTORCALL_ARGUMENTS_OFFSET, keywords});
}

// `inspect` and `help` take an object with __get__ for a function.
PyObject* Get(PyObject* self, PyObject* object, PyObject* /*type*/) {
  if (object == nullptr || object == Py_None) return Py_NewRef(self);
  return PyObject_CallMethod(Self(self).function, "__get__", "(O)", object);
}

PyObject* Repr(PyObject* self) { return PyObject_Repr(Self(self).function); }

// Pickles by name.
PyObject* Reduce(PyObject* self, PyObject* /*unused*/) {
  return PyObject_GetAttrString(self, "__qualname__");
}

int Traverse(PyObject* self, visitproc visit, void* arg) {
  Py_VISIT(Py_TYPE(self));
  Py_VISIT(Self(self).function);
  Py_VISIT(Self(self).dict);
  return 0;
}

void Deallocate(PyObject* self) {
  PyTypeObject* const type = Py_TYPE(self);
  PyObject_GC_UnTrack(self);
  if (Self(self).weak_references != nullptr) PyObject_ClearWeakRefs(self);
  Py_XDECREF(Self(self).function);
  Py_XDECREF(Self(self).dict);
  PyObject_GC_Del(self);
  Py_DECREF(type);
}

nb::object MakeType() {
  static PyMemberDef members[] = {
      {"__vectorcalloffset__", T_PYSSIZET, offsetof(PlanKeeper, vectorcall),
       READONLY, nullptr},
      {"__dictoffset__", T_PYSSIZET, offsetof(PlanKeeper, dict), READONLY,
       nullptr},
      {"__weaklistoffset__", T_PYSSIZET, offsetof(PlanKeeper, weak_references),
       READONLY, nullptr},
      {}};
  static PyGetSetDef properties[] = {
      {"__dict__", PyObject_GenericGetDict, nullptr, nullptr, nullptr}, {}};
  static PyMethodDef methods[] = {{"__reduce__", Reduce, METH_NOARGS, nullptr},
                                  {}};
  static PyType_Slot slots[] = {
      {Py_tp_call, reinterpret_cast<void*>(PyVectorcall_Call)},
      {Py_tp_descr_get, reinterpret_cast<void*>(Get)},
      {Py_tp_repr, reinterpret_cast<void*>(Repr)},
      {Py_tp_traverse, reinterpret_cast<void*>(Traverse)},
      {Py_tp_dealloc, reinterpret_cast<void*>(Deallocate)},
      {Py_tp_members, members},
      {Py_tp_getset, properties},
      {Py_tp_methods, methods},
      {}};
  static PyType_Spec spec = {
      "axial._core.PlanKeeper", sizeof(PlanKeeper), 0,
      Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_HAVE_VECTORCALL |
          Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION,
      slots};
  return StealOrRaise(PyType_FromSpec(&spec));
}

}  // namespace

void DefinePlanKeeper(nb::module_& module) {
  module.def("plan_keeper", [type = MakeType()](nb::handle function) {
    static uintptr_t count = 0;
    nb::object keeper = StealOrRaise(
        PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type.ptr()), 0));
    PlanKeeper& self = Self(keeper.ptr());
    self.vectorcall = Vectorcall;
    self.id = ++count;
    self.function = function.inc_ref().ptr();
    return keeper;
  });
}

}  // namespace axial::python
