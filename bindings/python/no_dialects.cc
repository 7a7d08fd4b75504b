// Leaves the dialects out of :array_ops, which then rebuilds quickly.
#include "axial/bindings/python/module.h"

namespace axial::python {

void DefineDialects(nanobind::module_& /*module*/) {}

}  // namespace axial::python
