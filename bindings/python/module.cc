#include "axial/bindings/python/module.h"

#include <nanobind/nanobind.h>

#include <string_view>

#define AXIAL_DEFINE_NUMPY_API
#include "axial/bindings/python/numpy_api.h"
#include "axial/ops/version.h"
#include "axial/runtime/isa.h"

// NOLINTNEXTLINE(performance-unnecessary-value-param): nanobind's signature.
NB_MODULE(_core, module) {
  if (PyArray_ImportNumPyAPI() < 0) throw nanobind::python_error();
  module.attr("version") = AXIAL_VERSION;
  module.def("isa", [] {
    const std::string_view name = axial::IsaName();
    return nanobind::str(name.data(), name.size());
  });
  axial::python::DefineComputingOps(module);
  axial::python::DefineViewOps(module);
  axial::python::DefineDialects(module);
}
