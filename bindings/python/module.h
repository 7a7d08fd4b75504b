// The parts of the extension module axial._core.
#ifndef AXIAL_BINDINGS_PYTHON_MODULE_H_
#define AXIAL_BINDINGS_PYTHON_MODULE_H_

#include <nanobind/nanobind.h>

namespace axial::python {

void DefinePlanKeeper(nanobind::module_& module);
void DefineScans(nanobind::module_& module);
void DefineReductions(nanobind::module_& module);
void DefineNumpyReductions(nanobind::module_& module);
void DefineSelection(nanobind::module_& module);
void DefineCopies(nanobind::module_& module);
void DefineIndexing(nanobind::module_& module);
void DefineNormalize(nanobind::module_& module);
void DefineViewOps(nanobind::module_& module);
void DefineDialects(nanobind::module_& module);
void DefineRun(nanobind::module_& module);
void DefineGraph(nanobind::module_& module);

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_MODULE_H_
